// The wording of the failures that the caller's process detects. Those of commands alone are in exec/failures.ts.

import { HardwallError, type RunError } from '@hardwall/protocol';
import type { Failed, FailureStatus } from './result.js';

/** The failure of a run or of a command. Only a command can have too many processes. */
export interface Failure {
  status: FailureStatus | 'too-many-processes';
  error: RunError;
}

export const failure = <Status extends string>(
  status: Status,
  name: string,
  message: string,
  limit?: string,
): { status: Status; error: RunError } => ({ status, error: { name, message, ...(limit && { limit }) } });

export function timedOut(timeoutMs: number): Failed {
  const message = `The run did not finish within ${timeoutMs} ms (limits.timeoutMs). Look for an endless loop or a slow call.`;
  return failure('timeout', 'TimeoutError', message, 'timeoutMs');
}

export function cancelled(reason: unknown): Failed {
  const why = reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : '';
  const plain = why === '' || (reason instanceof DOMException && reason.name === 'AbortError');
  return failure('cancelled', 'AbortError', plain ? 'The run was cancelled.' : `The run was cancelled: ${why}`);
}

export function sourceTooLarge(bytes: number, limit: number): Failed {
  const message = `The program is ${bytes} bytes, over the limit of ${limit} (limits.sourceBytes). Pass data as input, not in the code.`;
  return failure('error', 'RangeError', message, 'sourceBytes');
}

export function tooManyCalls(limit: number): Failed {
  const message = `The program made more than ${limit} calls (limits.toolCalls). Ask for more in each call, or do less.`;
  return failure('error', 'RangeError', message, 'toolCalls');
}

const policyViolation = (what: string): Failed =>
  failure('policy-violation', 'PolicyViolationError', `${what}. Treat this program as hostile.`);

export const brokeProtocol = (reason: string): Failed =>
  policyViolation(`The runner was killed because it broke the protocol: ${reason}`);

export const runnerMadeForbiddenCall = (): Failed =>
  policyViolation('The kernel killed the runner for a system call that its profile forbids');

export const checkFailed = (reason: string): Failed =>
  failure('check-failed', 'CheckFailedError', `The value failed its check: ${reason}`);

export function workerCrashed(detail: string, advice: string, retryable = true): HardwallError {
  const message = `the runner died during the run: ${detail}\n${advice}`;
  return new HardwallError('WORKER_CRASHED', message, { retryable });
}
