import { workerCrashed } from '../lifecycle/failures.js';
import type { Revive } from '../lifecycle/lifecycle.js';
import type { Outcome } from '../lifecycle/result.js';
import type { Lease } from '../pool/lease.js';
import type { RunRequest } from '../run/job.js';
import type { Run } from '../run/run.js';
import { CallQueue } from './call-queue.js';
import type { Session } from './session.js';

/** The isolate of a context or an execution, which outlives a run. Calls to it take turns. */
export class RetainedIsolate {
  readonly #session: Session;
  readonly #queue: CallQueue;

  constructor(session: Session, queueLimit: number) {
    this.#session = session;
    this.#queue = new CallQueue(session, queueLimit);
  }

  hold(lease: Lease): void {
    this.#session.hold(lease);
    // A call in progress reports the death itself, with its cause.
    void lease.worker.ended.then(() => this.#queue.callers.size === 0 && this.#session.end('its runner died'));
  }

  /** Waits for the earlier calls, and then makes this one. */
  call(run: Run, prepare: () => Promise<RunRequest>, revive?: Revive): Promise<Outcome> {
    return this.#queue.take(run.lifecycle, async () => {
      const request = await prepare();
      run.lifecycle.control.throwIfInterrupted();
      return this.#takeTurn(run, request, revive);
    });
  }

  async #takeTurn(run: Run, request: RunRequest, revive: Revive | undefined): Promise<Outcome> {
    const endSession = (why: string): void => {
      // This call has an outcome of its own, so only the calls behind it are interrupted.
      this.#queue.callers.delete(run.lifecycle.control);
      this.#session.end(why);
    };
    const attempt = await run.attempt(this.#session.lease!, request, revive).catch((cause: unknown) => {
      endSession(`a call in it ended with ${(cause as Partial<Outcome>).status ?? 'an error'}`);
      throw cause;
    });
    if ('crash' in attempt) {
      endSession('its runner died');
      // Unlike a fresh run, this call cannot be tried again: what it relied on has gone with the runner.
      const lost = `The ${this.#session.kind} has ended and its state is gone: start again with a new one.`;
      const effects = run.lifecycle.dispatcher.hasSideEffects
        ? ' The run had called a tool or fetched: see `calls`.'
        : '';
      throw workerCrashed(attempt.crash.detail, lost + effects, false);
    }
    if (attempt.state !== 'retained') endSession(`a call in it ended with ${attempt.outcome.status}`);
    return attempt.outcome;
  }
}
