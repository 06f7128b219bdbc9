import { randomUUID } from 'node:crypto';
import { HardwallError, MIB } from '@hardwall/protocol';
import type { Page } from '../wire/store.js';
import type { ResolvedPolicy } from './policy.js';

/** How long the rest of an answer is kept for a client that has stopped asking. */
const KEEP_MS = 30_000;
/** What a page's message needs beyond its bytes. */
const FRAMING_BYTES = 1024;

/** Gives one identity its long answers a page at a time, so that none is too large for a message. */
export class Pages {
  readonly #policy: ResolvedPolicy;
  readonly #kept = new Map<string, { rest: Buffer; total: number; timer: NodeJS.Timeout }>();
  #keptBytes = 0;
  #loading: Promise<unknown> = Promise.resolve();

  constructor(policy: ResolvedPolicy) {
    this.#policy = policy;
  }

  /** Answers are loaded one at a time, because a request of a few bytes can load a whole journal. */
  first(load: () => Promise<Buffer>): Promise<Page> {
    const page = this.#loading.then(load).then((whole) => this.#cut(whole, whole.length));
    this.#loading = page.then(
      () => {},
      () => {},
    );
    return page;
  }

  next(cursor: string): Page {
    const kept = this.#take(cursor);
    if (kept) return this.#cut(kept.rest, kept.total);
    const message = 'the daemon no longer has the rest of that answer. Try again.';
    throw new HardwallError('STORE_UNAVAILABLE', message, { retryable: true });
  }

  #cut(rest: Buffer, total: number): Page {
    const { responseBytes, bufferBytes } = this.#policy;
    const size = Math.min(MIB, responseBytes - FRAMING_BYTES, Math.floor(bufferBytes / 16));
    const bytes = new Uint8Array(rest.subarray(0, size));
    if (rest.length <= size) return { bytes };
    if (this.#keptBytes > 0 && this.#keptBytes + total > bufferBytes) {
      const message = `this identity is reading ${this.#keptBytes} bytes of journals (policy.bufferBytes). Wait, then try again.`;
      throw new HardwallError('RATE_LIMITED', message, { retryable: true });
    }
    const cursor = randomUUID();
    const timer = setTimeout(() => this.#take(cursor), KEEP_MS).unref();
    this.#kept.set(cursor, { rest: rest.subarray(size), total, timer });
    this.#keptBytes += total;
    return { bytes, cursor };
  }

  #take(cursor: string): { rest: Buffer; total: number } | undefined {
    const kept = this.#kept.get(cursor);
    clearTimeout(kept?.timer);
    this.#kept.delete(cursor);
    this.#keptBytes -= kept?.total ?? 0;
    return kept;
  }
}
