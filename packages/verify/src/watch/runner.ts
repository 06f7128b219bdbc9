import type { Lab } from '../lab.js';
import { cgroupFile, localRunner, readText, residentBytes } from './kernel.js';

export interface SeenRunner {
  pid: number;
  memoryBytes(): number;
}

export const UNSEEN =
  "the runner cannot be watched from here: that needs Linux, and an engine on the caller's own kernel";

/** The runner that is serving the lab's sandbox now. */
export async function findRunner(lab: Lab, tier: 'isolate' | 'container'): Promise<SeenRunner | undefined> {
  if (tier === 'isolate') {
    const pid = localRunner();
    return pid === undefined ? undefined : { pid, memoryBytes: () => residentBytes(pid) };
  }
  const { pid } = await lab.engine.newestContainer();
  if (pid === undefined) return undefined;
  const usage = cgroupFile(pid, 'memory.usage_in_bytes', 'memory.current');
  return { pid, memoryBytes: () => Number(readText(usage)) };
}
