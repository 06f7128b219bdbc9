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

  async acquire(tier: Tier, kind: WorkerKind, request: Request): Promise<Lease> {
    const singleUse = tier === 'container' && request.tenant === undefined;
    const tenant = singleUse ? undefined : JSON.stringify([this.identity, request.tenant]);
    const lease = await this.tiers.pools[tier].acquire(kind, { ...request, tenant });
    const { worker } = lease;
    if (!this.#workers.has(worker)) {
      this.#workers.add(worker);
      void worker.ended.then(() => this.#workers.delete(worker));
    }
    return lease;
  }

  /** Resolves when those of its workers that have been killed are gone. */
  async killedAreGone(): Promise<void> {
    await Promise.all([...this.#workers].filter(({ alive }) => !alive).map(({ ended }) => ended));
  }
}
