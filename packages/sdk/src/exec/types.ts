import type { CallRecord, RunError } from '@hardwall/protocol/records';
import type { OnEvent } from '../lifecycle/events.js';
import type { Approve, Check, Optional } from '../options/callbacks.js';
import type { FailureStatus } from '../lifecycle/result.js';
import type { NetworkOptions } from '../network/types.js';
import type { Tools } from '../tools/tool.js';

/** The defaults are `exec`'s; a workspace's are larger. */
export interface ExecLimits {
  /** Wall time. Default 30,000. */
  timeoutMs: number;
  /** CPU time of all its processes. Default: `timeoutMs` for each of `cpus`. */
  cpuMs: number;
  /** CPU share. Default 1. */
  cpus: number;
  /** Memory, files included. Default 512. */
  memoryMb: number;
  /** Processes and threads. Default 128. */
  pids: number;
  /** Each of /workspace, /tmp and /dev/shm. Default 256. */
  diskMb: number;
  /** What is kept of each stream: its head and its tail. Default 1 MiB. */
  outputBytes: number;
  /** The total that may go in, and the total that may come out. Default 64 MiB. */
  transferBytes: number;
  /** Default 10,000. */
  toolCalls: number;
  /** How long `approve` may take for one call. Default 10 minutes. */
  approvalMs: number;
  /** How long it may wait for a container, or for its turn in a workspace. By default there is no limit. */
  queueMs?: number | undefined;
}

export type CompileLimits = Pick<ExecLimits, 'timeoutMs' | 'cpuMs' | 'memoryMb' | 'pids'>;
export type Phase = 'compile' | 'run';
export type FileContent = string | Uint8Array;
export type InputFiles = Record<string, FileContent | { content: FileContent; mode?: number | undefined }>;

/** A piece of a command's output. It may end in the middle of a character. */
export interface OutputChunk {
  stream: 'stdout' | 'stderr';
  bytes: Uint8Array;
  phase: Phase;
}

export interface ExecOutput {
  stdout: string;
  stderr: string;
  /** What `outputs` matched, by path relative to the workspace. */
  files: Record<string, Uint8Array>;
}

export type ExecDefaults = Optional<{
  image: string;
  /** These override the image's own variables. */
  env: Record<string, string>;
  limits: Optional<ExecLimits>;
  compileLimits: Optional<CompileLimits>;
  /** With `false`, a program buffers its output as it normally would, which is faster. Default true. */
  unbuffered: boolean;
  /** A profile in Docker's form, or its JSON text, in place of seccomp/program-v1.json. */
  seccomp: object | string;
  /** Python imports them from `hardwall`; other programs run `hardwall-tool`. */
  tools: Tools;
  approve: Approve;
  /** Gets the command's start, calls and end, as well as the sandbox's own listener. */
  onEvent: OnEvent;
}>;

/** Give `command`, or `language` and `code`. */
export type ExecRequest = ExecDefaults &
  Optional<{
    /** Looked for on the image's PATH. No shell reads it, or `args`. */
    command: string;
    args: readonly string[];
    /** A preset, such as `python`. With `command`, it only chooses the image. */
    language: string;
    code: string;
    /** Further arguments for the preset's compiler, such as `-DN=3` or `-lz`. */
    compileArgs: readonly string[];
    /** A folder of the workspace. */
    cwd: string;
    stdin: FileContent;
    files: InputFiles;
    /** Globs of the files to bring out. */
    outputs: readonly string[];
    /** Leaves out of `outputs` the files that were not written while the command ran. */
    onlyChanged: boolean;
    /** Runs on the host, after exit 0. */
    check: Check<unknown, ExecOutput>;
    signal: AbortSignal;
    onOutput: (chunk: OutputChunk) => void;
    /** Commands with the same key may use one container in turn, each from a clean state. */
    tenant: string;
    /** The origins that it may reach, and the secrets that it may use there without seeing them. Default: none. */
    network: NetworkOptions;
  }>;

export type WarmTarget = Pick<ExecRequest, 'image' | 'language' | 'limits' | 'compileLimits' | 'seccomp'>;

/** Later releases may add statuses. */
export type ExecStatus = 'ok' | FailureStatus | 'too-many-processes';

export interface ExecReport extends ExecOutput {
  /** Null when a signal ended it, or it never ran. */
  exitCode: number | null;
  signal: string | null;
  stdoutTruncated: boolean;
  stderrTruncated: boolean;
  calls: CallRecord[];
  /** This covers the run, not the compiler. `memoryBytes` is the command's own peak. */
  usage: { wallMs: number; queueMs: number; cpuMs?: number; memoryBytes?: number };
  /** With `compile`, the exit and the streams are the compiler's. */
  phase: Phase;
  /** Present if the command exited while processes that it had started were running. It is how many were killed. */
  backgroundKilled?: number;
  /** Present with `backgroundKilled`. It says what happened and what to do. */
  warning?: string;
  /** Names the command in its events. Every result from a sandbox has it. */
  runId?: string;
}

export type ExecResult = ExecReport &
  ({ status: 'ok'; error?: undefined } | { status: Exclude<ExecStatus, 'ok'>; error: RunError });
