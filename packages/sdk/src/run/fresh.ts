// A run in a fresh isolate: which worker it gets, what becomes of the worker, and what follows a crash.

import { HardwallError, MIB, type RunnerEnd } from '@hardwall/protocol';
import type { Lease } from '../pool/pool.js';
import { workerCrashed } from './failures.js';
import { openingOf } from './job.js';
import type { Outcome } from './result.js';
import type { Revive, Run } from './run.js';

/** A worker retires at either bound, so that nothing which it leaks can build up. */
const MAX_RUNS = 1000;
const MAX_RESIDENT_BYTES = 160 * MIB;

/** For `retainHandles`. */
export interface Keeper {
  revive: Revive;
  /** Takes over the lease of a worker whose isolate lives on. */
  keep(lease: Lease): void;
}

export function crashAfterStart(run: Run, { detail }: RunnerEnd): HardwallError {
  const mend = run.left
    ? 'A call had already left, so it was not run again: see `calls`.'
    : 'Nothing had left, so it is safe to try again.';
  return workerCrashed(detail, mend);
}

async function acquireAfterCrash(run: Run, crash: RunnerEnd): Promise<Lease> {
  run.placement = { tier: 'container', escalation: 'crash' };
  try {
    return await run.acquire();
  } catch (error) {
    if (!(error instanceof HardwallError) || run.control.cause) throw error;
    throw workerCrashed(crash.detail, `It could not be run again in a container. ${error.message}`);
  }
}

export async function runFresh(run: Run, keeper?: Keeper): Promise<Outcome<unknown>> {
  await run.route();
  let lease = await run.acquire();
  for (let requeued = false; ;) {
    const singleUse = run.placement.tier === 'container' && run.job.options.tenant === undefined;
    const last = singleUse || lease.worker.runs + 1 >= MAX_RUNS;
    const opening = openingOf(run.job, keeper ? 'handles' : 'run', last);
    const attempt = await run.attempt(lease, opening, keeper?.revive).catch((error: unknown) => {
      lease.release(false);
      throw error;
    });

    if ('outcome' in attempt) {
      const { outcome, state, residentBytes } = attempt;
      // Guard (worker-reuse): a worker takes another run only if it has disposed of this run's isolate.
      const reusable = state === 'free' && !last && residentBytes <= MAX_RESIDENT_BYTES;
      if (keeper && state === 'retained') keeper.keep(lease);
      else lease.release(reusable);
      return outcome;
    }

    lease.release(false);
    if (!attempt.started && !requeued) {
      // Most likely the worker had died while idle. If this program killed it, no call had left.
      requeued = true;
      lease = await run.acquire();
    } else if (run.placement.tier === 'isolate' && !run.left) {
      lease = await acquireAfterCrash(run, attempt.crash);
    } else {
      throw crashAfterStart(run, attempt.crash);
    }
  }
}
