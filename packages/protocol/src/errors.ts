import type { CallRecord, LogEntry } from './records.js';

/** Later releases may add codes. */
export type ErrorCode =
  | 'INVALID_OPTIONS'
  | 'QUEUE_OVERFLOW'
  | 'QUEUE_STALLED'
  | 'QUEUE_TIMEOUT'
  | 'WORKER_CRASHED'
  | 'RUNNER_UNAVAILABLE'
  | 'DOCKER_UNAVAILABLE'
  | 'LIMIT_UNENFORCEABLE'
  | 'IMAGE_MISSING'
  | 'FILE_NOT_FOUND'
  | 'FILE_ERROR'
  | 'SESSION_LIMIT'
  | 'SESSION_CLOSED'
  | 'UNAUTHORIZED'
  | 'RATE_LIMITED'
  | 'REQUEST_TOO_LARGE'
  | 'DAEMON_UNAVAILABLE'
  | 'CONNECTION_LOST'
  | 'SANDBOX_CLOSED'
  | 'STORE_UNAVAILABLE'
  | 'STORE_DAMAGED'
  | 'RUN_NOT_FOUND'
  | 'RUN_BUSY'
  | 'RUN_DIVERGED'
  | 'SNAPSHOT_NOT_FOUND'
  | 'ANSWER_DROPPED';

export interface HardwallErrorOptions {
  retryable?: boolean;
  cause?: unknown;
  logs?: LogEntry[];
  calls?: CallRecord[];
  runId?: string;
}

/**
 * An error in how Hardwall was called, or in the machine that it runs on. A program's own failure is never thrown as
 * one of these; it is reported in the run's result.
 */
export class HardwallError extends Error {
  override readonly name = 'HardwallError';
  readonly code: ErrorCode;
  /** True if a retry may succeed and is safe, because no tool call or fetch was made that could have a side effect. */
  readonly retryable: boolean;
  /** The run's logs and calls so far. They are set only if the error ended a run that had started. */
  declare readonly logs?: LogEntry[];
  declare readonly calls?: CallRecord[];
  /** The durable run that this error interrupted, which can still be resumed. */
  declare readonly runId?: string;

  constructor(code: ErrorCode, message: string, options: HardwallErrorOptions = {}) {
    const { retryable = false, cause, logs, calls, runId } = options;
    super(`${code}: ${message}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.retryable = retryable;
    if (logs) this.logs = logs;
    if (calls) this.calls = calls;
    if (runId) this.runId = runId;
  }
}

/** The error's message without its leading code, from which an equal error can be made. */
export const messageOf = ({ code, message }: { code: string; message: string }): string =>
  message.slice(`${code}: `.length);

export function invalidOptions(message: string, cause?: unknown): HardwallError {
  return new HardwallError('INVALID_OPTIONS', message, { cause });
}

export function sandboxClosed(): HardwallError {
  const message = 'the sandbox was closed. Await its calls before closing it, or make a new one.';
  return new HardwallError('SANDBOX_CLOSED', message);
}
