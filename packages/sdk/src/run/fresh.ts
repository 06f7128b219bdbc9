import { HardwallError, MIB, type RunnerEnd } from '@hardwall/protocol';
import { workerCrashed } from '../lifecycle/failures.js';
import type { Revive } from '../lifecycle/lifecycle.js';
import type { Outcome } from '../lifecycle/result.js';
import type { Lease } from '../pool/lease.js';
import { requestFor } from './job.js';
import type { Run } from './run.js';

/** A worker is replaced at either limit, so that anything it leaks cannot build up. */
const MAX_RUNS = 1000;
const MAX_RESIDENT_BYTES = 160 * MIB;

/** How a run with `retainHandles` keeps its isolate. */
interface Retention {
  revive: Revive;
  /** Takes over the lease of a worker whose isolate lives on. */
  hold(lease: Lease): void;
}

async function acquireAfterCrash(run: Run, crash: RunnerEnd): Promise<Lease> {
  run.placement = { tier: 'container', escalation: 'crash' };
  try {
    return await run.acquire();
  } catch (error) {
    run.lifecycle.control.throwIfInterrupted();
    if (!(error instanceof HardwallError)) throw error;
    throw workerCrashed(crash.detail, `It could not be run again in a container. ${error.message}`);
  }
}

/** Runs a program in a fresh isolate: takes a worker, releases it afterwards, and retries a crash where that is safe. */
export async function runFresh(run: Run, retention?: Retention): Promise<Outcome> {
  await run.prepare();
  let lease = await run.acquire();
  for (let requeued = false; ;) {
    const singleUse = run.placement.tier === 'container' && run.job.options.tenant === undefined;
    const last = singleUse || lease.worker.runs + 1 >= MAX_RUNS;
    const request = requestFor(run.job, retention ? 'handles' : 'run', last);
    const attempt = await run.attempt(lease, request, retention?.revive).catch((error: unknown) => {
      lease.release(false);
      throw error;
    });

    if ('outcome' in attempt) {
      const { outcome, state, residentBytes } = attempt;
      // Guard (worker-reuse): a worker takes another run only if it has disposed of this run's isolate.
      const reusable = state === 'free' && !last && residentBytes <= MAX_RESIDENT_BYTES;
      if (retention && state === 'retained') retention.hold(lease);
      else lease.release(reusable);
      return outcome;
    }

    lease.release(false);
    if (!attempt.started && !requeued) {
      // The worker most likely died while idle. Even if this program killed it, it had no side effects yet.
      requeued = true;
      lease = await run.acquire();
    } else if (run.job.options.recording) {
      // A durable run goes on from its journal, which should first have the results of the tools that are running.
      const { control, dispatcher } = run.lifecycle;
      control.clock.resume();
      await control.race(() => dispatcher.journal?.toolsReturned());
      throw run.crashed(attempt.crash);
    } else if (run.placement.tier === 'isolate' && !run.lifecycle.dispatcher.hasSideEffects) {
      lease = await acquireAfterCrash(run, attempt.crash);
    } else {
      throw run.crashed(attempt.crash);
    }
  }
}
