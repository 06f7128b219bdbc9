import { randomUUID } from 'node:crypto';
import type { Core } from '../core.js';
import { invalidOptions } from '../options/parse.js';
import type { RunOptions } from '../options/types.js';
import { runFresh } from '../run/fresh.js';
import { packOption, type Job } from '../run/job.js';
import type { Handles, RunResult } from '../run/result.js';
import { Run } from '../run/run.js';
import type { ToolTable } from '../tools/table.js';
import { endings } from './endings.js';
import { sessionClosed, type Sessions } from './session.js';

type Handle = (...args: unknown[]) => Promise<RunResult>;
/** In the daemon, each call to a handle is a request of its own, perhaps from another connection. */
export type Caller = Pick<RunOptions, 'signal' | 'onLog'> & Pick<ToolTable, 'relay'>;

/** Own properties and the entries of a Map, so that no path can name a function of the host's. */
function follow(value: unknown, step: string | number): unknown {
  if (value instanceof Map) return value.get(step);
  return typeof value === 'object' && value !== null && Object.hasOwn(value, step)
    ? Reflect.get(value, step)
    : undefined;
}

/** Runs whose returned functions can be called later. */
export class Executions {
  readonly #core: Core;
  readonly #sessions: Sessions;
  readonly #values = new Map<string, unknown>();
  readonly #handles = new WeakMap<object, (args: unknown[], caller?: Caller) => Promise<RunResult>>();

  constructor(core: Core, sessions: Sessions) {
    this.#core = core;
    this.#sessions = sessions;
  }

  async run(job: Job): Promise<RunResult & Handles> {
    const executionId = randomUUID();
    const session = this.#sessions.open('the execution', job.limits.idleMs, () => this.#values.delete(executionId));
    const first = new Run(this.#core, job);
    // The check was for the program's value, and the signal for the program's run.
    const callJob = { ...job, code: '', payload: [], options: { ...job.options, check: undefined, signal: undefined } };

    const jobFor = ({ relay, ...options }: Caller): Job => ({
      ...callJob,
      table: { ...job.table, relay },
      options: { ...callJob.options, ...options },
    });

    const revive = (id: number): Handle => {
      const invoke = async (args: unknown[], caller?: Caller): Promise<RunResult> => {
        session.requireOpen();
        const payload = packOption(args, 'The argument list', job.limits);
        const call = new Run(this.#core, caller ? jobFor(caller) : callJob);
        call.placement = first.placement;
        return call.result(() =>
          session.call(call, async () => ({ message: { type: 'invoke', handle: id }, payload }), revive),
        );
      };
      const handle: Handle = (...args) => invoke(args);
      this.#handles.set(handle, invoke);
      return handle;
    };

    const release = (): Promise<void> => session.end('it was released');
    endings.set(release, session.ended);
    try {
      const result = await first.result(async () => {
        const outcome = await runFresh(first, { revive, keep: (lease) => session.adopt(lease) });
        if (outcome.status === 'ok' && session.holdsWorker) this.#values.set(executionId, outcome.value);
        return outcome;
      });
      if (result.status !== 'ok' || !session.holdsWorker) void session.end('its run gave no functions');
      return { ...result, executionId, release };
    } catch (error) {
      void release();
      throw error;
    }
  }

  async invoke(
    executionId: string,
    path: string | readonly (string | number)[],
    args: unknown[] = [],
    caller?: Caller,
  ): Promise<RunResult> {
    this.#core.requireOpen();
    const steps = typeof path === 'string' ? path.split('.').filter((step) => step !== '') : path;
    if (!Array.isArray(steps))
      throw invalidOptions("path must be a string such as 'counter.add', or an array of keys.");
    if (!Array.isArray(args)) throw invalidOptions('args must be an array.');
    if (!this.#values.has(executionId)) {
      throw sessionClosed('that execution, if there ever was one,', 'it was released, sat idle or was stopped');
    }
    const found: unknown = steps.reduce(follow, this.#values.get(executionId));
    if (!this.#handles.has(found as object))
      throw invalidOptions(`that execution's value has no function at "${steps.join('.')}".`);
    return this.call(found as object, args, caller);
  }

  call(handle: object, args: unknown[], caller?: Caller): Promise<RunResult> {
    return this.#handles.get(handle)!(args, caller);
  }
}
