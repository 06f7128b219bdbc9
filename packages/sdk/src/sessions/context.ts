import { invalidOptions } from '@hardwall/protocol';
import type { OpenContext } from '../executor.js';
import type { RunResult } from '../lifecycle/result.js';
import { makeJob, requestFor, type JobOptions } from '../run/job.js';
import { Run } from '../run/run.js';
import type { SandboxState } from '../state.js';
import { RetainedIsolate } from './retained-isolate.js';

const WRONG_TIER = "this run needs a container, and its context is not in one. Open it with trust: 'untrusted'.";

export async function openContext(state: SandboxState, options: JobOptions): Promise<OpenContext> {
  const first = makeJob('', { ...options, check: undefined, onEvent: undefined });
  return state.sessions.open('context', first.limits.idleMs, async (session) => {
    const isolate = new RetainedIsolate(session, state.workers.pools.queueLimit);
    // Opening is a run that takes a worker and sends it nothing.
    const opening = new Run(state, first);
    const opened = await opening.result(async () => {
      await opening.prepare();
      isolate.hold(await opening.acquire());
      return { status: 'ok', value: undefined };
    });
    // Only the caller's signal can make that fail, and there is no program whose result could say so.
    if (opened.status !== 'ok') throw options.signal?.reason;
    const { placement } = opening;
    const { tenant, freezeIntrinsics } = options;
    // Once a run has had Node's modules, the context's variables may hold them, so the option stays on.
    let { node } = first;
    // The context's own data goes in with its first run only, so that it does not overwrite what a run has changed.
    const unsent = { data: [...first.data], files: [...first.files] };

    async function run(code: string, runOptions: JobOptions): Promise<RunResult> {
      session.requireOpen();
      const job = makeJob(code, { ...runOptions, tenant, freezeIntrinsics, node: node || runOptions.node });
      node = job.node;
      if (job.limits.memoryMb !== first.limits.memoryMb) {
        throw invalidOptions('limits.memoryMb is fixed when a context is opened. Pass it to context().');
      }
      const turn = new Run(state, job);
      return turn.result(() =>
        isolate.call(turn, async () => {
          // A context that is in a container stays there, so the `route` hook need not be asked.
          if (placement.tier === 'container') turn.placement = placement;
          await turn.prepare();
          if (turn.placement.tier === 'container' && placement.tier === 'isolate') throw invalidOptions(WRONG_TIER);
          turn.placement = placement;
          const data = [...unsent.data.splice(0), ...job.data];
          return requestFor({ ...job, data, files: [...unsent.files.splice(0), ...job.files] }, 'context', true);
        }),
      );
    }

    return (session.opened = { id: session.id, run, close: () => session.close() });
  });
}
