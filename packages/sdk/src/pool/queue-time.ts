import { HardwallError } from '@hardwall/protocol';

export function queuedTooLong(queueMs: number): HardwallError {
  const message = `the call had not begun after ${queueMs} ms (limits.queueMs). Try again later, or raise the limit.`;
  return new HardwallError('QUEUE_TIMEOUT', message, { retryable: true });
}

/** Applies `limits.queueMs` to a wait that has no lifecycle. */
export async function withinQueueMs<T>(
  queueMs: number | undefined,
  signal: AbortSignal | undefined,
  wait: (signal: AbortSignal | undefined) => Promise<T>,
): Promise<T> {
  if (queueMs === undefined) return wait(signal);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(queuedTooLong(queueMs)), queueMs);
  return wait(AbortSignal.any([late.signal, ...(signal ? [signal] : [])])).finally(() => clearTimeout(timer));
}
