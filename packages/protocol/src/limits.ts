export const MIB = 1024 * 1024;

export interface Limits {
  /** Wall time, on the caller's clock. Default 30,000. */
  timeoutMs: number;
  /** CPU time. Default: as `timeoutMs`. */
  cpuMs: number;
  /** The isolate's heap and buffers. Default 128. */
  memoryMb: number;
  /** The program, and each module. Default 1 MiB. */
  sourceBytes: number;
  /** Each value, in or out, at its expanded size. Default 8 MiB. */
  payloadBytes: number;
  /** All logs; past it they are cut and the run goes on. Default 1 MiB. */
  logBytes: number;
  /** Tool calls and fetches. Default 10,000. */
  toolCalls: number;
  /** How long `approve` may take for one call. Default 10 minutes. */
  approvalMs: number;
  /** How long an unused context or set of handles lasts. Default 30 minutes. */
  idleMs: number;
}

export const DEFAULT_LIMITS: Readonly<Omit<Limits, 'cpuMs'>> = {
  timeoutMs: 30_000,
  memoryMb: 128,
  sourceBytes: MIB,
  payloadBytes: 8 * MIB,
  logBytes: MIB,
  toolCalls: 10_000,
  approvalMs: 10 * 60_000,
  idleMs: 30 * 60_000,
};

/** Levels of nesting in one value. */
export const MAX_DEPTH = 512;

/** Calls that one run has with its caller at once. Further ones wait in the guest. */
export const MAX_CALLS_IN_FLIGHT = 128;

/** The arguments of those calls add up to at most this many times `payloadBytes`, counted in characters. */
export const PAYLOADS_IN_FLIGHT = 2;

/** What a log entry counts against `logBytes` at least, so that empty ones cannot flood. */
export const MIN_LOG_ENTRY_BYTES = 16;

/** Characters kept of an error's message, and of its stack. */
export const MAX_ERROR_TEXT = 16_384;

/** Fits the largest honest header: an error whose every character is escaped. */
export const MAX_RUNNER_HEADER_BYTES = 256 * 1024;

/**
 * The memory of a whole runner: the guest's, plus an allowance for Node and for the copies of a value in transit.
 * This is the limit of a container's cgroup.
 */
export function runnerMemoryBytes({ memoryMb, payloadBytes }: Pick<Limits, 'memoryMb' | 'payloadBytes'>): number {
  const largeValues = Math.ceil((4 * Math.max(0, payloadBytes - DEFAULT_LIMITS.payloadBytes)) / MIB);
  return (memoryMb + 128 + largeValues) * MIB;
}

/** The bound on a runner's resident memory, which also counts the pages of Node's own binary. */
export function residentLimitBytes(limits: Pick<Limits, 'memoryMb' | 'payloadBytes'>): number {
  return runnerMemoryBytes(limits) + 64 * MIB;
}
