import Base from 'events/events.js';
import type { Library } from '../library.js';
import { defineHidden } from '../stdlib/classes.js';
import { addAbortListener, on, once } from '../stdlib/node/await-events.js';
import { builtin } from '../stdlib/node/builtin.js';
import { codedError } from '../stdlib/node/errors.js';

// The package is Node 10's module. This file makes the later additions.

type Emitter = NodeJS.EventEmitter;

const errorMonitor = Symbol('events.errorMonitor');
const capturingRejections = new WeakSet<Emitter>();
const { emit } = Base.prototype;

/** It is not a class, because older code inherits with `EventEmitter.call(this)`. */
function EventEmitter(this: Emitter, options?: { captureRejections?: boolean }): void {
  Reflect.apply(Base, this, []);
  if (options?.captureRejections) capturingRejections.add(this);
}
EventEmitter.prototype = Base.prototype;
defineHidden(Base.prototype, 'constructor', EventEmitter);

Base.prototype.emit = function (this: Emitter, name: string | symbol, ...args: unknown[]): boolean {
  if (name === 'error') {
    emit.call(this, errorMonitor, ...args);
    if (!(args[0] instanceof Error) && this.listenerCount('error') === 0)
      throw codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${builtin('util').inspect(args[0])})`);
  } else if (capturingRejections.has(this)) {
    const listeners = this.rawListeners(name);
    const report = (error: unknown): void => process.nextTick(() => this.emit('error', error));
    for (const listener of listeners) Promise.resolve(Reflect.apply(listener, this, args)).catch(report);
    return listeners.length > 0;
  }
  return emit.call(this, name, ...args);
};

Object.defineProperty(
  EventEmitter,
  'defaultMaxListeners',
  Object.getOwnPropertyDescriptor(Base, 'defaultMaxListeners')!,
);
Object.assign(EventEmitter, {
  EventEmitter,
  on,
  once,
  addAbortListener,
  errorMonitor,
  listenerCount: (emitter: Emitter, name: string) => emitter.listenerCount(name),
  getEventListeners: (emitter: Emitter, name: string) => emitter.listeners(name),
  getMaxListeners: (emitter: Emitter) => emitter.getMaxListeners?.() ?? Base.defaultMaxListeners,
  setMaxListeners(count: number, ...emitters: Emitter[]): void {
    if (emitters.length === 0) Base.defaultMaxListeners = count;
    for (const emitter of emitters) emitter.setMaxListeners?.(count);
  },
});

export default (() => ({ EventEmitter })) satisfies Library<object>;
