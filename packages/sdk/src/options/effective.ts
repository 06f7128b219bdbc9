import type { Sandbox } from '../types.js';
import { defined } from './parse.js';
import type { RunOptions } from './types.js';

/** The key of a sandbox's method that returns its defaults. It is a method so that logging a sandbox shows none. */
export const DEFAULTS = Symbol.for('hardwall.defaults');

/** Returns the given options over the sandbox's defaults, in order to describe a run. Nothing is validated. */
export function effectiveOptions(sandbox: Sandbox, given: RunOptions): RunOptions {
  // An app's own wrapper around a sandbox may lack the method.
  const defaults = (sandbox as { [DEFAULTS]?: () => RunOptions })[DEFAULTS]?.();
  return { ...defaults, ...defined(given) };
}
