import type { Library } from '../library.js';
import { defineHidden, INSPECT } from '../stdlib/classes.js';
import { builtin, defineLazily } from '../stdlib/node/builtin.js';
import { requireFunction } from '../stdlib/node/errors.js';
import { callbackify, promisify } from '../stdlib/node/promisify.js';
import { loadPart } from '../stdlib/parts.js';
import { host } from '../stdlib/scope.js';

function inherits(child: { prototype: object }, parent: { prototype: object }): void {
  requireFunction('superCtor', parent);
  defineHidden(child, 'super_', parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function deprecate(fn: (...args: unknown[]) => unknown, message: string): unknown {
  let warned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!warned) process.emitWarning(message, 'DeprecationWarning');
    warned = true;
    return new.target ? Reflect.construct(fn, args, new.target) : fn.apply(this, args);
  }
  deprecated.prototype = fn.prototype;
  return deprecated;
}

/** Packages read `inspect.custom` and keep `inspect` as they load, so the inspector is loaded only by a call. */
function inspect(value: unknown, options?: object | boolean, depth?: number | null, colors = false): string {
  const given = typeof options === 'object' ? options : { showHidden: Boolean(options), colors };
  return loadPart('inspect').inspect(value, { ...(depth !== undefined && { depth }), ...given });
}
inspect.custom = INSPECT;
for (const name of ['defaultOptions', 'colors', 'styles'] as const) {
  const get = (): object => {
    if (name === 'defaultOptions') host.load<{ alwaysInspect(): void }>('console').alwaysInspect();
    return loadPart('inspect').settings()[name];
  };
  const set = (value: object): void => void Object.assign(get(), value);
  Object.defineProperty(inspect, name, { get, set, enumerable: true });
}

/** Node adds no style when the output is not a terminal, unless it is told not to check. */
function styleText(styles: string | string[], text: string, options?: { validateStream?: boolean }): string {
  if (options?.validateStream !== false) return text;
  const colors = loadPart('inspect').settings().colors as unknown as Record<string, [on: number, off: number]>;
  const codes = [styles].flat().flatMap((style) => (colors[style] ? [colors[style]] : []));
  return codes.reduceRight((inner, [on, off]) => `\x1b[${on}m${inner}\x1b[${off}m`, text);
}

const debuglog = (): unknown => Object.assign(() => {}, { enabled: false });

const util = {
  inspect,
  format: (...args: unknown[]): string => loadPart('inspect').format(args),
  formatWithOptions: (options: object, ...args: unknown[]): string => loadPart('inspect').format(args, options),
  stripVTControlCharacters: (text: string): string => loadPart('inspect').stripVTControlCharacters(text),
  styleText,
  promisify,
  callbackify,
  inherits,
  deprecate,
  debuglog,
  debug: debuglog,
  isArray: Array.isArray,
  toUSVString: (text: string): string => `${text}`.toWellFormed(),
  aborted: async (signal: AbortSignal): Promise<void> =>
    void (signal.aborted || (await builtin('events').once(signal, 'abort'))),
  isDeepStrictEqual: (a: unknown, b: unknown): boolean =>
    host.load<{ isDeepStrictEqual(a: unknown, b: unknown): boolean }>('node-assert').isDeepStrictEqual(a, b),
  parseArgs: (config: unknown): unknown =>
    host.load<{ parseArgs(config: unknown): unknown }>('node-parse-args').parseArgs(config),
};
defineLazily(util, {
  types: () => builtin('util/types'),
  TextEncoder: () => TextEncoder,
  TextDecoder: () => TextDecoder,
});

export default (() => ({ util })) satisfies Library<object>;
