import type { LibraryHost } from '../library.js';

// scripts/build/guest-library.mjs wraps each part in a function that binds both names.
declare const libraryHost: LibraryHost;

export const host: LibraryHost = libraryHost;

/** Sets globals for the packages in this part alone, from a module that is imported before them. */
export function provide(globals: Record<string, unknown>): void {
  Object.assign(globalThis, globals);
}
