// Brings a container back to the state in which it started, between two commands of one tenant.

import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOME_DIRECTORY, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { MIB } from '@hardwall/protocol/limits';
import { errnoError } from '../files/root.js';
import { libc } from '../libc.js';
import { countSockets, mayHavePosixQueues, removeSystemVObjects } from './kernel-objects.js';
import { otherWritableMounts, ScratchMount, writableDevices } from './mounts.js';

/** The kernel frees some sockets a moment after their last use, so the check is repeated after these pauses. */
const PAUSES_MS = [1, 2, 4, 8, 16, 32, 64];
/** A runner that grew further would outgrow its allowance, and take memory that is the next command's. */
const MAX_RUNNER_GROWTH_BYTES = 12 * MIB;

function runnerBytes(): number {
  return Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'))![1]) * 1024;
}

class Wiper {
  readonly #mounts = WRITABLE_MOUNTS.map((path) => new ScratchMount(path));
  readonly #devices = writableDevices();
  readonly #hasOtherMount = otherWritableMounts().length > 0;
  readonly #maxRunnerBytes = runnerBytes() + MAX_RUNNER_GROWTH_BYTES;
  readonly #clean = this.#describe();

  /** Rejects unless it can confirm that nothing is left. */
  async wipe(): Promise<void> {
    // The supervisor has killed and reaped every process. Signal 0 finds any that remains, except PID 1.
    if (libc.kill(-1, 0) === 0 || libc.errno() !== constants.errno.ESRCH) throw errnoError('EBUSY');
    if (this.#hasOtherMount) throw errnoError('EXDEV');

    // The last command's folder would live on as the runner's working directory.
    process.chdir('/');
    for (const mount of this.#mounts) mount.empty();
    mkdirSync(HOME_DIRECTORY);
    for (const path of this.#devices) libc.touch(path, null);
    removeSystemVObjects();
    if (runnerBytes() > this.#maxRunnerBytes) {
      globalThis.gc?.();
      if (runnerBytes() > this.#maxRunnerBytes) throw errnoError('ENOMEM');
    }

    for (const pauseMs of PAUSES_MS) {
      const { open, timeWait } = countSockets();
      // TIME_WAIT holds a port for a minute, and only a privileged process can end it.
      if (timeWait > 0) throw errnoError('EADDRINUSE');
      if (open === 0 && !mayHavePosixQueues() && this.#describe() === this.#clean) return;
      await sleep(pauseMs);
    }
    throw errnoError('EBUSY');
  }

  #describe(): string {
    return JSON.stringify([this.#mounts.map((mount) => mount.describe()), readdirSync('/proc/self/fd').length]);
  }
}

/**
 * Notes the container's present state, and gives the function that brings it back. Where that state cannot be read,
 * commands still run, but every wipe fails.
 */
export function prepareWipe(): () => Promise<void> {
  try {
    const wiper = new Wiper();
    return () => wiper.wipe();
  } catch (error) {
    return () => Promise.reject(error);
  }
}
