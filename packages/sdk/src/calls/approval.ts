import { toCallFailure } from '@hardwall/protocol';
import type { ApprovalAnswer, ApprovalRequest, Approve } from '../options/callbacks.js';

/** Pauses a run while a person decides: its clock stops, and its worker gives up its place in the pool. */
export interface ApprovalPause<Refusal = Promise<string | undefined> | string | undefined> {
  /** Called for each approval, even while paused. Gives the reason if the run may not be paused. */
  begin(): Refusal;
  /** Called when no approval is pending any more. */
  end(): void;
}

/** Gives the reason for a refusal, or undefined if the call is approved. Anything but a clear yes is a refusal. */
export function refusalIn(answer: ApprovalAnswer): string | undefined {
  if (answer === true || (typeof answer === 'object' && answer?.approved === true)) return undefined;
  return (typeof answer === 'object' && answer?.reason) || 'it was not approved.';
}

/** Like `refusalIn`, for the answer that `approve` gives. */
export async function askApproval(
  approve: Approve,
  request: ApprovalRequest,
  { pause, approvalMs, runSignal }: { pause: ApprovalPause; approvalMs: number; runSignal: AbortSignal },
): Promise<string | undefined> {
  const timeout = new AbortController();
  const signal = AbortSignal.any([runSignal, timeout.signal]);
  const message = `nobody answered within ${approvalMs} ms (limits.approvalMs).`;
  const timer = setTimeout(() => timeout.abort(new DOMException(message, 'TimeoutError')), approvalMs);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  try {
    const refusal = await Promise.race([aborted, pause.begin()]);
    if (refusal !== undefined) return refusal;
    signal.throwIfAborted();
    return refusalIn(await Promise.race([aborted, approve(request, { signal })]));
  } catch (error) {
    return timeout.signal.aborted ? message : `asking for approval failed: ${toCallFailure(error).message}`;
  } finally {
    clearTimeout(timer);
  }
}
