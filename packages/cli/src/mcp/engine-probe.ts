import { setTimeout } from 'node:timers/promises';
import { ProbeEngine } from '@hardwall/verify';
import { printError } from '../terminal.js';

/**
 * Waits two seconds. It waits in short steps, so that time during which the event loop is blocked, as when a busy
 * machine loads the Docker client, is not counted.
 */
async function shortWait(): Promise<true> {
  for (let step = 0; step < 20; step++) await setTimeout(100, undefined, { ref: false });
  return true;
}

/**
 * Finds out whether a Docker engine is available, in the same way as `hardwall doctor`.
 *
 * A missing engine fails at once, whereas a working one may first have to build the runner image. So an attempt that is
 * still running after a short wait counts as success. It continues in the background, which speeds up the first
 * `run_command`.
 */
export function probeEngine(): AsyncDisposable & { present: Promise<boolean> } {
  const engine = new ProbeEngine(undefined);
  const answered = engine.facts().then(
    () => true,
    (error) => {
      if (error.code !== 'SANDBOX_CLOSED') printError(`hardwall: containers are unavailable. ${error.message}`);
      return false;
    },
  );
  return {
    present: Promise.race([answered, shortWait()]),
    [Symbol.asyncDispose]: () => engine.close(),
  };
}
