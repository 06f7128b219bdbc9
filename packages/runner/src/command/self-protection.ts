// Commands run under the same uid as the runner. Together with the seccomp profile, this file keeps them from
// inspecting or signalling the runner, and from getting it killed when memory runs out.

import { openSync, readFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { libc } from './libc.js';

const PR_SET_DUMPABLE = 4;
const LAST_CLASSIC_SIGNAL = 31;

export interface SelfProtection {
  /** Calls `start` so that the kernel kills the child that it spawns, and not the runner, when memory runs out. */
  withHighOomScore<T>(start: () => T): T;
}

export function protectRunner(): SelfProtection {
  // The supervisor cleans up with kill(-1). Outside a container, that would kill all of the user's processes.
  if (process.pid !== 1) throw new Error('The command runner must be the first process of a container.');

  // This file is opened first, because the runner's /proc files belong to root once it is not dumpable. gVisor does not
  // have the file.
  const score = openOomScore();
  if (libc.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) !== 0) throw new Error(`prctl failed with errno ${libc.errno()}.`);

  // The kernel drops a signal sent to PID 1 from inside the container unless it has a handler, so the handlers that
  // Node installs are removed.
  const kept = [constants.signals.SIGPIPE, constants.signals.SIGXFSZ];
  for (let signal = 1; signal <= LAST_CLASSIC_SIGNAL; signal++) {
    if (!kept.includes(signal)) libc.signal(signal, null);
  }

  return {
    withHighOomScore(start) {
      if (!score) return start();
      writeSync(score.fd, '1000');
      try {
        return start();
      } finally {
        writeSync(score.fd, score.own);
      }
    },
  };
}

function openOomScore(): { fd: number; own: string } | undefined {
  const path = '/proc/self/oom_score_adj';
  try {
    return { fd: openSync(path, 'r+'), own: readFileSync(path, 'utf8') };
  } catch {
    return undefined;
  }
}
