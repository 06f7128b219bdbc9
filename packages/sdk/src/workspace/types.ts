import type { FileInfo, TerminalSize } from '@hardwall/protocol/command';
import type { CompileLimits, ExecLimits, ExecRequest, ExecResult, FileContent } from '../exec/types.js';
import type { ForwardedPort } from '../network/types.js';
import type { Optional } from '../options/callbacks.js';

export type { FileInfo, TerminalSize };

export interface WorkspaceOptions extends Pick<
  ExecRequest,
  'image' | 'language' | 'seccomp' | 'env' | 'files' | 'network' | 'signal' | 'tools' | 'approve' | 'onEvent'
> {
  /** A snapshot's id. The workspace starts with its files, and its image and limits are the defaults. */
  from?: string | undefined;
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

export interface SpawnOptions {
  /** Gives it a terminal, of 80 columns and 24 rows unless you say. All its output is then in `stdout`. */
  tty?: boolean | TerminalSize | undefined;
  /** It has no time limits, and runs until it exits, is killed, or its workspace ends. */
  service?: boolean | undefined;
}

export interface SpawnedCommand {
  /** Close it to end the command's input. A write fails once the command has stopped reading. */
  stdin: WritableStream<Uint8Array>;
  /** It need not be read: unread output is buffered, up to `transferBytes`. */
  stdout: ReadableStream<Uint8Array>;
  stderr: ReadableStream<Uint8Array>;
  result: Promise<ExecResult>;
  /** Changes the size of its terminal. */
  resize(size: TerminalSize): Promise<void>;
  /** Sends a signal, such as `'SIGINT'`, to its process group. The command may go on, so await `result` for its end. */
  kill(signal: string | undefined): Promise<void>;
  /** Resolves when the command and all that it started are gone. Its status is then `cancelled`. */
  kill(): Promise<void>;
}

export interface CopyInOptions {
  /** A folder of the workspace. Default: the workspace itself. */
  to?: string | undefined;
  /** Names, at any depth, or paths relative to the folder. */
  exclude?: readonly string[] | undefined;
}

export type CopyOutOptions = Pick<CopyInOptions, 'exclude'>;

export interface CopyInResult {
  files: number;
  bytes: number;
  /** Links that lead out of the folder, and special files. */
  skipped: string[];
}

export interface Snapshot {
  id: string;
  /** Its size in the store. */
  bytes: number;
  createdAt: Date;
  /** It is empty if the snapshot's description is damaged, or was written by a newer release. */
  image: string;
  limits: NonNullable<WorkspaceOptions['limits']>;
}

export interface Snapshots {
  /** Newest first. */
  list(): Promise<Snapshot[]>;
  /** Gives false if there was no such snapshot. */
  delete(id: string): Promise<boolean>;
}

/** A container whose files last between commands. A path is relative to `root`, or absolute and inside it. */
export interface Workspace extends AsyncDisposable {
  /** For `sandbox.workspace({ id })`. It cannot be guessed. */
  readonly id: string;
  readonly root: string;
  exec(request: WorkspaceRequest): Promise<ExecResult>;
  /** Starts a command, and gives its streams while it runs. */
  spawn(request: Omit<WorkspaceRequest, 'stdin'> & SpawnOptions): Promise<SpawnedCommand>;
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
  /** Copies a folder's contents into a local folder, without setuid bits or links that lead out. They are untrusted. */
  copyOut(path: string, folder: string, options?: CopyOutOptions): Promise<CopyInResult>;
  /** Saves the files of `root` and HOME in the store, for `sandbox.workspace({ from: id })`. */
  snapshot(): Promise<Snapshot>;
  /** Opens a second workspace with the same options and a copy of the files. No process is copied. */
  fork(): Promise<Workspace>;
  /** Listens on a free port of your loopback, and carries each connection to this port inside. */
  forward(port: number): Promise<ForwardedPort>;
  /** Cancels its commands, and resolves when its container is gone. */
  close(): Promise<void>;
}

export type FileMethods = Pick<Workspace, 'readFile' | 'writeFile' | 'list' | 'stat' | 'mkdir' | 'symlink' | 'remove'>;
