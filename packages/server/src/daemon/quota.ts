import { HardwallError } from '@hardwall/protocol';
import type { ResolvedPolicy } from './policy.js';

function limited(what: string, setting: keyof ResolvedPolicy): HardwallError {
  const message = `this identity ${what} (policy.${setting}). Wait, then try again.`;
  return new HardwallError('RATE_LIMITED', message, { retryable: true });
}

/** The part of a quota that one request holds. */
export interface Reservation {
  /** Raises the bytes that it holds to this total, or throws. */
  grow(total: number): void;
  release(): void;
}

/** What one identity is using. */
export class Quota {
  /** The size of its requests in progress. */
  requestBytes = 0;
  /** The size of the messages to it that have not yet been written to a socket. */
  unsentBytes = 0;
  /** The size of its results that wait to be written as JSON. */
  unwrittenBytes = 0;
  /** The size of its WebSocket messages that have only partly arrived. */
  arrivingBytes = 0;
  /** The number of answers that are kept for it, in case it repeats a request. */
  keptAnswers = 0;
  #resultBytes = 0;
  #calls = 0;
  #connections = 0;
  #tokens = Infinity;
  #filledAt = 0;
  readonly #policy: ResolvedPolicy;

  constructor(policy: ResolvedPolicy) {
    this.#policy = policy;
  }

  /** Whether this is the same as a new quota, so that its identity can be forgotten. */
  get unused(): boolean {
    const held = this.#calls + this.#connections + this.requestBytes + this.unsentBytes + this.keptAnswers;
    return held === 0 && this.#refill() >= this.#burst;
  }

  /** `rated` is false for a step of work that was already admitted, such as a write to a command's stdin. */
  admit(bytes: number, rated: boolean): Reservation {
    const { concurrency, ratePerSecond } = this.#policy;
    this.#requireRoom(0, bytes);
    if (rated) {
      if (this.#calls >= concurrency) throw limited(`has ${concurrency} calls in progress`, 'concurrency');
      if (this.#refill() < 1) throw limited(`may make ${ratePerSecond} calls a second`, 'ratePerSecond');
      this.#tokens--;
    }
    this.#calls += Number(rated);
    this.requestBytes += bytes;
    let released = false;
    return {
      grow: (total) => {
        if (released || total <= bytes) return;
        this.#requireRoom(bytes, total);
        this.requestBytes += total - bytes;
        bytes = total;
      },
      release: () => {
        released = true;
        this.#calls -= Number(rated);
        this.requestBytes -= bytes;
      },
    };
  }

  /** Counts a tool's result until its runner reads it. These are apart from requests, so a full queue fails no run. */
  reserveResult(bytes: number): () => void {
    const held = this.#resultBytes;
    if (held > 0 && held + bytes > this.#policy.bufferBytes) {
      throw limited(
        `has ${held} bytes of results that its programs have not read, so this one was dropped`,
        'bufferBytes',
      );
    }
    this.#resultBytes += bytes;
    return () => void (this.#resultBytes -= bytes);
  }

  connect(): () => void {
    const { connections } = this.#policy;
    if (this.#connections >= connections) throw limited(`has ${connections} connections`, 'connections');
    this.#connections++;
    return () => void this.#connections--;
  }

  /** A request that is alone always has room. */
  #requireRoom(own: number, wanted: number): void {
    const held = this.requestBytes + this.unwrittenBytes + this.unsentBytes - own;
    if (held > 0 && held + wanted > this.#policy.bufferBytes)
      throw limited(`has ${held} bytes in the daemon`, 'bufferBytes');
  }

  get #burst(): number {
    return Math.max(1, this.#policy.ratePerSecond);
  }

  #refill(): number {
    const now = performance.now();
    this.#tokens = Math.min(this.#burst, this.#tokens + ((now - this.#filledAt) / 1000) * this.#policy.ratePerSecond);
    this.#filledAt = now;
    return this.#tokens;
  }
}
