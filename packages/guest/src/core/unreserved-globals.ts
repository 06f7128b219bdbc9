// These globals live on the global object's prototype. A tool or global of the caller's with the same name then hides
// one, and removing that tool reveals it again.

import * as safe from '@hardwall/protocol/codec/intrinsics';
import { UNRESERVED_GLOBALS } from '../globals.js';
import type { LibraryHost } from '../library.js';

const globalObject = globalThis;
const names = safe.keys(UNRESERVED_GLOBALS) as (keyof typeof UNRESERVED_GLOBALS)[];
const getters = safe.dictionary<() => unknown>();

export function installUnreservedGlobals(load: LibraryHost['load']): void {
  const prototype = safe.getPrototypeOf(globalObject) as object;
  names.forEach((name) => {
    const get = (): unknown => load<Record<string, unknown>>(UNRESERVED_GLOBALS[name])[name];
    getters[name] = get;
    const set = (value: unknown): void => safe.define(globalObject, name, value);
    safe.defineProperty(prototype, name, { get, set, configurable: true });
  });
}

/**
 * For frozen intrinsics: stops a program from hiding any of these globals, except those whose name the caller took. It
 * is not for a context, where a later run's tool or top-level declaration may still take one of the names.
 */
export function pinUnreservedGlobals(callerGlobals: readonly string[]): void {
  for (const name of names) {
    if (safe.hasOwn(globalObject, name) || callerGlobals.includes(name)) continue;
    safe.defineProperty(globalObject, name, { get: getters[name] });
  }
}
