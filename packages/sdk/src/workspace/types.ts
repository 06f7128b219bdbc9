import type { FileInfo } from '@hardwall/protocol/command';
import type { CompileLimits, ExecLimits, ExecRequest, ExecResult, FileContent } from '../exec/types.js';
import type { ForwardedPort } from '../network/types.js';
import type { Optional } from '../options/callbacks.js';

export type { FileInfo };

export interface WorkspaceOptions extends Pick<
  ExecRequest,
  'image' | 'language' | 'seccomp' | 'env' | 'files' | 'network' | 'signal'
> {
  /** `cpus`, `memoryMb`, `pids` and `diskMb` are shared by its commands. The rest are each command's defaults. */
  limits?: Optional<ExecLimits & { idleMs: number }> | undefined;
}

export interface WorkspaceRequest extends Omit<
  ExecRequest,
  'image' | 'seccomp' | 'tenant' | 'limits' | 'compileLimits'
> {
  limits?: Optional<Omit<ExecLimits, 'cpus' | 'memoryMb' | 'pids' | 'diskMb'>> | undefined;
  compileLimits?: Optional<Pick<CompileLimits, 'timeoutMs' | 'cpuMs'>> | undefined;
}

export interface SpawnedCommand {
  /** Close it to end the command's input. A write fails once the command has stopped reading. */
  stdin: WritableStream<Uint8Array>;
  /** It need not be read: unread output is buffered, up to `transferBytes`. */
  stdout: ReadableStream<Uint8Array>;
  stderr: ReadableStream<Uint8Array>;
  result: Promise<ExecResult>;
  /** Resolves when the command and all that it started are gone. Its status is then `cancelled`. */
  kill(): Promise<void>;
}

export interface CopyInOptions {
  /** A folder of the workspace. Default: the workspace itself. */
  to?: string | undefined;
  /** Names, at any depth, or paths relative to the folder. */
  exclude?: readonly string[] | undefined;
}

export interface CopyInResult {
  files: number;
  bytes: number;
  /** Links that lead out of the folder, and special files. */
  skipped: string[];
}

/** A container whose files last between commands. A path is relative to `root`, or absolute and inside it. */
export interface Workspace extends AsyncDisposable {
  /** For `sandbox.workspace({ id })`. It cannot be guessed. */
  readonly id: string;
  readonly root: string;
  exec(request: WorkspaceRequest): Promise<ExecResult>;
  /** Starts a command, and gives its streams while it runs. */
  spawn(request: Omit<WorkspaceRequest, 'stdin'>): Promise<SpawnedCommand>;
  readFile(path: string): Promise<Uint8Array>;
  /** Creates any missing folders. The file is replaced whole or not at all. */
  writeFile(
    path: string,
    content: FileContent,
    options?: Optional<{ mode: number; modifiedMs: number }>,
  ): Promise<void>;
  list(path?: string): Promise<FileInfo[]>;
  /** A link is described, not followed. */
  stat(path: string): Promise<FileInfo>;
  mkdir(path: string, options?: Optional<{ mode: number; modifiedMs: number }>): Promise<void>;
  symlink(target: string, path: string, options?: Optional<{ modifiedMs: number }>): Promise<void>;
  remove(path: string, options?: { recursive?: boolean | undefined }): Promise<void>;
  /** Copies in the contents of a local folder, with their modes, their times and the links that stay inside it. */
  copyIn(folder: string, options?: CopyInOptions): Promise<CopyInResult>;
  /** Listens on a free port of your loopback, and carries each connection to this port inside. */
  forward(port: number): Promise<ForwardedPort>;
  /** Cancels its commands, and resolves when its container is gone. */
  close(): Promise<void>;
}

export type FileMethods = Pick<Workspace, 'readFile' | 'writeFile' | 'list' | 'stat' | 'mkdir' | 'symlink' | 'remove'>;
