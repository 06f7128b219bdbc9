import { invalidOptions, packValue, type Limits } from '@hardwall/protocol';
import { encodeOption } from '../calls/encoding.js';
import type { FunctionPath } from '../executor.js';
import type { Handles, RunResult } from '../lifecycle/result.js';
import { runFresh } from '../run/fresh.js';
import type { Job, JobOptions } from '../run/job.js';
import { Run } from '../run/run.js';
import type { SandboxState } from '../state.js';
import { RetainedIsolate } from './retained-isolate.js';

/** In a daemon, each call to a retained function is a request of its own, perhaps from another connection. */
type CallerOptions = Pick<JobOptions, 'signal' | 'onLog' | 'relay'>;

/** A run with `retainHandles`, whose returned functions can be called later. */
export interface Execution {
  limits: Limits;
  /** `target` is a path into the run's value, or a function from any of this execution's results. */
  invoke(target: FunctionPath | object, args: unknown, caller?: CallerOptions): Promise<RunResult>;
}

/** Follows only own properties and the entries of a Map, so that no path can lead to a function of this process. */
function follow(value: unknown, step: string | number): unknown {
  if (value instanceof Map) return value.get(step);
  const owned = typeof value === 'object' && value !== null && Object.hasOwn(value, step);
  return owned ? Reflect.get(value, step) : undefined;
}

export function runWithHandles(state: SandboxState, job: Job): Promise<RunResult & Handles> {
  return state.sessions.open('execution', job.limits.idleMs, async (session) => {
    const isolate = new RetainedIsolate(session, state.workers.pools.queueLimit);
    const first = new Run(state, job);
    const handles = new WeakMap<object, number>();

    async function call(handle: number, args: unknown, caller?: CallerOptions): Promise<RunResult> {
      session.requireOpen();
      const payload = packValue(encodeOption(args, 'The argument list', job.limits.payloadBytes, job.options.toJSON));
      // The check and the signal were for the first run alone.
      const options = { ...job.options, check: undefined, signal: undefined, ...caller };
      const run = new Run(state, { ...job, code: '', options });
      run.placement = first.placement;
      return run.result(() =>
        isolate.call(run, async () => ({ message: { type: 'invoke', handle }, payload }), revive),
      );
    }

    function revive(handle: number): object {
      const proxy = (...args: unknown[]): Promise<RunResult> => call(handle, args);
      handles.set(proxy, handle);
      return proxy;
    }

    const executionOf = (value: unknown): Execution => ({
      limits: job.limits,
      async invoke(target, args, caller) {
        const path = typeof target === 'string' ? target.split('.').filter((step) => step !== '') : target;
        const handle = handles.get(Array.isArray(path) ? path.reduce(follow, value) : path);
        if (handle !== undefined) return call(handle, args, caller);
        throw invalidOptions(`that execution's value has no function at "${[path].flat().join('.')}".`);
      },
    });

    const result = await first.result(async () => {
      const outcome = await runFresh(first, { revive, hold: (lease) => isolate.hold(lease) });
      // Paths lead into the value that the program gave, which a schema in `check` may yet replace.
      if (outcome.status === 'ok') session.opened = executionOf(outcome.value);
      return outcome;
    });
    if (result.status !== 'ok' || !session.lease) session.end('its run gave no functions');
    return { ...result, executionId: session.id, release: () => session.close() };
  });
}
