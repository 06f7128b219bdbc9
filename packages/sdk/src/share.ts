import type { WaitingRoom } from './calls/approval.js';
import type { WorkerKind } from './pool/kind.js';
import type { Lease, Request } from './pool/pool.js';
import type { Worker } from './pool/worker.js';
import type { Tier } from './run/result.js';
import type { Tiers } from './tiers/tiers.js';

/** One identity's use of pools that others use too. No worker that has served it is ever given to another. */
export class Share {
  readonly identity: string;
  readonly tiers: Tiers;
  readonly approvals: WaitingRoom;
  readonly #workers = new Set<Worker>();

  constructor(identity: string, tiers: Tiers, approvals: WaitingRoom) {
    this.identity = identity;
    this.tiers = tiers;
    this.approvals = approvals;
  }

  take(tier: Tier, kind: WorkerKind, tenant: string | undefined): Lease | undefined {
    const lease = this.tiers.pools[tier].take(kind, this.#tenantOf(tier, tenant));
    return lease && this.#remember(lease);
  }

  async acquire(tier: Tier, kind: WorkerKind, request: Request): Promise<Lease> {
    const tenant = this.#tenantOf(tier, request.tenant);
    return this.#remember(await this.tiers.pools[tier].acquire(kind, { ...request, tenant }));
  }

  /** Resolves when those of its workers that have been killed are gone. */
  async killedAreGone(): Promise<void> {
    await Promise.all([...this.#workers].filter(({ alive }) => !alive).map(({ ended }) => ended));
  }

  #tenantOf(tier: Tier, tenant: string | undefined): string | undefined {
    const singleUse = tier === 'container' && tenant === undefined;
    return singleUse ? undefined : JSON.stringify([this.identity, tenant]);
  }

  #remember(lease: Lease): Lease {
    const { worker } = lease;
    if (!this.#workers.has(worker)) {
      this.#workers.add(worker);
      void worker.ended.then(() => this.#workers.delete(worker));
    }
    return lease;
  }
}
