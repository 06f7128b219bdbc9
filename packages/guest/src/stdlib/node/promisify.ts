import { requireFunction } from './errors.js';

type Callback = (error: unknown, value?: unknown) => void;

export const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

const renamed = <T extends object>(fn: T, name: string): T => Object.defineProperty(fn, 'name', { value: name });

export function promisify(original: unknown): unknown {
  requireFunction('original', original);
  if (Reflect.get(original, CUSTOM)) return Reflect.get(original, CUSTOM);
  // The timers take their callback first. They belong to the core, which knows nothing of this module.
  if (original === setTimeout || original === setImmediate) {
    const promises = process.getBuiltinModule('timers/promises');
    return original === setTimeout ? promises.setTimeout : promises.setImmediate;
  }
  return renamed(function (this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const callback: Callback = (error, value) => (error ? reject(error) : resolve(value));
      original.call(this, ...args, callback);
    });
  }, original.name);
}
promisify.custom = CUSTOM;

export function callbackify(original: unknown): unknown {
  requireFunction('original', original);
  return renamed(function (this: unknown, ...args: unknown[]): void {
    const callback = args.pop();
    requireFunction('last argument', callback);
    const falsy = { code: 'ERR_FALSY_VALUE_REJECTION' };
    (original.apply(this, args) as Promise<unknown>).then(
      (value) => process.nextTick(callback.bind(this), null, value),
      (reason) =>
        process.nextTick(
          callback.bind(this),
          reason || Object.assign(new Error('Promise was rejected with falsy value'), falsy, { reason }),
        ),
    );
  }, `${original.name}Callbackified`);
}
