import { randomUUID } from 'node:crypto';
import { byteLength, HardwallError } from '@hardwall/protocol';
import type { Hold, RunKey, RunUpdate, RunStore } from '../store/types.js';
import { packChunk, packEntry, type Entry, type Header } from './entries.js';
import { History } from './history.js';

/** A run whose holder has died can be taken over after this long. */
const HOLD_MS = 20_000;
const RENEW_MS = 5000;

export const keyOf = (id: string): RunKey => ({ owner: '', id });
const newHold = (): Hold => ({ holder: randomUUID(), holdMs: HOLD_MS });

/** A run that this process holds, and so may write. Entries are gathered until the next commit. */
export class HeldRun {
  readonly history: History;
  bytes: number;
  /** Called once, when the store fails or the run is no longer ours. Nothing is written after that. */
  onLost: (error: unknown) => void = () => {};
  readonly #store: RunStore;
  readonly #hold: Hold;
  readonly #renewal: NodeJS.Timeout;
  #unwritten: Uint8Array[] = [];
  /** The last update. Each waits for the one before, and fails if that did. */
  #last: Promise<void> = Promise.resolve();
  /** A commit that has not begun yet, which later entries can join. */
  #queued: Promise<void> | undefined;

  private constructor(store: RunStore, hold: Hold, history: History, bytes: number) {
    this.#store = store;
    this.#hold = hold;
    this.history = history;
    this.bytes = bytes;
    this.#renewal = setInterval(() => this.#renew(), RENEW_MS).unref();
  }

  /** Gives undefined if there is already a run with this id. */
  static async create(store: RunStore, runId: string, header: Header, chunk: Buffer): Promise<HeldRun | undefined> {
    const hold = newHold();
    const first = { ...hold, chunk, status: 'running', expiryMs: header.expiryMs };
    const created = await store.createRun(keyOf(runId), first);
    return created ? new HeldRun(store, hold, new History(runId, header), chunk.length) : undefined;
  }

  /** Takes a run over. If another process holds it, this gives only what is stored so far. */
  static async take(store: RunStore, runId: string): Promise<HeldRun | History | undefined> {
    const [key, hold] = [keyOf(runId), newHold()];
    const taken = await store.holdRun(key, hold);
    try {
      const stored = taken === 'missing' ? undefined : await store.readRun(key);
      const history = stored && History.read(runId, stored.chunks);
      return history && taken === 'held' ? new HeldRun(store, hold, history, stored.bytes) : history;
    } catch (error) {
      if (taken === 'held') await store.updateRun(key, { ...hold, holdMs: 0 }).catch(() => {});
      throw error;
    }
  }

  append(entry: Entry): void {
    const pieces = packEntry(entry);
    this.history.apply(entry);
    this.bytes += byteLength(pieces);
    this.#unwritten.push(...pieces);
  }

  /** Resolves when every entry so far is in the store. */
  commit(): Promise<void> {
    return (this.#queued ??= this.#update(() => {
      this.#queued = undefined;
      return this.#takeEntries('running');
    }));
  }

  /** Resolves when the commits that have been asked for are over, whether or not they succeeded. */
  settled(): Promise<void> {
    return this.#last.catch(() => {});
  }

  /** Gives the run up. With a `status`, its remaining entries are committed, and otherwise they are dropped. */
  release(status?: string): Promise<void> {
    clearInterval(this.#renewal);
    return this.#update(() => ({ ...(status && this.#takeEntries(status)), holdMs: 0 }));
  }

  /** A renewal that fails is left to the next one, since any write checks the hold again. */
  #renew(): void {
    this.#store.updateRun(keyOf(this.history.runId), this.#hold).then(
      (stillOurs) => stillOurs || this.onLost(this.#notOurs()),
      () => {},
    );
  }

  #takeEntries(status: string): Partial<RunUpdate> {
    const pieces = this.#unwritten.splice(0);
    return { chunk: pieces.length > 0 ? packChunk(pieces) : undefined, status, expiryMs: this.history.header.expiryMs };
  }

  #update(fields: () => Partial<RunUpdate>): Promise<void> {
    this.#last = this.#last.then(async () => {
      const written = await this.#store.updateRun(keyOf(this.history.runId), { ...this.#hold, ...fields() });
      if (!written) throw this.#notOurs();
    });
    this.#last.catch((error: unknown) => this.onLost(error));
    return this.#last;
  }

  #notOurs(): HardwallError {
    const message = `the run ${JSON.stringify(this.history.runId)} was deleted, or another process took it over while this one was stalled. Resume it to see which.`;
    return new HardwallError('RUN_BUSY', message, { retryable: true });
  }
}
