import { HardwallError } from '@hardwall/protocol';
import type { RunRow } from '@hardwall/sdk/remote';
import type { ResolvedPolicy } from './policy.js';

/** What a run costs beyond its journal. It bounds the number of an identity's runs. */
const RUN_OVERHEAD_BYTES = 4096;
/** Runs expire, and other daemons may share the store, so a count is made again when it is this old. */
const RECOUNT_MS = { usually: 10_000, beforeRefusing: 1000 };

/** How much of the store one identity is using. It is counted here, so that a write does not have to list every run. */
export class StoreUsage {
  readonly #policy: ResolvedPolicy;
  readonly #list: () => Promise<RunRow[]>;
  readonly #writes = new Set<Promise<unknown>>();
  #journals = new Map<string, number>();
  #journalBytes = 0;
  #countedAt = -Infinity;
  #overcounted = false;
  #counting: Promise<void> | undefined;

  constructor(policy: ResolvedPolicy, list: () => Promise<RunRow[]>) {
    this.#policy = policy;
    this.#list = list;
  }

  /** Calls `write` if there is room for these bytes in the run. `write` gives false if it wrote nothing. */
  async charge(id: string, bytes: number, isNew: boolean, write: () => Promise<boolean>): Promise<boolean> {
    const refusal = (): HardwallError | undefined => this.#refusal(id, bytes);
    const age = performance.now() - this.#countedAt;
    const mayHaveRoom = refusal() && (this.#overcounted || age > RECOUNT_MS.beforeRefusing);
    if (mayHaveRoom || age > RECOUNT_MS.usually) this.#counting ??= this.#count();
    while (this.#counting) await this.#counting;

    const error = refusal();
    // Starting a run that exists takes no room, and its caller must learn that it exists.
    if (error && isNew && this.#journals.has(id)) return false;
    if (error) throw error;
    this.#journals.set(id, (this.#journals.get(id) ?? 0) + bytes);
    this.#journalBytes += bytes;
    const writing = write();
    this.#writes.add(writing);
    let written = false;
    try {
      return (written = await writing);
    } finally {
      this.#writes.delete(writing);
      if (!written) this.freed();
    }
  }

  /** Nothing is subtracted, since that could race with a write. The runs are counted again before a refusal. */
  freed(): void {
    this.#overcounted = true;
  }

  /** No write is in progress while the runs are listed, so none is missed or counted twice. */
  async #count(): Promise<void> {
    try {
      await Promise.allSettled(this.#writes);
      this.#overcounted = false;
      const rows = await this.#list();
      this.#journals = new Map(rows.map(({ id, bytes }) => [id, bytes]));
      this.#journalBytes = rows.reduce((sum, { bytes }) => sum + bytes, 0);
      this.#countedAt = performance.now();
    } finally {
      this.#counting = undefined;
    }
  }

  #refusal(id: string, bytes: number): HardwallError | undefined {
    const { journalBytes, storeBytes } = this.#policy;
    if ((this.#journals.get(id) ?? 0) + bytes > journalBytes) {
      const limit = `the daemon's limit of ${journalBytes} bytes (policy.journalBytes)`;
      return new HardwallError(
        'REQUEST_TOO_LARGE',
        `the run's journal would be over ${limit}. Pass less data in one run.`,
      );
    }
    const runs = this.#journals.size + Number(!this.#journals.has(id));
    if (this.#journalBytes + bytes + runs * RUN_OVERHEAD_BYTES <= storeBytes) return undefined;
    const message = `this identity may keep ${storeBytes} bytes of durable runs (policy.storeBytes), and has no room left.`;
    return new HardwallError('RATE_LIMITED', `${message} Delete some, or ask the daemon's operator for more.`);
  }
}
