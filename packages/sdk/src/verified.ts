import { DEFAULT_LIMITS, errorDetails, invalidOptions, toCallFailure } from '@hardwall/protocol';
import { Lifecycle } from './lifecycle/lifecycle.js';
import type { Failed, Outcome, Report } from './lifecycle/result.js';
import { Scope } from './lifecycle/scope.js';
import type { Check } from './options/callbacks.js';
import { parseOptions } from './options/parse.js';
import { verifiedOptions } from './options/schemas.js';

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
  return {
    status: 'error',
    error: { name, message, ...structuredClone(errorDetails(thrown)), ...(stack ? { stack } : {}) },
  };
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
  const lifecycle = new Lifecycle(new Scope(), {
    options: { check: check as Check<unknown> | undefined, signal },
    limits: { ...DEFAULT_LIMITS, timeoutMs },
    table: { entries: new Map(), manifest: [] },
  });
  const { control } = lifecycle;
  async function perform(): Promise<Outcome> {
    control.clock.resume();
    try {
      const value = await control.race(task);
      control.enforceDeadline();
      return { status: 'ok', value };
    } catch (thrown) {
      control.throwIfInterrupted();
      return taskFailure(thrown);
    }
  }
  return lifecycle.complete(undefined, perform, () => ({ logs: [], logsTruncated: false })) as Promise<
    VerifiedResult<T>
  >;
}
