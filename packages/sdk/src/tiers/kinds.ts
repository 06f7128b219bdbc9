// The three kinds of worker, and how each is started.

import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { encodeFrame, runnerArguments, runnerMemoryBytes } from '@hardwall/protocol';
import type { CommandSpec, HelloMessage, Limits } from '@hardwall/protocol';
import { workerNode } from '@hardwall/protocol/worker-node';
import type { Tier } from '../lifecycle/result.js';
import type { WorkerKind } from '../pool/kind.js';
import { startChild } from './child.js';
import type { Containers } from './containers.js';
import { packageRoot } from './package-root.js';
import type { Pools } from './pools.js';
import { requireAddon, requireAddonPackage, requireFiles } from './preflight.js';

/** A child process mostly warms up as it serves, and a container serves one run. Neither keeps a run waiting for it. */
const WARM_UP_RUNS = { child: 1, container: 6, awaited: 0 };
const runnerScript = join(packageRoot, 'dist', 'runner', 'main.cjs');

function childKind({ memoryMb }: Limits, requireSeal: boolean): WorkerKind {
  return {
    key: 'isolate',
    async start(awaited) {
      requireFiles('isolate');
      requireAddon(await workerNode());
      const warmUpRuns = WARM_UP_RUNS[awaited ? 'awaited' : 'child'];
      const mayPoll = availableParallelism() > 1;
      return startChild(runnerScript, runnerArguments({ memoryMb, warmUpRuns, requireSeal, mayPoll }));
    },
  };
}

/** The kind of worker that runs JavaScript on this tier under these limits. */
export function runnerKind({ containers, requireSeal }: Pools, tier: Tier, limits: Limits): WorkerKind {
  if (tier === 'isolate') return childKind(limits, requireSeal);
  const memoryBytes = runnerMemoryBytes(limits);
  return {
    key: `runner:${memoryBytes}`,
    async prepare() {
      requireFiles('container');
      requireAddonPackage(await workerNode());
      await containers.backend();
    },
    async start(awaited) {
      const warmUpRuns = WARM_UP_RUNS[awaited ? 'awaited' : 'container'];
      const args = runnerArguments({ memoryMb: limits.memoryMb, warmUpRuns, requireSeal });
      const runner = await (await containers.backend()).startRunner({ memoryBytes, args });
      if (!awaited) runner.input.write(Buffer.concat(encodeFrame({ type: 'hello' } satisfies HelloMessage)));
      return runner;
    },
  };
}

export function commandKind(containers: Containers, spec: CommandSpec): WorkerKind {
  return {
    key: `command:${JSON.stringify(spec)}`,
    prepare: async () => (await containers.backend()).prepareImage(spec.image),
    start: async () => (await containers.backend()).startCommandRunner(spec),
  };
}
