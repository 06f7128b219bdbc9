import { DEFAULT_LIMITS, type Limits } from '@hardwall/protocol';
import { resolveCommandLimits } from '../exec/job.js';
import type { Executor, OpenContext, WorkspacePurpose } from '../executor.js';
import { Cap } from '../lifecycle/cap.js';
import type { Tier } from '../lifecycle/result.js';
import { LocalExecutor } from '../local.js';
import { resolveLimits } from '../options/merge.js';
import type { SandboxOptions } from '../options/types.js';
import { resolveCellLimits } from '../python/job.js';
import type { Execution } from '../sessions/execution.js';
import type { Session } from '../sessions/session.js';
import type { SnapshotStore } from '../store/types.js';
import { runnerKind } from '../tiers/kinds.js';
import { Pools } from '../tiers/pools.js';
import type { SandboxStats } from '../types.js';
import { defaultWorkspaceLimits, type LocalWorkspace } from '../workspace/open.js';
import type { WorkspaceOptions } from '../workspace/types.js';

/** The limits that a request would run under, with every default filled in. A daemon's policy is applied to these. */
export const effectiveLimits = {
  run: resolveLimits,
  command: resolveCommandLimits,
  cell: resolveCellLimits,
  workspace: (given: WorkspaceOptions['limits'], purpose?: WorkspacePurpose): object => ({
    idleMs: DEFAULT_LIMITS.idleMs,
    ...resolveCommandLimits({ limits: { ...defaultWorkspaceLimits(purpose), ...given } }).run,
  }),
};

/** All that a daemon may do for one identity. Each `find` throws if there is no such thing, except `findSession`. */
export interface IdentityExecutor extends Executor {
  findContext(id: string): OpenContext;
  findExecution(id: string): Execution;
  findWorkspace(id: string): LocalWorkspace;
  findSession(id: string): Pick<Session, 'onEnd' | 'close'> | undefined;
  hasSessions(): boolean;
  waitForKilledWorkers(): Promise<void>;
}

/** One set of pools, shared by a sandbox for each of a daemon's identities. */
export class SandboxGroup {
  readonly #pools: Pools;
  readonly #sessionCap: Cap;

  constructor(options: SandboxOptions, maxSessions: number, extraWorkers: number) {
    const refusal = `this daemon holds ${maxSessions} contexts, sets of handles and workspaces (policy.sessions). Close one, or try again later.`;
    this.#pools = new Pools(options, extraWorkers);
    this.#sessionCap = new Cap(maxSessions, refusal);
  }

  executorFor(identity: string, options: SandboxOptions, snapshots: SnapshotStore): IdentityExecutor {
    const executor = new LocalExecutor(options, {
      identity,
      pools: this.#pools,
      sessionCap: this.#sessionCap,
      snapshots,
    });
    const { sessions, workers } = executor;
    return Object.assign(executor, {
      findContext: (id: string) => sessions.get<OpenContext>('context', id),
      findExecution: (id: string) => sessions.get<Execution>('execution', id),
      findSession: (id: string) => sessions.find(id),
      hasSessions: () => Object.values(sessions.stats()).some((count) => count > 0),
      waitForKilledWorkers: () => workers.waitForKilledWorkers(),
    });
  }

  /** Rejects unless the container backend answers now. */
  async pingBackend(): Promise<void> {
    await (await this.#pools.containers.backend()).ping();
  }

  /** Rejects unless a worker of this tier can boot. */
  async bootWorker(tier: Tier, limits: Limits): Promise<void> {
    (await this.#pools[tier].acquire(runnerKind(this.#pools, tier, limits))).release(true);
  }

  stats(): Omit<SandboxStats, 'sessions' | 'workspaces'> {
    return this.#pools.stats();
  }

  close(): Promise<void> {
    return this.#pools.close();
  }
}
