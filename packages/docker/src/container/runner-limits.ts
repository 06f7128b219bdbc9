import type { ContainerSpec } from './settings.js';

const USUAL = 64;
/** gVisor's own threads and files count against the container's limits. */
const MOST = 256;
/** Node's own threads, with room to spare. */
const NODE_THREADS = 32;

/** The limits of a container that runs isolates, but for its memory. */
export function runnerLimits(cores: number, sandboxedRuntime: boolean): Omit<ContainerSpec['limits'], 'memoryBytes'> {
  if (sandboxedRuntime) return { cpus: 1, pids: MOST, openFiles: MOST };
  // isolated-vm gives each new isolate a new thread, until it has one more than the machine has cores.
  return { cpus: 1, pids: Math.min(Math.max(USUAL, cores + NODE_THREADS), MOST), openFiles: USUAL };
}
