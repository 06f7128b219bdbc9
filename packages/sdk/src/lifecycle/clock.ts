/** How long a clock waits to learn why a runner died. A container's reason is known only after its removal. */
const EXIT_CAUSE_WAIT_MS = 5000;
/** A timer for any longer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A wall clock with a deadline. It starts paused, and runs only while nothing has it paused. */
export class RunClock {
  timeoutMs: number;
  readonly #onExpiry: () => void;
  #pauses = 1;
  #spentMs = 0;
  #since = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number, onExpiry: () => void) {
    this.timeoutMs = timeoutMs;
    this.#onExpiry = onExpiry;
  }

  get elapsedMs(): number {
    return this.#spentMs + (this.#pauses === 0 ? performance.now() - this.#since : 0);
  }

  get expired(): boolean {
    return this.elapsedMs >= this.timeoutMs;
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
   * Pauses after a runner has died, so that a deadline which passes before the cause is known is not reported instead.
   * The clock resumes when the returned function is called, or when the wait has been too long.
   */
  pauseUntilExitCauseIsKnown(waitMs = EXIT_CAUSE_WAIT_MS): () => void {
    let paused = true;
    const resume = (): void => {
      clearTimeout(timer);
      if (paused) this.resume();
      paused = false;
    };
    const timer = setTimeout(resume, waitMs);
    this.pause();
    return resume;
  }

  /** Takes over the reading of a daemon's clock, which has timed the work so far. This clock must be paused. */
  continueFrom(elapsedMs: number, timeoutMs: number): void {
    this.#spentMs = elapsedMs;
    this.timeoutMs = timeoutMs;
  }

  /** Stops the clock permanently. */
  stop(): void {
    this.pause();
    this.#pauses = Infinity;
  }

  #arm(): void {
    clearTimeout(this.#timer);
    // setImmediate lets pending input be read first: if the event loop was blocked, a timely answer may be waiting.
    const poll = (): unknown =>
      setImmediate(() => this.#pauses === 0 && (this.expired ? this.#onExpiry() : this.#arm()));
    // Guard (deadline): this timer is in the caller's process, so nothing that a guest does can delay it.
    this.#timer = setTimeout(poll, Math.min(Math.ceil(this.timeoutMs - this.elapsedMs), LONGEST_TIMER_MS));
  }
}
