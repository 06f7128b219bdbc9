import { toCallFailure } from '@hardwall/protocol';
import type { Check, CheckFunction } from '../options/callbacks.js';
import { isStandardSchema, validate } from '../tools/schema.js';
import { checkFailed } from './failures.js';
import type { Outcome } from './result.js';

/** Applies the caller's `check` to a value. Anything but a clear pass is a failure. */
export async function applyCheck(check: Check<unknown>, value: unknown, signal: AbortSignal): Promise<Outcome> {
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
