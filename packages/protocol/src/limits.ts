export const MIB = 1024 * 1024;

export interface Limits {
  /** The wall-clock time of a run, measured in the caller's process. The default is 30,000. */
  timeoutMs: number;
  /** The CPU time of a run. The default is the value of `timeoutMs`. */
  cpuMs: number;
  /** The memory of the isolate's heap and buffers. The default is 128. */
  memoryMb: number;
  /** The size of the program, and of each module. The default is 1 MiB. */
  sourceBytes: number;
  /** The expanded size of each value that enters or leaves the sandbox. The default is 8 MiB. */
  payloadBytes: number;
  /** The total size of a run's logs. Beyond it, logs are truncated and the run continues. The default is 1 MiB. */
  logBytes: number;
  /** The number of tool calls and fetches in a run. The default is 10,000. */
  toolCalls: number;
  /** How long `approve` may take for one call. The default is 10 minutes. */
  approvalMs: number;
  /** How long an unused context or set of handles is kept. The default is 30 minutes. */
  idleMs: number;
  /** How long a call may wait to begin, as `usage.queueMs` counts it. By default there is no limit. */
  queueMs?: number | undefined;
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

/** The most levels of nesting that one value may have. */
export const MAX_DEPTH = 512;

/** The most calls that one run may have in flight. Further calls wait inside the isolate. */
export const MAX_CALLS_IN_FLIGHT = 128;

/** The arguments of the calls in flight add up to at most this many times `payloadBytes`, counted in characters. */
export const PAYLOADS_IN_FLIGHT = 2;

/** The most events that one entry into an isolate delivers. */
export const EVENTS_PER_TURN = 256;

/** The least that a log entry counts against `logBytes`, so that a flood of empty entries is limited too. */
export const MIN_LOG_ENTRY_BYTES = 16;

/** The most characters that are kept of an error's message, and of its stack. */
export const MAX_ERROR_TEXT = 16_384;

/** The most characters of an error's name, and of its code. */
export const MAX_ERROR_NAME = 256;

/** The most causes that are kept of one error, and the most characters of each one's message. */
export const MAX_CAUSES = 6;
export const MAX_CAUSE_TEXT = 1024;

/** This fits the largest valid header, which is an error whose every character needs a JSON escape. */
export const MAX_RUNNER_HEADER_BYTES = 256 * 1024;

/**
 * Returns the memory limit of a whole runner, which is also the limit of a container's cgroup. It is the guest's
 * memory, plus an allowance for Node and for the copies of a value in transit.
 */
export function runnerMemoryBytes({ memoryMb, payloadBytes }: Pick<Limits, 'memoryMb' | 'payloadBytes'>): number {
  const largeValues = Math.ceil((4 * Math.max(0, payloadBytes - DEFAULT_LIMITS.payloadBytes)) / MIB);
  return (memoryMb + 128 + largeValues) * MIB;
}

/** Returns the limit on a runner's resident memory. It is higher because it includes the pages of Node's own binary. */
export function residentLimitBytes(limits: Pick<Limits, 'memoryMb' | 'payloadBytes'>): number {
  return runnerMemoryBytes(limits) + 64 * MIB;
}
