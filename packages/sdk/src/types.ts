import type { DurableResult, DurableRunOptions, ResumeOptions, Runs } from './durable/types.js';
import type { ExecRequest, ExecResult, WarmTarget } from './exec/types.js';
import type { Handles, OutputFiles, RunId, RunResult, Tier } from './lifecycle/result.js';
import type { ContextOptions, ContextRunOptions, RunOptions } from './options/types.js';
import type { PoolStats } from './pool/types.js';
import type { CellResult, PythonContext, PythonOptions } from './python/types.js';
import type { Snapshots, Workspace, WorkspaceOptions } from './workspace/types.js';

/** The languages of an isolate, which tells them apart by itself. */
type ScriptLanguage = 'javascript' | 'typescript';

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
  run<T = unknown>(code: string, options: RunOptions<T> & { durable: false }): Promise<RunResult<T> & RunId>;
  /** Runs one Python cell, in a container of its own. */
  run<T = unknown>(code: string, options: PythonOptions<T>): Promise<CellResult<T>>;
  /** Runs a program whose course is journalled in the store, so that it can pause and be resumed. */
  run<T = unknown>(code: string, options: DurableRunOptions<T>): Promise<DurableResult<T>>;
  /** Runs a program in a fresh isolate. If the program fails, that is a result. Other failures reject. */
  run<T = unknown>(
    code: string,
    options: RunOptions<T> & { retainHandles: true },
  ): Promise<RunResult<T> & RunId & Handles>;
  run<T = unknown>(
    code: string,
    options: RunOptions<T> & { outputs: readonly string[] },
  ): Promise<RunResult<T> & RunId & OutputFiles>;
  run<T = unknown>(
    code: string,
    options?: RunOptions<T> & { durable?: false | undefined; language?: ScriptLanguage | undefined },
  ): Promise<RunResult<T> & RunId>;
  /** Takes a durable run as far as it can go. A run that has ended gives its stored result. */
  resume<T = unknown>(runId: string, options?: ResumeOptions<T>): Promise<DurableResult<T>>;
  readonly runs: Runs;
  /** Runs a command, or a program in a preset's language, in a container of its own. */
  exec(request: ExecRequest): Promise<ExecResult & RunId>;
  /** Opens a container whose files last between commands or, given an `id`, finds an open one. */
  workspace(options?: WorkspaceOptions | { id: string }): Promise<Workspace>;
  readonly snapshots: Snapshots;
  context(options: ContextOptions & { language: ScriptLanguage }): Promise<Context>;
  /** Opens a Python interpreter, in a container whose variables and files last between cells. */
  context(options: PythonOptions & Pick<WorkspaceOptions, 'from'>): Promise<PythonContext>;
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

/** An isolate whose variables and functions last between runs. */
export interface Context extends AsyncDisposable {
  /** Runs take turns, in the order that they were made. */
  run<T = unknown>(code: string, options?: ContextRunOptions<T>): Promise<RunResult<T> & RunId>;
  close(): Promise<void>;
}
