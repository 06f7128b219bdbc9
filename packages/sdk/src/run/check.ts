import { toCallFailure } from '@hardwall/protocol';
import type { Check, CheckFunction } from '../options/types.js';
import { isStandardSchema, validate } from '../tools/schema.js';
import type { RunControl } from './control.js';
import { checkFailed } from './failures.js';
import type { Outcome } from './result.js';

async function judge(check: Check<unknown>, value: unknown, signal: AbortSignal): Promise<Outcome<unknown>> {
  try {
    if (isStandardSchema(check)) {
      const verdict = await validate(check, value);
      return verdict.ok ? { status: 'ok', value: verdict.value } : checkFailed(verdict.reason);
    }
    const answer = await (check as CheckFunction<unknown>)(value, { signal });
    if (answer === true || (typeof answer === 'object' && answer?.pass === true)) return { status: 'ok', value };
    if (typeof answer === 'object' && answer?.pass === false) return checkFailed(answer.reason ?? 'it gave no reason.');
    return checkFailed(answer === false ? 'it gave false.' : 'it gave neither a boolean nor { pass, reason }.');
  } catch (error) {
    return checkFailed(toCallFailure(error).message);
  }
}

/** Runs the caller's check on the run's clock. Throws the control's cause if that comes first. */
export async function applyCheck<F>(
  check: Check<unknown> | undefined,
  value: unknown,
  control: RunControl<F>,
): Promise<Outcome<unknown>> {
  if (!check) return { status: 'ok', value };
  const outcome = await control.race((signal) => judge(check, value, signal));
  control.enforceDeadline();
  return outcome;
}
