import { Commands } from './exec/commands.js';
import type { ExecRequest, ExecResult, WarmTarget } from './exec/types.js';
import type { Executor, FunctionPath, OpenContext, WorkspacePurpose } from './executor.js';
import type { Cap } from './lifecycle/cap.js';
import type { RunResult, Tier } from './lifecycle/result.js';
import { Scope } from './lifecycle/scope.js';
import { resolveLimits } from './options/merge.js';
import type { SandboxOptions } from './options/types.js';
import type { CellRequest } from './python/job.js';
import { runCellAlone } from './python/places.js';
import type { CellResult } from './python/types.js';
import { runFresh } from './run/fresh.js';
import { makeJob, type JobOptions } from './run/job.js';
import { placeByOptions } from './run/route.js';
import { Run } from './run/run.js';
import { openContext } from './sessions/context.js';
import { runWithHandles, type Execution } from './sessions/execution.js';
import { SessionRegistry } from './sessions/registry.js';
import type { SandboxState } from './state.js';
import { openStore } from './store/open.js';
import type { SnapshotStore } from './store/types.js';
import { runnerKind } from './tiers/kinds.js';
import { Pools } from './tiers/pools.js';
import { requireNode } from './tiers/preflight.js';
import { Workers } from './tiers/workers.js';
import type { SandboxStats } from './types.js';
import { openWorkspace, type LocalWorkspace } from './workspace/open.js';
import { StoredSnapshots } from './workspace/snapshots.js';
import type { WorkspaceOptions } from './workspace/types.js';

/** What a daemon gives the executor of each identity. */
export interface SharedResources {
  identity: string;
  pools: Pools;
  /** Counts the sessions of all identities together. */
  sessionCap: Cap;
  snapshots: SnapshotStore;
}

/** Runs work on this machine's pools. */
export class LocalExecutor implements Executor, SandboxState {
  readonly options: SandboxOptions;
  readonly scope: Scope;
  readonly workers: Workers;
  readonly sessions: SessionRegistry;
  readonly commands: Commands;
  readonly store: ReturnType<typeof openStore>;
  readonly snapshots: StoredSnapshots;
  readonly trustsStore = true;
  #closing: Promise<void> | undefined;

  constructor(options: SandboxOptions, shared?: SharedResources) {
    const pools = shared?.pools ?? new Pools(options);
    this.options = options;
    this.scope = new Scope(pools.approvals.share(pools.extra), shared?.identity);
    this.workers = new Workers(pools, shared?.identity);
    this.sessions = new SessionRegistry(this.scope, options.pool, shared ? [shared.sessionCap] : []);
    this.commands = new Commands(this);
    this.store = openStore(options.store);
    this.snapshots = new StoredSnapshots(shared?.snapshots ?? this.store.snapshots, shared?.identity ?? '');
    // Shared pools are closed by their daemon.
    if (shared) this.#closing = Promise.resolve();
  }

  run(code: string, options: JobOptions): Promise<RunResult> {
    // On an old Node, a missing built-in would otherwise fail before a worker's start could say what is wrong.
    requireNode();
    const job = makeJob(code, options);
    if (options.retainHandles) return runWithHandles(this, job);
    const run = new Run(this, job);
    return run.result(() => runFresh(run));
  }

  invoke(executionId: string, path: FunctionPath, args: unknown[]): Promise<RunResult> {
    return this.sessions.get<Execution>('execution', executionId).invoke(path, args);
  }

  exec(request: ExecRequest): Promise<ExecResult> {
    return this.commands.create(request).result();
  }

  cell(code: string, request: CellRequest): Promise<CellResult> {
    return runCellAlone(this.scope, this.commands, code, request);
  }

  openContext(options: JobOptions): Promise<OpenContext> {
    return openContext(this, options);
  }

  openWorkspace(options: WorkspaceOptions, purpose?: WorkspacePurpose): Promise<LocalWorkspace> {
    return openWorkspace(this, this.commands, options, purpose);
  }

  findWorkspace(id: string): LocalWorkspace {
    return this.sessions.get('workspace', id);
  }

  warm(target: Tier | WarmTarget | undefined): Promise<void> {
    if (typeof target === 'object') return this.commands.warm(target);
    const { options } = this;
    const { pools } = this.workers;
    const limits = resolveLimits(options.limits);
    const tier = target ?? placeByOptions({ options, limits }, options).tier;
    return pools[tier].warm(runnerKind(pools, tier, limits));
  }

  async stats(): Promise<SandboxStats> {
    return { ...this.workers.pools.stats(), ...this.sessions.stats() };
  }

  close(): Promise<void> {
    // The pools close first, so that interrupting a run does not free its worker for a queued one.
    this.#closing ??= this.workers.pools.close().then(() => this.store.close());
    this.scope.close();
    return this.#closing;
  }
}
