import type { Tier } from '../lifecycle/result.js';
import type { WorkerKind } from '../pool/kind.js';
import type { Lease } from '../pool/lease.js';
import type { WorkerRequest } from '../pool/types.js';
import type { Worker } from '../pool/worker.js';
import type { Pools } from './pools.js';
import { requireNode } from './preflight.js';

/** One sandbox's access to the pools. In a daemon, a worker that has served one identity never serves another. */
export class Workers {
  readonly pools: Pools;
  readonly #identity: string | undefined;
  readonly #used = new Set<Worker>();

  constructor(pools: Pools, identity: string | undefined) {
    this.pools = pools;
    this.#identity = identity;
  }

  take(tier: Tier, kind: WorkerKind, tenant: string | undefined): Lease | undefined {
    const lease = this.pools[tier].take(kind, this.#tenantKey(tier, tenant), this.#identity);
    return lease && this.#remember(lease);
  }

  async acquire(tier: Tier, kind: WorkerKind, request: WorkerRequest): Promise<Lease> {
    requireNode();
    const tenant = this.#tenantKey(tier, request.tenant);
    return this.#remember(await this.pools[tier].acquire(kind, { ...request, tenant, owner: this.#identity }));
  }

  /** Resolves when those of this sandbox's workers that have been killed are gone. */
  async waitForKilledWorkers(): Promise<void> {
    await Promise.all([...this.#used].filter(({ alive }) => !alive).map(({ ended }) => ended));
  }

  #tenantKey(tier: Tier, tenant: string | undefined): string | undefined {
    const singleUse = tier === 'container' && tenant === undefined;
    return singleUse || this.#identity === undefined ? tenant : JSON.stringify([this.#identity, tenant]);
  }

  #remember(lease: Lease): Lease {
    const { worker } = lease;
    if (!this.#used.has(worker)) void worker.ended.then(() => this.#used.delete(worker));
    this.#used.add(worker);
    return lease;
  }
}
