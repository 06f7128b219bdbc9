import type { ExecRequest, ExecResult, WarmTarget } from './exec/types.js';
import type { RunResult, Tier } from './lifecycle/result.js';
import type { Dial, Networked } from './network/gateway.js';
import type { RunOptions } from './options/types.js';
import type { CellRequest } from './python/job.js';
import type { CellResult } from './python/types.js';
import type { JobOptions } from './run/job.js';
import type { RunStore } from './store/types.js';
import type { SandboxStats } from './types.js';
import type { Archive } from './workspace/archives.js';
import type { SnapshotSource } from './workspace/snapshots.js';
import type {
  FileMethods,
  Snapshot,
  SpawnOptions,
  TerminalSize,
  WorkspaceOptions,
  WorkspaceRequest,
} from './workspace/types.js';

/** An interpreter's workspace has a command's default sizes, so that both use the same warm containers. */
export type WorkspacePurpose = 'interpreter';

export type FunctionPath = string | readonly (string | number)[];

/**
 * What stands behind a public Sandbox: either this machine's pools or a connection to a daemon. Its options have
 * already been validated and merged with the sandbox's defaults, so it does neither again.
 */
export interface Executor {
  readonly scope: { requireOpen(): void };
  readonly store: RunStore;
  readonly snapshots: SnapshotSource;
  /** False if the store is a daemon's. */
  readonly trustsStore: boolean;
  run(code: string, options: JobOptions): Promise<RunResult>;
  invoke(executionId: string, path: FunctionPath, args: unknown[]): Promise<RunResult>;
  exec(request: Networked<ExecRequest>): Promise<ExecResult>;
  /** Runs one Python cell in a container of its own. */
  cell(code: string, request: CellRequest): Promise<CellResult>;
  openContext(options: RunOptions): Promise<OpenContext>;
  openWorkspace(options: Networked<WorkspaceOptions>, purpose?: WorkspacePurpose): Promise<OpenWorkspace>;
  findWorkspace(id: string): OpenWorkspace | Promise<OpenWorkspace>;
  warm(target: Tier | WarmTarget | undefined): Promise<void>;
  stats(): Promise<SandboxStats>;
  close(): Promise<void>;
}

export interface OpenContext {
  id: string;
  run(code: string, options: RunOptions): Promise<RunResult>;
  close(): Promise<void>;
}

export interface OpenWorkspace {
  id: string;
  /** The most that `copyIn` may send, and `copyOut` write. */
  copyBytes: number;
  files: FileMethods;
  exec(request: Networked<WorkspaceRequest>): Promise<ExecResult>;
  start(request: Networked<WorkspaceRequest> & SpawnOptions): Promise<StartedCommand>;
  cell(code: string, request: CellRequest): Promise<CellResult>;
  ports(): Promise<OpenPorts>;
  /** Gives a folder's files. Nothing happens until they are read. */
  pack(path: string): Archive;
  snapshot(): Promise<Snapshot>;
  fork(): Promise<OpenWorkspace>;
  /** Keeps the workspace from counting as idle while `work` runs. */
  use<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** A way to the ports of a workspace's loopback. */
export interface OpenPorts {
  dial: Dial;
  close(): void;
  /** Resolves after `close`, or when the workspace ends. */
  closed: Promise<void>;
}

/** A command whose stdin is written while it runs. */
export interface StartedCommand {
  result: Promise<ExecResult>;
  /** Gives false once the command has stopped reading. With no bytes, it ends the input. */
  write(bytes?: Uint8Array): Promise<boolean>;
  /** Sends a signal or resizes the terminal, once the program is running. It does nothing after its end. */
  steer(action: { signal: string } | TerminalSize): Promise<void>;
}
