// The seal is a seccomp filter that the runner puts on itself after boot, when it needs far fewer system calls than
// Node does to start. Code that escapes from an isolate is then left in a process that can only compute and talk to its
// host.

import { UNSEALED } from '@hardwall/protocol/process';
import { writeSync } from 'node:fs';
import SEAL from '../../../../seccomp/seal-v1.json' with { type: 'json' };
import { loadKoffi } from '../ffi.js';
import { residentMemory } from '../isolate/meter.js';
import { holdOwnFiles } from '../own-files.js';
import type { Profile } from '../seccomp/compile.js';
import { installProfile } from '../seccomp/install.js';
import { closeOtherDescriptors, leaveIoUring } from './descriptors.js';

const RLIMIT_CORE = 4;

/** In the profile, the value "self" stands for the runner's own process id. */
const ownProfile = (): Profile =>
  JSON.parse(JSON.stringify(SEAL), (key, value: unknown) =>
    key === 'value' && value === 'self' ? process.pid : value,
  );

function seal(): void {
  const koffi = loadKoffi();
  const libc = koffi.load(null);
  holdOwnFiles();
  closeOtherDescriptors(koffi);
  residentMemory.holdOpen(libc.func('int getpagesize()')());
  // A core dump would be a way to write a file. Where cores go to a pipe, the kernel obeys a limit of 1, and not of 0.
  libc.func('int setrlimit(int resource, void *limit)')(RLIMIT_CORE, BigUint64Array.of(1n, 1n));
  // Guard (seal): from here on, no thread can open a file, make a socket, start a process or signal another.
  installProfile(koffi, ownProfile());
}

/**
 * Call this first, before there is an isolate, and call the function that it returns before reading from the host. If
 * the runner cannot be sealed it goes on without, unless the seal is `required`.
 */
export function prepareSeal(required: boolean): () => void {
  function attempt(step: () => void): boolean {
    try {
      step();
      return true;
    } catch (error) {
      if (!required) return false;
      writeSync(2, `${UNSEALED}${(error as Error).message}\n`);
      throw error;
    }
  }
  const prepared = attempt(() => {
    if (process.platform !== 'linux') throw new Error(`only Linux has seccomp, and this is ${process.platform}`);
    // This installs a filter too. So where none can be installed, it throws before anything has been changed.
    leaveIoUring(loadKoffi());
  });
  return () => void (prepared && attempt(seal));
}
