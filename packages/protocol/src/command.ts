// The messages between the host and a command container. This file has only types and constants, so that the runner
// does not load zod. The schemas are in command-events.ts.

import type { TunnelMessage } from './tunnel.js';

export const WORKSPACE_ROOT = '/workspace';
/** This folder holds HOME and each compiler's output. */
export const SCRATCH_ROOT = '/tmp';
export const WRITABLE_MOUNTS: readonly string[] = [WORKSPACE_ROOT, SCRATCH_ROOT, '/dev/shm'];
export const HOME_DIRECTORY = `${SCRATCH_ROOT}/home`;
/** Where the runner's read-only volume appears in the caller's image. */
export const RUNNER_MOUNT = '/hardwall';
/** The environment variable that names the abstract Unix socket through which a command calls its tools. */
export const TOOLS_VARIABLE = 'HARDWALL_TOOLS';

/** Files, stdin and output are sent in chunks of at most this size, so that the runner's memory stays small. */
export const CHUNK_BYTES = 256 * 1024;
export const MAX_PATH_BYTES = 2048;
export const MAX_PATH_DEPTH = 128;
export const MAX_OUTPUT_FILES = 10_000;
/** The most files, folders and links that each writable mount holds. */
export const MAX_INODES = 200_000;
export const MAX_TOOL_MESSAGE_BYTES = 8 * 1024 * 1024;
/** Once a command has this many tool calls in flight, further calls wait until one is answered. */
export const MAX_TOOL_CALLS_IN_FLIGHT = 32;

/**
 * This is looser than Docker's grammar, but a match is safe in a request's URL and in a shell command that an error
 * message suggests.
 */
export const IMAGE_NAME = /^(?!.*\.\.)[A-Za-z0-9][\w.:/@-]{0,511}$/;

/** Linux's signals from 1 up, on both x86-64 and ARM64. The caller's system may number them otherwise, or lack them. */
export const LINUX_SIGNALS: readonly string[] =
  `SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1
  SIGSEGV SIGUSR2 SIGPIPE SIGALRM SIGTERM SIGSTKFLT SIGCHLD SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ
  SIGVTALRM SIGPROF SIGWINCH SIGIO SIGPWR SIGSYS`.split(/\s+/);

export type Area = 'workspace' | 'scratch';
export type OutputStream = 'stdout' | 'stderr';

/** The payload of `spawn`. `cwd` is relative to the workspace. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  tty?: TerminalSize | undefined;
}

export interface TerminalSize {
  columns: number;
  rows: number;
}

/**
 * One file that crosses under the name `transfer`. Each `chunk` carries the next bytes of an upload, or is answered with
 * those of a download, and with none at its end. `discard` ends a transfer, and drops an upload that had no `commit`.
 */
export type TransferRequest = { transfer: string } & (
  { type: 'upload' | 'download'; path: string; maxBytes: number } | { type: 'chunk' | 'commit' | 'discard' }
);

/** Paths are relative to the root of the area. Each request is answered by `done` or `failed`. */
export type FileRequest = { area?: Area } & (
  | TransferRequest
  | { type: 'write'; path: string; mode?: number | undefined; modifiedMs?: number | undefined; more: boolean }
  | { type: 'mkdir'; path: string; mode?: number | undefined; modifiedMs?: number | undefined }
  | { type: 'symlink'; path: string; target: string; modifiedMs?: number | undefined }
  | { type: 'remove'; path: string; recursive: boolean }
  | { type: 'stat' | 'list'; path: string }
  | { type: 'read'; path: string; maxBytes: number }
  // `baseline` records the matching files under a name, until `forget`. Given that name, `collect` skips unchanged ones.
  | { type: 'baseline'; baseline: string; globs: string[] }
  | { type: 'forget'; baseline: string }
  | { type: 'collect'; globs: string[]; maxBytes: number; baseline?: string | undefined }
  // `pack` stops every process until `pack-end`. Each `pack-next` gives a piece of the archive, and then nothing. With no
  // path, the archive is a snapshot's.
  | { type: 'pack'; path?: string | undefined }
  | { type: 'pack-next' | 'pack-end' }
  | { type: 'unpack'; more: boolean }
);

export type CommandRequest = { id: number } & (
  | FileRequest
  // With `channel`, the program gets one more pipe, whose bytes come back as `channel` events.
  | { type: 'spawn'; cpuMs: number; memoryBytes: number; tools: boolean; channel?: boolean }
  | ({ type: 'resize' } & TerminalSize)
  | { type: 'stdin' | 'stdin-end' | 'kill' }
  | { type: 'signal'; signal: string }
  // The program's CPU time is counted anew. Beyond `cpuMs` it is not killed, but `overspent` is sent with this number.
  | { type: 'budget'; budget: number; cpuMs: number }
  | { type: 'answer'; call: number }
  // `wipe` is answered by `done` only if nothing is left of earlier commands. The `done` of `load` holds a ProcessLoad.
  | { type: 'wipe' }
  | { type: 'load' }
  // A tunnel carries streams to and from the container's loopback. `tunnel-end` is answered by `done`.
  | { type: 'tunnel' | 'listen' | 'tunnel-end' }
  | { type: 'stream'; message: TunnelMessage }
);

/** What a container's commands are using at one moment. */
export interface ProcessLoad {
  /** Processes and threads, without the runner's. */
  tasks: number;
  /** How many sessions have a process that is running or ready to run. Each command starts a session. */
  active: number;
  /** The processes and threads of the session that started last. */
  newest: number;
}

export const FILE_TYPES = ['file', 'directory', 'symlink', 'other'] as const;

export interface FileInfo {
  name: string;
  type: (typeof FILE_TYPES)[number];
  size: number;
  /** The permission bits. */
  mode: number;
  modifiedMs: number;
}

/** The limits that the kernel's counters can show a command to have exceeded. */
export const BREACHES = ['memory', 'host-memory', 'pids', 'cpu'] as const;
export type ExceededLimit = (typeof BREACHES)[number];

export interface CommandExit {
  exitCode: number | null;
  signal: string | null;
  exceededLimit?: ExceededLimit | undefined;
  /** The error code, if the program could not be started. */
  launchError?: string | undefined;
  diskFull: boolean;
  /** Whether the runner saw that SIGSYS killed a process other than the first. */
  childKilledBySeccomp?: boolean | undefined;
  /** How many processes were still running when the first one ended. */
  leftRunning?: number | undefined;
  cpuMs: number;
  memoryBytes?: number | undefined;
}

export type CommandEvent =
  | { type: 'ready' }
  | ({ id: number } & (
      | { type: 'output'; stream: OutputStream }
      | { type: 'channel'; cpuMs: number; memoryBytes?: number | undefined }
      | { type: 'overspent'; budget: number }
      | { type: 'drained'; closed: boolean }
      | { type: 'done' }
      // It has no port if the runner could not listen.
      | { type: 'listening'; port?: number | undefined }
      | { type: 'stream'; message: TunnelMessage }
      | { type: 'call'; call: number }
      | ({ type: 'exit' } & CommandExit)
      | { type: 'file'; path: string; more: boolean }
      | { type: 'failed'; code: string }
    ));
