import { HardwallError } from '@hardwall/protocol';
import { addonFailure, sealFailure } from '../tiers/preflight.js';
import type { WorkerKind } from './kind.js';
import { Worker } from './worker.js';

const USUAL_ADVICE =
  'Check that hardwall was installed whole, by this Node and on this machine, and that memory, processes and open files are not used up.';

function couldNotStart(
  reason: string,
  { cause, advice = USUAL_ADVICE }: { cause?: unknown; advice?: string } = {},
): HardwallError {
  const message = `a runner could not start: ${reason}\n${advice}`;
  return new HardwallError('RUNNER_UNAVAILABLE', message, { retryable: true, cause });
}

/**
 * Starts a worker and waits for it to say that it is ready. `onCreated` is given it as soon as it exists.
 * A start that hangs is not cut short here: the pool fails its queue, and keeps the slot until the start ends.
 */
export async function startWorker(
  kind: WorkerKind,
  { awaited, bootMs }: { awaited: boolean; bootMs: number },
  onCreated: (worker: Worker) => void,
): Promise<void> {
  const runner = await kind.start(awaited).catch((error: Error) => {
    throw error instanceof HardwallError ? error : couldNotStart(error.message, { cause: error });
  });
  const worker = new Worker(runner);
  worker.process.keepAlive(false);
  onCreated(worker);

  let late = false;
  const timer = setTimeout(() => {
    late = true;
    worker.kill();
  }, bootMs).unref();
  const ready = await worker.ready;
  clearTimeout(timer);
  if (ready) return;

  const { detail, advice } = await worker.ended;
  if (late) throw couldNotStart(`it said nothing for ${bootMs} ms`);
  throw addonFailure(detail) ?? sealFailure(detail) ?? couldNotStart(worker.violation?.message ?? detail, { advice });
}
