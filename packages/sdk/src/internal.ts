// What the command line and the adapters need beyond the public API. None of it is exported by the package.

import type { BuildRequest, Pruned, PruneRequest } from '@hardwall/docker';
import { withDefaults } from './exec/job.js';
import { execRequest } from './exec/schemas.js';
import { spawnCommand } from './exec/spawn.js';
import type { ExecRequest } from './exec/types.js';
import { LocalExecutor } from './local.js';
import { parseOptions } from './options/parse.js';
import { parseCellOptions, pythonOptions } from './python/schemas.js';
import { packageRoot } from './tiers/package-root.js';
import { requireNode } from './tiers/preflight.js';
import type { SpawnedCommand } from './workspace/types.js';

export { PRESETS } from '@hardwall/protocol/command-presets';
export { homeFolder } from '@hardwall/protocol/home';
export { IMAGE_PROGRESS_CHANNEL, type ImageProgress } from '@hardwall/protocol/image-progress';
export { EXEC_LIMITS } from './exec/job.js';
export { bothListeners } from './lifecycle/events.js';
export { effectiveOptions } from './options/effective.js';
export { REFUSAL } from './tools/table.js';
export { isTool } from './tools/tool.js';
export { packageRoot, requireNode };

export const checkPythonOptions = (given: object): void => void parseCellOptions(pythonOptions, given);

/** Building an image is particular to Docker, so it does not go through a ContainerBackend. */
export async function buildImage(request: BuildRequest, signal: AbortSignal): Promise<string> {
  requireNode();
  return (await import('@hardwall/docker')).buildImage({ packageRoot }, request, signal);
}

export async function tagRunnerImage(name: string, signal: AbortSignal): Promise<void> {
  requireNode();
  await (await import('@hardwall/docker')).tagRunnerImage({ packageRoot }, name, signal);
}

export async function prune(request: PruneRequest, signal: AbortSignal): Promise<Pruned[]> {
  requireNode();
  return (await import('@hardwall/docker')).prune(packageRoot, request, signal);
}

/** Like `exec` with a live stdin, in a sandbox of its own. */
export async function spawnAlone(given: ExecRequest, pull?: boolean): Promise<SpawnedCommand & AsyncDisposable> {
  const executor = new LocalExecutor({ pool: { containers: 1 }, docker: { pull } });
  const request = withDefaults({}, parseOptions(execRequest, given));
  const command = await spawnCommand(request, async (wrapped) => executor.commands.create(wrapped).start());
  return { ...command, [Symbol.asyncDispose]: () => executor.close() };
}
export { LINUX_SIGNALS } from '@hardwall/protocol/command';
