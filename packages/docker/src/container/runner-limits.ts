import type { ContainerSpec } from './settings.js';

const DEFAULT_LIMIT = 64;
/** The highest limit. gVisor always gets it, because its own threads and files count against the container's. */
const MAX_LIMIT = 256;
/** The number of threads to allow for Node itself, with some to spare. */
const NODE_THREADS = 32;

/** Returns the CPU, process and open-file limits of a container that runs isolates. */
export function runnerLimits(cores: number, sandboxedRuntime: boolean): Omit<ContainerSpec['limits'], 'memoryBytes'> {
  if (sandboxedRuntime) return { cpus: 1, pids: MAX_LIMIT, openFiles: MAX_LIMIT };
  // isolated-vm starts a thread for each new isolate, up to one more than the machine has cores.
  return {
    cpus: 1,
    pids: Math.min(Math.max(DEFAULT_LIMIT, cores + NODE_THREADS), MAX_LIMIT),
    openFiles: DEFAULT_LIMIT,
  };
}
