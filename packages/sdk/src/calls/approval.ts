import { toCallFailure } from '@hardwall/protocol';
import type { ApprovalRequest, Approve } from '../options/types.js';

/** A call was refused before its tool ran. The guest can catch it. */
export class ToolDeniedError extends Error {
  override readonly name = 'ToolDeniedError';
  readonly code = 'DENIED';

  constructor(tool: string, reason: string) {
    super(`The call to ${tool} was refused: ${reason}`);
  }
}

/** The cap on the runs of one sandbox that wait for a person, each of which holds a worker outside the pool. */
export class WaitingRoom {
  readonly limit: number;
  #waiting = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  enter(): boolean {
    return this.#waiting < this.limit && ++this.#waiting > 0;
  }

  leave(): void {
    this.#waiting--;
  }
}

/** Gives the reason for a refusal, or undefined for a yes. Anything but a plain yes is a refusal. */
export async function askApproval(
  approve: Approve,
  request: ApprovalRequest,
  approvalMs: number,
  runSignal: AbortSignal,
): Promise<string | undefined> {
  const late = new AbortController();
  const signal = AbortSignal.any([runSignal, late.signal]);
  const message = `nobody answered within ${approvalMs} ms (limits.approvalMs).`;
  const timer = setTimeout(() => late.abort(new DOMException(message, 'TimeoutError')), approvalMs);
  const givenUp = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  try {
    const answer = await Promise.race([givenUp, (async () => approve(request, { signal }))()]);
    if (answer === true || (typeof answer === 'object' && answer?.approved === true)) return undefined;
    return (typeof answer === 'object' && answer?.reason) || 'it was not approved.';
  } catch (error) {
    return late.signal.aborted ? message : `asking for approval failed: ${toCallFailure(error).message}`;
  } finally {
    clearTimeout(timer);
  }
}
