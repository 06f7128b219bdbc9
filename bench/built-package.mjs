// Loads the built package. The import is dynamic, so that the benchmark can be type-checked before dist/ exists.

export const entry = new URL('../dist/index.js', import.meta.url);

export const { createSandbox, tool } = /** @type {typeof import('hardwall')} */ (await import(entry.href));
