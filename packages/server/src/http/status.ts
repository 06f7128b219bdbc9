import type { ErrorCode, HardwallError } from '@hardwall/protocol';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  INVALID_OPTIONS: 400,
  UNAUTHORIZED: 401,
  RUN_NOT_FOUND: 404,
  SESSION_CLOSED: 404,
  SNAPSHOT_NOT_FOUND: 404,
  FILE_NOT_FOUND: 404,
  ANSWER_DROPPED: 409,
  RUN_BUSY: 409,
  RUN_DIVERGED: 409,
  REQUEST_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  STORE_DAMAGED: 500,
  QUEUE_OVERFLOW: 503,
};

export interface Refusal {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** An error as an HTTP response. A run with side effects gets 500, which proxies and clients do not retry. */
export function refusalOf({ code, message, retryable, logs, calls, runId }: HardwallError): Refusal {
  // A durable run's journal keeps its calls from being made twice.
  const effects = Boolean(calls?.length) && !runId;
  const status = STATUSES[code] ?? (effects ? 500 : 503);
  const headers = {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...((status === 429 || status === 503) && { 'retry-after': retryable ? '1' : '60' }),
  };
  const error = { code, message, retryable: retryable && !effects, logs, calls, runId };
  return { status, headers, body: JSON.stringify({ error }) };
}
