import type { Harness } from '../harness.js';
import { cgroupFile, localRunner, readText, residentBytes } from './kernel.js';

export interface RunnerHandle {
  pid: number;
  memoryBytes(): number;
}

export const RUNNER_NOT_VISIBLE =
  "the runner cannot be watched from here: that needs Linux, and an engine on the caller's own kernel";

/** Finds the process of the runner that currently serves the harness's sandbox. */
export async function findRunner(harness: Harness, tier: 'isolate' | 'container'): Promise<RunnerHandle | undefined> {
  if (tier === 'isolate') {
    const pid = localRunner();
    return pid === undefined ? undefined : { pid, memoryBytes: () => residentBytes(pid) };
  }
  if (harness.options.kubernetes) return undefined;
  const { pid } = await harness.engine.newestContainer();
  if (pid === undefined) return undefined;
  const usage = cgroupFile(pid, 'memory.usage_in_bytes', 'memory.current');
  return { pid, memoryBytes: () => Number(readText(usage)) };
}
