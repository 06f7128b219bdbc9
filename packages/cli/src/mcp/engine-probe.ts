import { setTimeout } from 'node:timers/promises';
import { createSandbox } from '@hardwall/sdk';
import { printError } from '../terminal.js';

/** Two seconds, in steps, so that time spent loading the Docker client on a busy machine is not counted. */
async function shortWait(): Promise<true> {
  for (let step = 0; step < 20; step++) await setTimeout(100, undefined, { ref: false });
  return true;
}

/**
 * Tries to start one container. A missing engine is known at once, and a first start may have an image to build, so
 * an attempt that is still going after a short wait counts as an engine. It then goes on, and `run_command` gains by it.
 */
export function probeEngine(): AsyncDisposable & { present: Promise<boolean> } {
  const sandbox = createSandbox({ pool: { containers: 1 } });
  const started = sandbox.warm('container').then(
    () => true,
    (error) => {
      if (error.code !== 'SANDBOX_CLOSED') printError(`hardwall: containers are unavailable. ${error.message}`);
      return false;
    },
  );
  // A failure to close is reported when the probe is disposed of.
  started.then(() => sandbox.close()).catch(() => {});
  return {
    present: Promise.race([started, shortWait()]),
    [Symbol.asyncDispose]: () => sandbox.close(),
  };
}
