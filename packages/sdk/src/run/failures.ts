// The wording of each way that a run can fail on the host's side.

import { HardwallError, outOfMemory, type ErrorCode, type Limits, type RunnerEnd } from '@hardwall/protocol';
import type { Failed, Report } from './result.js';

export function timedOut(timeoutMs: number): Failed {
  const message = `The run did not finish within ${timeoutMs} ms (limits.timeoutMs). Look for an endless loop or a slow call.`;
  return { status: 'timeout', error: { name: 'TimeoutError', message, limit: 'timeoutMs' } };
}

export function cancelled(reason: unknown): Failed {
  const why = reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : '';
  const plain = why === '' || (reason instanceof DOMException && reason.name === 'AbortError');
  const message = plain ? 'The run was cancelled.' : `The run was cancelled: ${why}`;
  return { status: 'cancelled', error: { name: 'AbortError', message } };
}

export function sourceTooLarge(bytes: number, limit: number): Failed {
  const message = `The program is ${bytes} bytes, over the limit of ${limit} (limits.sourceBytes). Pass data as input, not in the code.`;
  return { status: 'error', error: { name: 'RangeError', message, limit: 'sourceBytes' } };
}

export function tooManyCalls(limit: number): Failed {
  const message = `The program made more than ${limit} calls (limits.toolCalls). Ask for more in each call, or do less.`;
  return { status: 'error', error: { name: 'RangeError', message, limit: 'toolCalls' } };
}

export function brokeProtocol(reason: string): Failed {
  const message = `The runner was killed because it broke the protocol: ${reason}. Treat this program as hostile.`;
  return { status: 'policy-violation', error: { name: 'PolicyViolationError', message } };
}

export function checkFailed(reason: string): Failed {
  return {
    status: 'check-failed',
    error: { name: 'CheckFailedError', message: `The value failed its check: ${reason}` },
  };
}

/** Undefined when the program is not to blame for the runner's end. */
export function failureOfEnd({ cause }: RunnerEnd, limits: Limits): Failed | undefined {
  if (cause === 'out-of-memory') return outOfMemory(limits.memoryMb);
  if (cause !== 'policy-violation') return undefined;
  const message =
    'The kernel killed the runner for a system call that its profile forbids. Treat this program as hostile.';
  return { status: 'policy-violation', error: { name: 'PolicyViolationError', message } };
}

export function workerCrashed(detail: string, mend: string): HardwallError {
  return new HardwallError('WORKER_CRASHED', `the runner died during the run: ${detail}\n${mend}`, { retryable: true });
}

/** The same error for a run that had started: it tells what the run did, and is retryable only if nothing left. */
export function withReport(
  error: HardwallError,
  { logs, calls }: Pick<Report, 'logs' | 'calls'>,
  left: boolean,
): HardwallError {
  const code: ErrorCode = error.code;
  const message = error.message.slice(`${code}: `.length);
  return new HardwallError(code, message, { retryable: error.retryable && !left, cause: error.cause, logs, calls });
}
