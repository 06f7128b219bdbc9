import type { LibraryHost } from '../library.js';

// scripts/build/guest-library.mjs wraps each part in a function that binds `libraryHost` and a private `globalThis`.
declare const libraryHost: LibraryHost;

export const host: LibraryHost = libraryHost;

/** Sets globals that only the packages in this part can see. Call it from a module that is imported before them. */
export function provideGlobals(globals: Record<string, unknown>): void {
  Object.assign(globalThis, globals);
}
