import { invalidOptions, toCallFailure } from '@hardwall/protocol';
import type { SandboxOptions } from '../options/types.js';
import type { Job } from './job.js';
import type { Placement } from '../lifecycle/result.js';

const LOCAL_MEMORY_MB = 512;

/** Chooses a run's tier from its options alone. */
export function placeByOptions(
  { options, limits }: Pick<Job, 'options' | 'limits'>,
  sandbox: SandboxOptions,
): Placement {
  if (options.trust === 'untrusted') return { tier: 'container', escalation: 'trust' };
  if (limits.memoryMb > (sandbox.localMemoryMb ?? LOCAL_MEMORY_MB)) return { tier: 'container', escalation: 'limits' };
  return { tier: 'isolate' };
}

/** A hook that fails, or whose answer is unclear, stops the run: guessing the isolate would fail open. */
export async function placeByHook(job: Job, route: NonNullable<SandboxOptions['route']>): Promise<Placement> {
  const { code, table, limits, options } = job;
  let answer: unknown;
  try {
    const { input, tenant } = options;
    answer = await route({ code, input, tools: [...table.entries.keys()], limits: { ...limits }, tenant });
  } catch (error) {
    throw invalidOptions(`route threw, so the run did not start: ${toCallFailure(error).message}`, error);
  }
  if (answer === 'container' || answer === true) return { tier: 'container', escalation: 'route' };
  if (answer === 'isolate' || answer === false || answer === undefined) return { tier: 'isolate' };
  throw invalidOptions("route must give 'container', 'isolate', a boolean or nothing.");
}
