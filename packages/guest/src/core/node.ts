// The core's share of the `node` option. The modules themselves are parts of the library, named `node-…`.

import * as safe from '@hardwall/protocol/codec/intrinsics';
import { NODE_PROGRAM_PATH, NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import type { LibraryHost } from '../library.js';

const globalObject = globalThis;

/** The exports of `lazy/node.ts` that the core uses. */
export interface NodeLoader {
  /** Returns the built-in module, or the file in memory, that a specifier names. */
  find(specifier: string): { exports: unknown } | undefined;
  /** Works like Node's `require.resolve`. */
  resolve(specifier: string): string;
  /** Returns the namespace of a built-in module. It reads each export only when asked, since some are loaded late. */
  namespaceOf(exports: unknown): Record<string, unknown> | undefined;
}

/** Defines each of Node's globals whose name is free, so that a tool or a variable of that name wins. */
export function installNodeGlobals(load: LibraryHost['load']): void {
  const offer = (name: string, value: unknown): void => {
    if (!safe.hasOwn(globalObject, name)) safe.define(globalObject, name, value, false);
  };
  offer('global', globalObject);
  offer('__dirname', NODE_WORKING_DIRECTORY);
  offer('__filename', NODE_PROGRAM_PATH);
  // Packages such as cheerio name this class as they load. There are no threads, so nothing is an instance of it.
  offer('MessagePort', class MessagePort {});
  if (safe.hasOwn(globalObject, 'process')) return;
  safe.defineProperty(globalObject, 'process', {
    __proto__: null,
    get: () => load<{ process: unknown }>('node-process').process,
    set: (value: unknown) => safe.define(globalObject, 'process', value, false),
    configurable: true,
  } as object);
}

/** Gives a program's `import.meta` and `require` the members that they have in Node. */
export function addNodeMembers(importMeta: object, require: object, loader: () => NodeLoader): void {
  const resolveUrl = (specifier: string): string =>
    /^\.{0,2}\//.test(specifier) ? new URL(specifier, `file://${NODE_PROGRAM_PATH}`).href : loader().resolve(specifier);
  safe.define(require, 'resolve', (specifier: string) => loader().resolve(specifier));
  safe.define(require, 'cache', {});
  safe.define(importMeta, 'resolve', resolveUrl);
  safe.define(importMeta, 'url', `file://${NODE_PROGRAM_PATH}`);
  safe.define(importMeta, 'dirname', NODE_WORKING_DIRECTORY);
  safe.define(importMeta, 'filename', NODE_PROGRAM_PATH);
}

/** A script often ends with `stream.on(…)` or `source.pipe(…)`, whose value is not meant as a result. */
export function isEmitter(value: unknown): boolean {
  const emitter = value as { on?: unknown; emit?: unknown } | null | undefined;
  return typeof emitter?.on === 'function' && typeof emitter.emit === 'function';
}
