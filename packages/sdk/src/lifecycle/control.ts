import { HardwallError } from '@hardwall/protocol';
import { RunClock } from './clock.js';
import { cancelled, timedOut, type Failure } from './failures.js';

/** Why work was cut short. A Failure becomes its result, and a HardwallError becomes its rejection. */
export type Interruption = Failure | HardwallError;

/** Lets a deadline, the caller's signal or a call to `interrupt` cut work short. Only the first cause is kept. */
export class RunControl {
  readonly clock: RunClock;
  readonly #callerSignal: AbortSignal | undefined;
  readonly #onDeadline = (): void => this.interrupt(timedOut(this.clock.timeoutMs));
  readonly #onAbort = (): void => this.interrupt(cancelled(this.#callerSignal!.reason));
  readonly #listeners = new Set<() => void>();
  #controller: AbortController | undefined;
  #cause: Interruption | undefined;

  constructor(timeoutMs: number, signal: AbortSignal | undefined) {
    this.clock = new RunClock(timeoutMs, this.#onDeadline);
    this.#callerSignal = signal;
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** Its reason is the internal `cause`, so it is never given to the caller's code. It is costly, so made on demand. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#cause) this.#controller.abort(this.#cause);
    return this.#controller.signal;
  }

  get cause(): Interruption | undefined {
    return this.#cause;
  }

  /** The reason that the caller's own code sees when its signal is aborted. */
  get abortReason(): Error {
    const cause = this.#cause;
    if (cause instanceof HardwallError) return cause;
    const name = cause?.error.name === 'TimeoutError' ? 'TimeoutError' : 'AbortError';
    return new DOMException(cause?.error.message ?? 'The run has ended.', name);
  }

  /** The listener is not called for an interruption that has already happened. */
  listen(listener: () => void): void {
    this.#listeners.add(listener);
  }

  unlisten(listener: () => void): void {
    this.#listeners.delete(listener);
  }

  interrupt(cause: Interruption): void {
    this.clock.stop();
    if (this.#cause) return;
    this.#cause = cause;
    for (const listener of this.#listeners) listener();
    this.#controller?.abort(cause);
  }

  throwIfInterrupted(): void {
    if (this.#cause) throw this.#cause;
  }

  /** Waits for `work`, but throws the `cause` and aborts the work's signal as soon as there is an interruption. */
  async race<T>(work: (signal: AbortSignal) => T | PromiseLike<T>): Promise<T> {
    this.throwIfInterrupted();
    const controller = new AbortController();
    const interrupted = Promise.withResolvers<never>();
    const stop = (): void => {
      interrupted.reject(this.#cause);
      controller.abort(this.abortReason);
    };
    this.listen(stop);
    try {
      return await Promise.race([interrupted.promise, (async () => work(controller.signal))()]);
    } finally {
      this.unlisten(stop);
    }
  }

  /** Like `throwIfInterrupted`, but also notices a deadline that passed while the event loop was blocked. */
  enforceDeadline(): void {
    if (this.clock.expired) this.#onDeadline();
    this.throwIfInterrupted();
  }

  dispose(): void {
    this.clock.stop();
    this.#callerSignal?.removeEventListener('abort', this.#onAbort);
  }
}
