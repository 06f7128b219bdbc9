// Puts a deadline on parsing. Some inputs take a parser exponential time, and block the thread that would otherwise
// notice the CPU limit or the host's exit. node:vm is used only for its timeout. No guest code runs in its context.

import type { Context } from 'node:vm';
import { now } from '../clock.js';

/** Preparing the source used up all of the run's CPU time. */
export class PrepareTimeout extends Error {}

let context: Context | undefined;
let deadline = Infinity;

/** Sets the deadline that later calls of `withDeadline` share to this many milliseconds from now. */
export function setDeadline(cpuMs: number): void {
  deadline = now() + cpuMs;
}

/**
 * Runs `work`, and throws a PrepareTimeout at the deadline. It starts a thread, so skip it for work that is always
 * quick.
 */
export function withDeadline<T>(work: () => T): T {
  // The module is loaded here because most runners never need it.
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
