import { availableParallelism } from 'node:os';
import { Cap } from '../lifecycle/cap.js';
import type { Tier } from '../lifecycle/result.js';
import type { SandboxOptions } from '../options/types.js';
import { Pool } from '../pool/pool.js';
import type { PoolStats } from '../pool/types.js';
import { Containers } from './containers.js';

/** The pool of each tier, and the limits that go with them. A daemon's sandboxes all share one of these. */
export class Pools implements Record<Tier, Pool> {
  readonly isolate: Pool;
  readonly container: Pool;
  readonly containers: Containers;
  readonly queueLimit: number;
  /** In a daemon, the places beyond each limit that are kept for identities that have none. */
  readonly extra: number;
  readonly requireSeal: boolean;
  /** Each run that waits for approval holds a worker outside its pool, so their number is limited too. */
  readonly approvals: Cap;

  constructor(options: SandboxOptions, extra = 0) {
    // Runs mostly wait for tools, so even a small machine benefits from more workers than it has cores.
    const { isolates = Math.min(Math.max(4, availableParallelism()), 8), containers } = options.pool ?? {};
    const { queue = 10_000, approvals = 32 } = options.pool ?? {};
    this.containers = new Containers(options);
    this.queueLimit = queue;
    this.extra = extra;
    this.requireSeal = options.requireSeal ?? false;
    this.isolate = new Pool({ cap: () => isolates, queue, extra });
    this.container = new Pool({ cap: () => containers ?? this.containers.defaultPoolSize, queue, extra });
    const refusal = `${approvals} runs are already waiting for approval (pool.approvals). Try again later.`;
    this.approvals = new Cap(approvals, refusal);
  }

  stats(): { isolates: PoolStats; containers: PoolStats; queued: number } {
    const [isolates, containers] = [this.isolate.stats(), this.container.stats()];
    return { isolates, containers, queued: isolates.queued + containers.queued };
  }

  async close(): Promise<void> {
    await Promise.all([this.isolate.close(), this.container.close(), this.containers.close()]);
  }
}
