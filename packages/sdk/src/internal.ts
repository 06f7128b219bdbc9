// What the command line needs and the package does not promise.

import type { BuildRequest } from '@hardwall/docker';
import { Core } from './core.js';
import { Commands } from './exec/commands.js';
import type { ExecRequest } from './exec/types.js';
import type { SpawnedCommand } from './workspace/types.js';

export { PRESETS } from '@hardwall/protocol/command-presets';
export { EXEC_LIMITS } from './exec/job.js';

export async function buildImage(request: BuildRequest, signal: AbortSignal): Promise<string> {
  const core = new Core({});
  signal.addEventListener('abort', () => void core.close());
  try {
    const { buildImage, planImage } = await import('@hardwall/docker');
    // First, so that a mistake in the request is told before a missing engine is.
    planImage(request);
    return await buildImage(await core.tiers.engine(), request);
  } finally {
    await core.close();
  }
}

/** `exec` with a live stdin, in a sandbox of its own. */
export function spawnAlone(request: ExecRequest, pull: boolean | undefined): SpawnedCommand & AsyncDisposable {
  const core = new Core({ pool: { containers: 1 }, docker: { pull } });
  return { ...new Commands(core).spawn(request), [Symbol.asyncDispose]: () => core.close() };
}
