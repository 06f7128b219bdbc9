import { DEFAULT_LIMITS, toCallFailure } from '@hardwall/protocol';
import { invalidOptions, parseOptions } from './options/parse.js';
import { verifiedOptions } from './options/schemas.js';
import type { Check } from './options/types.js';
import { applyCheck } from './run/check.js';
import { RunControl } from './run/control.js';
import type { Failed, Outcome, Report } from './run/result.js';

export interface VerifiedOptions<Value, T> {
  /** For the task and its check together. Default 30,000. */
  timeoutMs?: number | undefined;
  check?: Check<T, Value> | undefined;
  signal?: AbortSignal | undefined;
}

/** A run's result with no `tier`, since the task ran in none. */
export type VerifiedResult<T> = Report & Outcome<T>;

function taskFailure(thrown: unknown): Failed {
  const { name, message } = toCallFailure(thrown);
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  return { status: 'error', error: { name, message, ...(stack ? { stack } : {}) } };
}

/**
 * Gives a trusted function in this process a deadline, a check and a run's result. It isolates nothing, and cannot
 * stop a task that ignores its signal.
 */
export async function runVerified<Value, T = Value>(
  task: (signal: AbortSignal) => Value | PromiseLike<Value>,
  options?: VerifiedOptions<Value, T>,
): Promise<VerifiedResult<T>> {
  if (typeof task !== 'function') throw invalidOptions('runVerified takes a function. To run source code, use run().');
  const { timeoutMs = DEFAULT_LIMITS.timeoutMs, check, signal } = parseOptions(verifiedOptions, options);
  const control = new RunControl(timeoutMs, signal);
  control.clock.resume();
  let outcome: Outcome<unknown>;
  try {
    const value = await control.race(task);
    control.enforceDeadline();
    outcome = await applyCheck(check as Check<unknown> | undefined, value, control);
  } catch (thrown) {
    outcome = (control.cause as Failed | undefined) ?? taskFailure(thrown);
  }
  control.dispose();
  const usage = { wallMs: control.clock.elapsedMs, queueMs: 0 };
  return { ...(outcome as Outcome<T>), logs: [], logsTruncated: false, calls: [], usage };
}
