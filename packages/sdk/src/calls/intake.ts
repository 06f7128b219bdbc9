// How a guest's values enter this process without holding its event loop or filling its memory.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { PAYLOADS_IN_FLIGHT, type Decoding } from '@hardwall/protocol';

// Guard (decoding-pauses): decoding yields to the caller's event loop after this long.
const TURN_MS = 10;

/** Decoding since the event loop last had a turn from us. It is the process's, as the loop is. */
let spentMs = 0;
let pause: Promise<void> | undefined;

/** `onResume` may throw, to give the work up. */
export async function paced(decoding: Decoding, onResume: () => void): Promise<{ value: unknown; bytes: number }> {
  for (;;) {
    while (spentMs >= TURN_MS) {
      await (pause ??= nextTurn().then(() => void ((spentMs = 0), (pause = undefined))));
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

export interface Arrival {
  /** Never rejects. It stays pending if the run ends first. */
  ready: Promise<void>;
  /** Gives the value, or throws why there is none. */
  read(): unknown;
  /** Its call has been answered, so it no longer counts. */
  release(): void;
}

/**
 * Decodes the arguments of one run's calls, in order. A few bytes can stand for megabytes, so further calls wait while
 * those being served are large at their expanded size.
 */
export class Intake {
  readonly #roomBytes: number;
  readonly #waiting: (() => Promise<void>)[] = [];
  #heldBytes = 0;
  #working: Promise<void> | undefined;
  #abandoned = false;

  constructor(payloadBytes: number) {
    this.#roomBytes = PAYLOADS_IN_FLIGHT * payloadBytes;
  }

  /** Resolves when all that there is room for has been decoded. */
  get settled(): Promise<void> | undefined {
    return this.#working;
  }

  take(decoding: Decoding): Arrival {
    const { promise: ready, resolve } = Promise.withResolvers<void>();
    const arrival: Arrival = { ready, read: () => undefined, release: () => {} };
    this.#waiting.push(async () => {
      try {
        const { value, bytes } = await paced(decoding, this.#requireWanted);
        // Guard (held-bytes): further calls wait while the decoded arguments being served take too much memory.
        this.#heldBytes += bytes;
        arrival.read = () => value;
        arrival.release = () => {
          this.#heldBytes -= bytes;
          this.#work();
        };
      } catch (error) {
        arrival.read = () => {
          throw error;
        };
      }
      if (!this.#abandoned) resolve();
    });
    this.#work();
    return arrival;
  }

  abandon(): void {
    this.#abandoned = true;
    this.#waiting.length = 0;
  }

  readonly #requireWanted = (): void => {
    if (this.#abandoned) throw new Error('The run has ended.');
  };

  get #mayGoOn(): boolean {
    return this.#waiting.length > 0 && this.#heldBytes < this.#roomBytes;
  }

  #work(): void {
    if (!this.#working && this.#mayGoOn) this.#working = this.#drain();
  }

  async #drain(): Promise<void> {
    do await this.#waiting.shift()!();
    while (this.#mayGoOn);
    this.#working = undefined;
  }
}
