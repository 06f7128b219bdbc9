import type { Readable, Writable } from 'node:stream';
import { DEFAULT_LIMITS } from './limits.js';

/** What Node needs, after its own path and before the runner's script, on either tier. */
export const RUNNER_NODE_FLAGS: readonly string[] = ['--no-node-snapshot', '--disable-sigusr1'];

export interface RunnerSettings {
  /** The size of the isolate that it makes ahead of its first run. */
  memoryMb: number;
  /** Programs of its own that it runs before it says that it is ready. */
  rehearsals: number;
}

export function runnerArguments({ memoryMb, rehearsals }: RunnerSettings): string[] {
  return [String(memoryMb), String(rehearsals)];
}

export function runnerSettings([memoryMb, rehearsals]: string[]): RunnerSettings {
  return { memoryMb: Number(memoryMb ?? DEFAULT_LIMITS.memoryMb), rehearsals: Number(rehearsals ?? 1) };
}

/** V8 writes one of these to stderr before it aborts a process for want of memory. */
export const OUT_OF_MEMORY_MARKER = /is_heap_oom = 1|out of memory|Fatal JavaScript invalid size error/i;

export interface RunnerEnd {
  /** `killed` only when our own `kill()` came first. */
  cause: 'killed' | 'out-of-memory' | 'policy-violation' | 'crashed';
  /** The exit code or signal and the tail of stderr, for a person to read. */
  detail: string;
}

/** A runner in one of its two homes: a child process or a container. */
export interface RunnerProcess {
  /** The runner's stdin. It never emits an unhandled `error`. */
  readonly input: Writable;
  /** The runner's stdout, with backpressure. It never emits an unhandled `error`. */
  readonly output: Readable;
  /** Resolves, and never rejects, once `output` has delivered its last byte and the process or container is gone. */
  readonly ended: Promise<RunnerEnd>;
  /** SIGKILL. Safe to repeat. */
  kill(): void;
  /** Whether this runner holds the caller's process open. It does at first. */
  keepAlive(held: boolean): void;
  /** Present where the host can see it cheaply. */
  residentBytes?(): number | undefined;
}
