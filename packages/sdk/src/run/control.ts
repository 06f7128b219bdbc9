import { HardwallError } from '@hardwall/protocol';
import { RunClock } from './clock.js';
import { cancelled, timedOut } from './failures.js';
import type { Failed } from './result.js';

/** Why a call was cut short: something that its program did, or a rejection for its caller. */
export type Interruption<F = Failed> = F | HardwallError;

/** What can cut one call short: its deadline, its caller's signal, and whoever calls `interrupt`. The first cause stands. */
export class RunControl<F = Failed> {
  readonly clock: RunClock;
  readonly #expire: () => void;
  readonly #controller = new AbortController();
  readonly #callerSignal: AbortSignal | undefined;
  readonly #onAbort = (): void => this.interrupt(cancelled(this.#callerSignal!.reason));

  constructor(timeoutMs: number, signal: AbortSignal | undefined) {
    this.#expire = () => this.interrupt(timedOut(timeoutMs));
    this.clock = new RunClock(timeoutMs, this.#expire);
    this.#callerSignal = signal;
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** Its reason is the `cause`, so it is for our own use, not for the caller's callbacks. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get cause(): Interruption<F | Failed> | undefined {
    return this.signal.reason as Interruption<F> | undefined;
  }

  interrupt(cause: Interruption<F | Failed>): void {
    this.clock.stop();
    this.#controller.abort(cause);
  }

  /** Runs the caller's own code, and throws the `cause` as soon as there is one. */
  async race<T>(work: (signal: AbortSignal) => T | PromiseLike<T>): Promise<T> {
    const { signal } = this;
    signal.throwIfAborted();
    const theirs = new AbortController();
    let stop!: () => void;
    const interrupted = new Promise<never>((_, reject) => {
      stop = () => (reject(signal.reason), theirs.abort(abortReason(this.cause as Interruption)));
    });
    signal.addEventListener('abort', stop);
    try {
      return await Promise.race([interrupted, (async () => work(theirs.signal))()]);
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  /** Throws the `cause`, counting a deadline that passed while the caller's own code held the event loop. */
  enforceDeadline(): void {
    if (this.clock.expired) this.#expire();
    this.signal.throwIfAborted();
  }

  dispose(): void {
    this.clock.stop();
    this.#callerSignal?.removeEventListener('abort', this.#onAbort);
  }
}

/** What the caller's own code sees as the reason of its signal. */
export function abortReason(cause: Interruption<Pick<Failed, 'error'>> | undefined): Error {
  if (cause instanceof HardwallError) return cause;
  const name = cause?.error.name === 'TimeoutError' ? 'TimeoutError' : 'AbortError';
  return new DOMException(cause?.error.message ?? 'The run has ended.', name);
}
