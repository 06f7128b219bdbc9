/** How long a clock waits for the reason of a runner's death. A container's comes only after its removal. */
const INQUEST_MS = 5000;

/** A run's wall clock. It stands still until started, and while anything has it paused. */
export class RunClock {
  readonly #timeoutMs: number;
  readonly #onExpiry: () => void;
  #pauses = 1;
  #spentMs = 0;
  #since = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number, onExpiry: () => void) {
    this.#timeoutMs = timeoutMs;
    this.#onExpiry = onExpiry;
  }

  get elapsedMs(): number {
    return this.#spentMs + (this.#pauses === 0 ? performance.now() - this.#since : 0);
  }

  get expired(): boolean {
    return this.elapsedMs >= this.#timeoutMs;
  }

  /** Starts the clock, or undoes one `pause`. */
  resume(): void {
    if (--this.#pauses > 0) return;
    this.#since = performance.now();
    this.#arm();
  }

  pause(): void {
    this.#spentMs = this.elapsedMs;
    this.#pauses++;
    clearTimeout(this.#timer);
  }

  /**
   * For a runner that has died: a deadline that passes before the reason is known must not take the blame.
   * Pauses until the function that it gives is called, or the wait has been too long.
   */
  pauseForInquest(): () => void {
    let paused = true;
    const end = (): void => {
      clearTimeout(timer);
      if (paused) this.resume();
      paused = false;
    };
    const timer = setTimeout(end, INQUEST_MS);
    this.pause();
    return end;
  }

  /** For good. */
  stop(): void {
    this.pause();
    this.#pauses = Infinity;
  }

  #arm(): void {
    clearTimeout(this.#timer);
    // After a poll for input: if the caller's own loop was blocked, an answer that came in time is waiting there.
    const poll = (): unknown =>
      setImmediate(() => this.#pauses === 0 && (this.expired ? this.#onExpiry() : this.#arm()));
    // Guard (deadline): this timer is in the caller's process, so nothing that a guest does can delay it.
    this.#timer = setTimeout(poll, Math.ceil(this.#timeoutMs - this.elapsedMs));
  }
}
