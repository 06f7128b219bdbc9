import type { Core } from '../core.js';
import { mergeOptions } from '../options/merge.js';
import { invalidOptions, parseOptions } from '../options/parse.js';
import { contextOptions, contextRunOptions } from '../options/schemas.js';
import type { ContextOptions, ContextRunOptions, RunOptions } from '../options/types.js';
import { makeJob, openingOf, type Job } from '../run/job.js';
import type { Placement, RunResult } from '../run/result.js';
import { Run } from '../run/run.js';
import { endings } from './endings.js';
import type { Session, Sessions } from './session.js';

/** An isolate whose variables and functions last between runs. */
export interface Context extends AsyncDisposable {
  /** Runs take turns, in the order that they were made. */
  run<T = unknown>(code: string, options?: ContextRunOptions<T>): Promise<RunResult<T>>;
  close(): Promise<void>;
}

/** Takes a worker for the session, as a run would. */
async function place(core: Core, session: Session, job: Job): Promise<Placement> {
  const opening = new Run(core, { ...job, options: { ...job.options, check: undefined } });
  const result = await opening.result(async () => {
    await opening.route();
    session.adopt(await opening.acquire());
    return { status: 'ok', value: undefined };
  });
  // Only its signal can fail it, and there is no run to give a result for.
  if (result.status !== 'ok') throw job.options.signal?.reason;
  return opening.placement;
}

export async function openContext(core: Core, sessions: Sessions, given: ContextOptions | undefined): Promise<Context> {
  const options: RunOptions = mergeOptions(core.options, parseOptions(contextOptions, given));
  const first = makeJob('', options);
  const session = sessions.open('the context', first.limits.idleMs);
  const placement = await place(core, session, first).catch((error: unknown) => {
    void session.end('it could not be opened');
    throw error;
  });

  // The context's own data goes in once, so that it does not undo what a run has made of it.
  const defaults = { ...options, input: undefined, globals: undefined };
  let seed: Job | undefined = first;
  const seeded = (job: Job): Job => {
    if (!seed) return job;
    const { globals, payload } = seed;
    seed = undefined;
    return { ...job, globals: [...globals, ...job.globals], payload: [...payload, ...job.payload] };
  };

  async function run(code: string, runOptions?: ContextRunOptions): Promise<RunResult> {
    session.requireOpen();
    const job = makeJob(code, mergeOptions(defaults, parseOptions(contextRunOptions, runOptions)));
    if (job.limits.memoryMb !== first.limits.memoryMb) {
      throw invalidOptions('limits.memoryMb is fixed when a context is opened. Pass it to context().');
    }
    const turn = new Run(core, job);
    return turn.result(() =>
      session.call(turn, async () => {
        if (placement.tier === 'isolate') await turn.route();
        if (turn.placement.tier === 'container' && placement.tier === 'isolate') {
          throw invalidOptions(
            "this run needs a container, and its context is not in one. Open it with trust: 'untrusted'.",
          );
        }
        turn.placement = placement;
        return openingOf(seeded(job), 'context', true);
      }),
    );
  }

  const close = (): Promise<void> => session.end('it was closed');
  endings.set(close, session.ended);
  return { run: run as Context['run'], close, [Symbol.asyncDispose]: close };
}
