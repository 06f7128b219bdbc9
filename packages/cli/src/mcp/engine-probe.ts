import { setTimeout } from 'node:timers/promises';
import type { HardwallError } from '@hardwall/sdk';
import { ProbeEngine } from '@hardwall/verify';
import { printError } from '../terminal.js';

/** Looking for an absent engine costs little. Any other failure may have come from a build or a pull. */
const RETRY_MS = { absent: 2000, unsuitable: 30_000 };

/**
 * Waits two seconds. It waits in short steps, so that time during which the event loop is blocked, as when a busy
 * machine loads the Docker client, is not counted.
 */
async function shortWait(): Promise<void> {
  for (let step = 0; step < 20; step++) await setTimeout(100, undefined, { ref: false });
}

export interface EngineProbe extends AsyncDisposable {
  /** Resolves when `present` first has a meaningful value. */
  firstAnswer: Promise<void>;
  readonly present: boolean;
  /** Resolves when an engine has been found to work, however long that takes. */
  appeared: Promise<void>;
}

/**
 * Finds out whether a Docker engine is available, in the same way as `hardwall doctor`, and keeps looking until one is.
 * An MCP host often starts at login, before Docker does.
 *
 * A missing engine fails at once, whereas a working one may first have to build the runner image. So a first attempt
 * that is still running after a short wait counts as success. It continues in the background, which speeds up the first
 * `run_command`.
 */
export function probeEngine(): EngineProbe {
  const engine = new ProbeEngine(undefined);
  const answered = Promise.withResolvers<void>();
  const appeared = Promise.withResolvers<void>();
  let present = true;

  async function search(): Promise<void> {
    for (;;) {
      try {
        await engine.facts();
        break;
      } catch (error) {
        const { code, message } = error as HardwallError;
        if (code === 'SANDBOX_CLOSED') return;
        if (present) printError(`hardwall: containers are unavailable. ${message}`);
        present = false;
        answered.resolve();
        await setTimeout(RETRY_MS[code === 'DOCKER_UNAVAILABLE' ? 'absent' : 'unsuitable'], undefined, { ref: false });
      }
    }
    if (!present) printError('hardwall: containers are now available.');
    present = true;
    appeared.resolve();
  }

  return {
    firstAnswer: Promise.race([search(), answered.promise, shortWait()]),
    get present() {
      return present;
    },
    appeared: appeared.promise,
    [Symbol.asyncDispose]: () => engine.close(),
  };
}
