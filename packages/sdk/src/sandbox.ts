import { RESERVED_GLOBALS } from '@hardwall/protocol';
import { Core } from './core.js';
import { Commands } from './exec/commands.js';
import type { ExecRequest, ExecResult, WarmTarget } from './exec/types.js';
import { mergeOptions, resolveLimits } from './options/merge.js';
import { invalidOptions, parseOptions } from './options/parse.js';
import { runOptions, sandboxOptions } from './options/schemas.js';
import type { ContextOptions, RunOptions, SandboxOptions } from './options/types.js';
import type { PoolStats } from './pool/pool.js';
import { runFresh } from './run/fresh.js';
import { makeJob } from './run/job.js';
import type { Handles, RunResult, Tier } from './run/result.js';
import { placeByOptions } from './run/route.js';
import { Run } from './run/run.js';
import { openContext, type Context } from './sessions/context.js';
import { Executions } from './sessions/handles.js';
import { Sessions } from './sessions/session.js';
import { buildToolTable } from './tools/table.js';
import type { Workspace, WorkspaceOptions } from './workspace/types.js';
import { Workspaces } from './workspace/workspaces.js';

export interface SandboxStats {
  isolates: PoolStats;
  containers: PoolStats;
  /** Calls that wait for either pool. */
  queued: number;
  /** Open contexts and sets of handles. */
  sessions: number;
  workspaces: number;
}

export interface Sandbox extends AsyncDisposable {
  /** Runs a program in a fresh isolate. What the program did is a result; a rejection is a `HardwallError`. */
  run<T = unknown>(code: string, options: RunOptions<T> & { retainHandles: true }): Promise<RunResult<T> & Handles>;
  run<T = unknown>(code: string, options?: RunOptions<T>): Promise<RunResult<T>>;
  /** Runs a command, or a program in a preset's language, in a container of its own. */
  exec(request: ExecRequest): Promise<ExecResult>;
  /** Opens a container whose files last between commands or, given an `id`, finds an open one. */
  workspace(options?: WorkspaceOptions | { id: string }): Promise<Workspace>;
  /** Opens an isolate whose variables last between runs. */
  context(options?: ContextOptions): Promise<Context>;
  /** Calls a function that a run with `retainHandles` returned. `path` is such as `'counter.add'`. */
  invoke(executionId: string, path: string | readonly (string | number)[], args?: unknown[]): Promise<RunResult>;
  /** Resolves when a pool is full. The default is the pool that a run with no options would use. */
  warm(target?: Tier | WarmTarget): Promise<void>;
  stats(): Promise<SandboxStats>;
  /** Rejects the calls in progress, and resolves when every process and container is gone. */
  close(): Promise<void>;
}

/** Starts nothing until it is used. Any run option given here is the default for its runs. */
export function createSandbox(options?: SandboxOptions): Sandbox {
  return assemble(new Core(parseOptions(sandboxOptions, options))).sandbox;
}

/** @internal */
export function assemble(core: Core): { sandbox: Sandbox; executions: Executions } {
  // Now, so that a bad name is reported where it was written.
  buildToolTable(core.options.tools, RESERVED_GLOBALS);
  const { tiers } = core;
  const sessions = new Sessions(core);
  const executions = new Executions(core, sessions);
  const commands = new Commands(core);
  const workspaces = new Workspaces(core, commands);

  async function run(code: string, given?: RunOptions): Promise<RunResult> {
    core.requireOpen();
    const job = makeJob(code, mergeOptions(core.options, parseOptions(runOptions, given)));
    if (job.options.retainHandles) return executions.run(job);
    const fresh = new Run(core, job);
    return fresh.result(() => runFresh(fresh));
  }

  async function warm(target?: Tier | WarmTarget): Promise<void> {
    if (typeof target === 'object') return commands.warm(target);
    const limits = resolveLimits(core.options.limits);
    const tier = target ?? placeByOptions({ options: core.options, limits }, core.options).tier;
    if (tier !== 'isolate' && tier !== 'container')
      throw invalidOptions("warm() takes 'isolate', 'container' or { image, language, limits }.");
    await tiers.pools[tier].warm(tiers.kind(tier, limits));
  }

  async function stats(): Promise<SandboxStats> {
    const isolates = tiers.pools.isolate.stats();
    const containers = tiers.pools.container.stats();
    return {
      isolates,
      containers,
      queued: isolates.queued + containers.queued,
      sessions: sessions.size,
      workspaces: workspaces.size,
    };
  }

  const close = (): Promise<void> => core.close();
  const sandbox: Sandbox = {
    run: run as Sandbox['run'],
    exec: (request) => commands.exec(request),
    workspace: (given) => workspaces.open(given),
    context: (given) => openContext(core, sessions, given),
    invoke: (executionId, path, args) => executions.invoke(executionId, path, args),
    warm,
    stats,
    close,
    [Symbol.asyncDispose]: close,
  };
  return { sandbox, executions };
}
