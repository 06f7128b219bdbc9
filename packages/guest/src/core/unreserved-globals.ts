// These globals live on the global object's prototype. A tool or global of the caller's with the same name then hides
// one, and removing that tool reveals it again.

import * as safe from '@hardwall/protocol/codec/intrinsics';
import { UNRESERVED_GLOBALS } from '../globals.js';
import type { LibraryHost } from '../library.js';

const globalObject = globalThis;
const names = safe.keys(UNRESERVED_GLOBALS) as (keyof typeof UNRESERVED_GLOBALS)[];
const getters = safe.dictionary<() => unknown>();
/** Has a key for each name that cannot be redefined. Its value is the tool that has taken the name, if there is one. */
const pinned = safe.dictionary<unknown>();

export function installUnreservedGlobals(load: LibraryHost['load']): void {
  const prototype = safe.getPrototypeOf(globalObject) as object;
  names.forEach((name) => {
    const get = (): unknown => pinned[name] ?? load<Record<string, unknown>>(UNRESERVED_GLOBALS[name])[name];
    getters[name] = get;
    const set = (value: unknown): void => safe.define(globalObject, name, value);
    safe.defineProperty(prototype, name, { get, set, configurable: true });
  });
}

/** For frozen intrinsics: stops a program from hiding any of these globals, except those whose name the caller took. */
export function pinUnreservedGlobals(callerGlobals: readonly string[]): void {
  for (const name of names) {
    if (safe.hasOwn(globalObject, name) || callerGlobals.includes(name)) continue;
    safe.defineProperty(globalObject, name, { get: getters[name] });
    pinned[name] = undefined;
  }
}

/** Gives a pinned name to a tool, or with `undefined` takes it back. Returns false if the name is not pinned. */
export function lendPinnedGlobal(target: object, name: string, tool: unknown): boolean {
  if (target !== globalObject || !(name in pinned)) return false;
  pinned[name] = tool;
  return true;
}
