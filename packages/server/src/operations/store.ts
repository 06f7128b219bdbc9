import { HardwallError, invalidOptions } from '@hardwall/protocol';
import type { Store } from '@hardwall/sdk/remote';
import type { Log } from '../daemon/log.js';
import { Pages } from '../daemon/pages.js';
import type { ResolvedPolicy } from '../daemon/policy.js';
import { StoreUsage } from '../daemon/store-usage.js';
import { packRuns, type StoreCall } from '../wire/store.js';

/** The store's own messages name its files or its database, which a client should not learn. */
const FAULTS = {
  STORE_UNAVAILABLE:
    'the daemon cannot use its store. Its operator must give it a `store` that it can write to; its log has the cause.',
  STORE_DAMAGED:
    "the daemon's store, or this run or snapshot in it, is damaged or from a newer release. Tell its operator.",
};

/** Logs a fault of the store, and gives the error that a client may see in its place. */
export function concealed(error: unknown, identity: string, log: Log): unknown {
  const { code, retryable, cause } = error as HardwallError;
  if (code !== 'STORE_UNAVAILABLE' && code !== 'STORE_DAMAGED') return error;
  const { code: reason, errstr } = (cause ?? {}) as { code?: string; errstr?: string };
  log('error', 'store', { identity, code, reason: errstr ?? reason });
  return new HardwallError(code, FAULTS[code], { retryable });
}

/** The daemon's store as one identity may use it: only its own runs, and within the policy. */
export class IdentityStore {
  readonly #owner: string;
  readonly #store: Store;
  readonly #policy: ResolvedPolicy;
  readonly #log: Log;
  readonly #usage: StoreUsage;
  readonly #pages: Pages;

  /** An identity's name is never empty, so it is never the owner of the runs that local sandboxes make. */
  constructor(identity: string, store: Store, policy: ResolvedPolicy, log: Log) {
    this.#owner = identity;
    this.#store = store;
    this.#policy = policy;
    this.#log = log;
    this.#usage = new StoreUsage(policy, () => store.listRuns(identity));
    this.#pages = new Pages(policy);
  }

  async perform(call: StoreCall, chunk: unknown = new Uint8Array()): Promise<unknown> {
    if (!(chunk instanceof Uint8Array)) throw invalidOptions('a chunk of a journal must be bytes.');
    // A page comes from memory, and its failure is not the store's.
    if (call.method === 'more') return this.#pages.next(call.cursor);
    return this.#guarded(() => this.#perform(call, chunk));
  }

  /** Gives a run whole, for the daemon's own use. */
  read(id: string): ReturnType<Store['readRun']> {
    return this.#guarded(() => this.#store.readRun({ owner: this.#owner, id }));
  }

  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    if (this.#policy.storeBytes === 0) {
      const message = 'this daemon keeps no durable runs. Its operator can raise policy.storeBytes.';
      throw new HardwallError('STORE_UNAVAILABLE', message);
    }
    try {
      return await work();
    } catch (error) {
      throw concealed(error, this.#owner, this.#log);
    }
  }

  async #perform(call: Exclude<StoreCall, { method: 'more' }>, chunk: Uint8Array): Promise<unknown> {
    const store = this.#store;
    const owner = this.#owner;
    const { runHoldMs, runExpiryMs } = this.#policy;
    if (call.method === 'list') {
      return this.#pages.first(async () => packRuns({ rows: await store.listRuns(owner), chunks: [] }));
    }
    const { id } = call;
    const key = { owner, id };
    if (call.method === 'read') {
      return this.#pages.first(async () => {
        const run = await store.readRun(key);
        if (!run) return packRuns({ rows: [], chunks: [] });
        const { chunks, ...row } = run;
        return packRuns({ rows: [row], chunks });
      });
    }
    if (call.method === 'delete') {
      const deleted = await store.deleteRun(key);
      if (deleted) this.#usage.freed();
      return deleted;
    }
    const hold = { holder: call.holder, holdMs: Math.min(call.holdMs, runHoldMs) };
    if (call.method === 'hold') return store.holdRun(key, hold);
    if (call.method === 'create') {
      const first = { ...hold, chunk, status: call.status, expiryMs: Math.min(call.expiryMs, runExpiryMs) };
      return this.#usage.charge(id, chunk.length, true, () => store.createRun(key, first));
    }
    const update = { ...hold, status: call.status, expiryMs: call.expiryMs && Math.min(call.expiryMs, runExpiryMs) };
    // An identity that has no room left can still keep a hold, or give it up.
    if (chunk.length === 0) return store.updateRun(key, update);
    return this.#usage.charge(id, chunk.length, false, () => store.updateRun(key, { ...update, chunk }));
  }
}
