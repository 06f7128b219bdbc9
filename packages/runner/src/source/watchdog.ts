// Some inputs take a parser exponential time, on the thread that would otherwise notice the deadline or the owner's
// death. node:vm serves only to interrupt that: no guest code runs in its context.

import type { Context } from 'node:vm';
import { now } from '../clock.js';

/** Preparing took all the CPU time that the run had. */
export class PrepareTimeout extends Error {}

let context: Context | undefined;
let deadline = Infinity;

/** Sets the time that all `watched` work has from now. */
export function allow(cpuMs: number): void {
  deadline = now() + cpuMs;
}

/** It starts a thread, so work that is certain to be quick does without. */
export function watched<T>(work: () => T): T {
  // Loaded here, since most runners never need it.
  const { createContext, runInContext } = process.getBuiltinModule('node:vm');
  context ??= createContext();
  context.work = work;
  try {
    const timeout = Math.max(1, Math.ceil(deadline - now()));
    return runInContext('work()', context, { timeout, displayErrors: false }) as T;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new PrepareTimeout() : error;
  } finally {
    context.work = undefined;
  }
}
