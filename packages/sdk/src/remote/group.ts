import { DEFAULT_LIMITS, type Limits } from '@hardwall/protocol';
import { resolveCommandLimits } from '../exec/job.js';
import { Cap } from '../lifecycle/cap.js';
import type { Tier } from '../lifecycle/result.js';
import { LocalExecutor } from '../local.js';
import { resolveLimits } from '../options/merge.js';
import type { SandboxOptions } from '../options/types.js';
import { runnerKind } from '../tiers/kinds.js';
import { Pools } from '../tiers/pools.js';
import type { SandboxStats } from '../types.js';
import { WORKSPACE_LIMITS } from '../workspace/open.js';
import type { WorkspaceOptions } from '../workspace/types.js';

/** The limits that a request would run under, with every default filled in. A daemon's policy is applied to these. */
export const effectiveLimits = {
  run: resolveLimits,
  command: resolveCommandLimits,
  workspace: (given: WorkspaceOptions['limits']): object => ({
    idleMs: DEFAULT_LIMITS.idleMs,
    ...resolveCommandLimits({ limits: { ...WORKSPACE_LIMITS, ...given } }).run,
  }),
};

/** One set of pools, shared by a sandbox for each of a daemon's identities. */
export class SandboxGroup {
  readonly #pools: Pools;
  readonly #sessionCap: Cap;

  constructor(options: SandboxOptions, maxSessions: number) {
    const refusal = `this daemon holds ${maxSessions} contexts, sets of handles and workspaces (policy.sessions). Close one, or try again later.`;
    this.#pools = new Pools(options);
    this.#sessionCap = new Cap(maxSessions, refusal);
  }

  executorFor(identity: string, options: SandboxOptions): LocalExecutor {
    return new LocalExecutor(options, { identity, pools: this.#pools, sessionCap: this.#sessionCap });
  }

  /** Rejects unless the container backend answers now. */
  async pingBackend(): Promise<void> {
    await (await this.#pools.containers.backend()).ping();
  }

  /** Rejects unless a worker of this tier can boot. */
  async bootWorker(tier: Tier, limits: Limits): Promise<void> {
    (await this.#pools[tier].acquire(runnerKind(this.#pools.containers, tier, limits))).release(true);
  }

  stats(): Omit<SandboxStats, 'sessions' | 'workspaces'> {
    return this.#pools.stats();
  }

  close(): Promise<void> {
    return this.#pools.close();
  }
}
