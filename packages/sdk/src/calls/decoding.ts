// Decodes a guest's values without blocking this process's event loop or filling its memory.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { PAYLOADS_IN_FLIGHT, type Decoding } from '@hardwall/protocol';

// Guard (decoding-pauses): decoding yields to the caller's event loop after this long.
const TURN_MS = 2;

/** The time spent decoding since the last yield. All runs share it, as they share the event loop. */
let spentMs = 0;
let yielding: Promise<void> | undefined;

async function yieldToEventLoop(): Promise<void> {
  await nextTurn();
  spentMs = 0;
  yielding = undefined;
}

/** Runs work that yields between slices. `onResume` is called after each pause, and may throw to abandon the work. */
export async function decodeWithPauses<T>(decoding: Iterator<void, T>, onResume: () => void = () => {}): Promise<T> {
  for (let mine = false; ; mine = true) {
    // Those who were woken with us line up for the next turn first, so that a large value cannot starve small ones.
    if (mine && spentMs >= TURN_MS) await undefined;
    while (spentMs >= TURN_MS) {
      await (yielding ??= yieldToEventLoop());
      onResume();
    }
    const since = performance.now();
    try {
      const step = decoding.next();
      if (step.done) return step.value;
    } finally {
      spentMs += performance.now() - since;
    }
  }
}

/** A value in a DecodingQueue. */
export interface QueuedValue {
  /** Resolves when decoding has finished or failed. It stays pending if the run ends first. */
  ready: Promise<void>;
  /** Gives the value, or throws the error from decoding it. */
  read(): unknown;
  /** Says that the value's call has been answered, so that its size no longer counts. */
  release(): void;
}

/**
 * Decodes the arguments of one run's calls, in order. A few bytes can expand to megabytes, so further calls wait while
 * the arguments of those being served are large.
 */
export class DecodingQueue {
  /** Set while decoding. It resolves when everything that there is room for has been decoded. */
  working: Promise<void> | undefined;
  readonly #maxHeldBytes: number;
  readonly #waiting: (() => Promise<void>)[] = [];
  #heldBytes = 0;
  #abandoned = false;

  constructor(payloadBytes: number) {
    this.#maxHeldBytes = PAYLOADS_IN_FLIGHT * payloadBytes;
  }

  add(decoding: Decoding): QueuedValue {
    const { promise: ready, resolve } = Promise.withResolvers<void>();
    const queued: QueuedValue = { ready, read: () => undefined, release: () => {} };
    this.#waiting.push(async () => {
      try {
        const { value, bytes } = await decodeWithPauses(decoding, this.#throwIfAbandoned);
        // Guard (held-bytes): further calls wait while the decoded arguments being served take too much memory.
        this.#heldBytes += bytes;
        queued.read = () => value;
        queued.release = () => {
          this.#heldBytes -= bytes;
          this.#start();
        };
      } catch (error) {
        queued.read = () => {
          throw error;
        };
      }
      if (!this.#abandoned) resolve();
    });
    this.#start();
    return queued;
  }

  abandon(): void {
    this.#abandoned = true;
    this.#waiting.length = 0;
  }

  readonly #throwIfAbandoned = (): void => {
    if (this.#abandoned) throw new Error('The run has ended.');
  };

  get #canContinue(): boolean {
    return this.#waiting.length > 0 && this.#heldBytes < this.#maxHeldBytes;
  }

  #start(): void {
    if (!this.working && this.#canContinue) this.working = this.#drain();
  }

  async #drain(): Promise<void> {
    do await this.#waiting.shift()!();
    while (this.#canContinue);
    this.working = undefined;
  }
}
