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
  readonly #callerSignal: AbortSignal | undefined;
  readonly #onAbort = (): void => this.interrupt(cancelled(this.#callerSignal!.reason));
  readonly #listeners = new Set<() => void>();
  #controller: AbortController | undefined;
  #cause: Interruption<F | Failed> | undefined;

  constructor(timeoutMs: number, signal: AbortSignal | undefined) {
    this.#expire = () => this.interrupt(timedOut(timeoutMs));
    this.clock = new RunClock(timeoutMs, this.#expire);
    this.#callerSignal = signal;
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** Its reason is the `cause`, so it is for our own use, not for the caller's callbacks. Making it is not free. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#cause) this.#controller.abort(this.#cause);
    return this.#controller.signal;
  }

  get cause(): Interruption<F | Failed> | undefined {
    return this.#cause;
  }

  /** `listener` hears of an interruption that is yet to come. */
  listen(listener: () => void): void {
    this.#listeners.add(listener);
  }

  unlisten(listener: () => void): void {
    this.#listeners.delete(listener);
  }

  interrupt(cause: Interruption<F | Failed>): void {
    this.clock.stop();
    if (this.#cause) return;
    this.#cause = cause;
    for (const listener of this.#listeners) listener();
    this.#controller?.abort(cause);
  }

  throwIfInterrupted(): void {
    if (this.#cause) throw this.#cause;
  }

  /** Runs the caller's own code, and throws the `cause` as soon as there is one. */
  async race<T>(work: (signal: AbortSignal) => T | PromiseLike<T>): Promise<T> {
    this.throwIfInterrupted();
    const theirs = new AbortController();
    let stop!: () => void;
    const interrupted = new Promise<never>((_, reject) => {
      stop = () => (reject(this.#cause), theirs.abort(abortReason(this.cause as Interruption)));
    });
    this.listen(stop);
    try {
      return await Promise.race([interrupted, (async () => work(theirs.signal))()]);
    } finally {
      this.unlisten(stop);
    }
  }

  /** Throws the `cause`, counting a deadline that passed while the caller's own code held the event loop. */
  enforceDeadline(): void {
    if (this.clock.expired) this.#expire();
    this.throwIfInterrupted();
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
