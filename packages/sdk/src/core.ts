import type { HardwallError } from '@hardwall/protocol';
import { WaitingRoom } from './calls/approval.js';
import type { SandboxOptions } from './options/types.js';
import type { WorkerKind } from './pool/kind.js';
import { sandboxClosed, type Lease, type Request } from './pool/pool.js';
import type { Tier } from './run/result.js';
import type { Share } from './share.js';
import { Tiers } from './tiers/tiers.js';

export const DEFAULT_APPROVALS = 32;

/** Anything that must end when its sandbox closes. */
export interface Interruptible {
  interrupt(cause: HardwallError): void;
}

/** What the calls of one sandbox share. */
export class Core {
  readonly options: SandboxOptions;
  readonly tiers: Tiers;
  readonly approvals: WaitingRoom;
  /** Set in the daemon, where the pools are not this sandbox's own. */
  readonly share: Share | undefined;
  readonly #active = new Set<Interruptible>();
  #closing: Promise<void> | undefined;

  constructor(options: SandboxOptions, share?: Share) {
    this.share = share;
    this.options = options;
    this.tiers = share?.tiers ?? new Tiers(options);
    this.approvals = share?.approvals ?? new WaitingRoom(options.pool?.approvals ?? DEFAULT_APPROVALS);
  }

  take(tier: Tier, kind: WorkerKind, tenant: string | undefined): Lease | undefined {
    return this.share ? this.share.take(tier, kind, tenant) : this.tiers.pools[tier].take(kind, tenant);
  }

  acquire(tier: Tier, kind: WorkerKind, request: Request): Promise<Lease> {
    return this.share ? this.share.acquire(tier, kind, request) : this.tiers.pools[tier].acquire(kind, request);
  }

  requireOpen(): void {
    if (this.#closing) throw sandboxClosed();
  }

  track(work: Interruptible): void {
    this.requireOpen();
    this.#active.add(work);
  }

  untrack(work: Interruptible): void {
    this.#active.delete(work);
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    // The pools first, so that no interrupted call makes way for a queued one.
    this.#closing = this.share ? Promise.resolve() : this.tiers.close();
    for (const work of this.#active) work.interrupt(sandboxClosed());
    return this.#closing;
  }
}
