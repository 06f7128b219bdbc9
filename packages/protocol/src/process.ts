import type { Readable, Writable } from 'node:stream';
import { DEFAULT_LIMITS } from './limits.js';

/** Every kind of runner has these flags. Without `--disable-sigusr1`, a signal would open Node's debugger. */
export const HARDENING_FLAGS: readonly string[] = ['--disable-sigusr1'];

/**
 * The flags that Node needs in order to run the runner, on either tier. They go before the script's path. Without a
 * limit, parsing makes the runner's young generation grow to 128 MiB, which is all of its allowance of memory.
 */
export const RUNNER_NODE_FLAGS: readonly string[] = [
  '--no-node-snapshot',
  ...HARDENING_FLAGS,
  '--max-semi-space-size=4',
];

export interface RunnerSettings {
  /** The memory limit of the isolate that the runner creates ahead of its first run. */
  memoryMb: number;
  /** How many warm-up programs the runner runs before it reports that it is ready. */
  warmUpRuns: number;
  /** Whether a runner that cannot seal itself must end. */
  requireSeal: boolean;
  /** Whether the runner may poll between quick calls. That needs a second core, which a container's quota lacks. */
  mayPoll?: boolean;
}

export function runnerArguments({ memoryMb, warmUpRuns, requireSeal, mayPoll }: RunnerSettings): string[] {
  return [String(memoryMb), String(warmUpRuns), ...(requireSeal ? ['sealed'] : []), ...(mayPoll ? ['poll'] : [])];
}

export function runnerSettings([memoryMb, warmUpRuns, ...switches]: string[]): RunnerSettings {
  return {
    memoryMb: Number(memoryMb ?? DEFAULT_LIMITS.memoryMb),
    warmUpRuns: Number(warmUpRuns ?? 1),
    requireSeal: switches.includes('sealed'),
    mayPoll: switches.includes('poll'),
  };
}

/** A runner that must seal itself and cannot writes this to stderr, with the reason on the same line. */
export const UNSEALED = 'The runner could not be sealed: ';

/** V8 writes one of these to stderr before it aborts a process that has run out of memory. */
export const OUT_OF_MEMORY_MARKER = /is_heap_oom = 1|out of memory|Fatal JavaScript invalid size error/i;

export interface RunnerEnd {
  /** The cause is `killed` only if `kill()` was called before the runner ended for any other reason. */
  cause: 'killed' | 'out-of-memory' | 'policy-violation' | 'crashed';
  /** The exit code or signal and the tail of stderr, for a person to read. */
  detail: string;
  /** What to do about a runner that ended before it was ready, if the backend knows better than the usual advice. */
  advice?: string;
}

/** A started runner, in either a child process or a container. */
export interface RunnerProcess {
  /** The runner's stdin. It never emits an unhandled `error`. */
  readonly input: Writable;
  /** The runner's stdout, with backpressure. It never emits an unhandled `error`. */
  readonly output: Readable;
  /** Resolves, and never rejects, once `output` has delivered its last byte and the process or container is gone. */
  readonly ended: Promise<RunnerEnd>;
  /** How long `ended` may rightly take after `output` has closed, where that is more than a few seconds. */
  readonly endMs?: number;
  /** Sends SIGKILL. It is safe to call more than once. */
  kill(): void;
  /** Sets whether this runner keeps the caller's process from exiting. A new runner does. */
  keepAlive(held: boolean): void;
  /** Returns the runner's resident memory. The method exists only where the host can measure that cheaply. */
  residentBytes?(): number | undefined;
}

/** Drops the C++ frames that Node prints when it aborts. They would push the cause out of the tail of stderr. */
export const withoutNativeFrames = (stderr: string): string =>
  stderr.replace(/^( {0,2}\d{1,3}: 0x[0-9a-f]+ .*|-+ Native stack trace -+)\n+/gm, '');
