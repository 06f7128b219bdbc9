import { host } from '../scope.js';

interface Builtins {
  buffer: typeof import('node:buffer');
  events: typeof import('node:events');
  fs: typeof import('node:fs');
  path: typeof import('node:path');
  readline: typeof import('node:readline');
  stream: typeof import('node:stream');
  string_decoder: typeof import('node:string_decoder');
  url: typeof import('node:url');
  util: typeof import('node:util');
  'util/types': typeof import('node:util/types');
}

/** Loads another of Node's modules. Importing its code instead would bundle a second copy of its classes. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name];
export function builtin(name: string): unknown;
export function builtin(name: string): unknown {
  return host.load<{ builtin(name: string): unknown }>('node').builtin(name);
}

/** Adds members that are made on first use, since each would load another part. */
export function defineLazily<T extends object>(target: T, makers: Record<string, () => unknown>): T {
  for (const [name, make] of Object.entries(makers)) {
    let value: unknown;
    const set = (replacement: unknown): void => {
      if (Object.isFrozen(target)) throw new TypeError(`Cannot change '${name}': this run has frozen intrinsics.`);
      value = replacement;
    };
    Object.defineProperty(target, name, { get: () => (value ??= make()), set, enumerable: true, configurable: true });
  }
  return target;
}
