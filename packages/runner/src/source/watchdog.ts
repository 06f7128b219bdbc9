// Some inputs take a parser exponential time, on the thread that would otherwise notice the deadline or the owner's
// death. node:vm serves only to interrupt that: no guest code runs in its context.

import { createContext, Script, type Context } from 'node:vm';

/** Preparing took all the CPU time that the run had. */
export class PrepareTimeout extends Error {}

const callWork = new Script('work()');
let context: Context | undefined;
let deadline = Infinity;

/** Sets the time that all `watched` work has from now. */
export function allow(cpuMs: number): void {
  deadline = performance.now() + cpuMs;
}

/** It starts a thread, so work that is certain to be quick does without. */
export function watched<T>(work: () => T): T {
  context ??= createContext();
  context.work = work;
  try {
    const timeout = Math.max(1, Math.ceil(deadline - performance.now()));
    return callWork.runInContext(context, { timeout, displayErrors: false }) as T;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new PrepareTimeout() : error;
  } finally {
    context.work = undefined;
  }
}
