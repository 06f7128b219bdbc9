import type { RunOptions } from './options/types.js';
import { createSandbox } from './sandbox.js';
import type { Sandbox } from './types.js';

// It is kept on the global object, so that a hot reload of this module does not start a second set of workers.
const KEY = Symbol.for('hardwall.defaultSandbox');

function defaultSandbox(): Sandbox {
  return ((globalThis as { [KEY]?: Sandbox })[KEY] ??= createSandbox());
}

/** `sandbox.run`, on one default sandbox for the process. It needs no closing. */
export const run = ((code: string, options?: RunOptions) => defaultSandbox().run(code, options)) as Sandbox['run'];

/** `sandbox.exec`, on the same default sandbox. */
export const exec: Sandbox['exec'] = (request) => defaultSandbox().exec(request);
