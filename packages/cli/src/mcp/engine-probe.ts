import { setTimeout } from 'node:timers/promises';
import { ProbeEngine } from '@hardwall/verify';
import { printError } from '../terminal.js';

/** Two seconds, in steps, so that time spent loading the Docker client on a busy machine is not counted. */
async function shortWait(): Promise<true> {
  for (let step = 0; step < 20; step++) await setTimeout(100, undefined, { ref: false });
  return true;
}

/**
 * Asks the engine as `hardwall doctor` does. A missing one is known at once, and a first use may have an image to build,
 * so an attempt that is still going after a short wait counts as an engine. It then goes on, and `run_command` gains by it.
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
