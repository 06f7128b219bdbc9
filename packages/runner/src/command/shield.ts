// Commands run under the runner's own uid. This is what keeps them off it, with the seccomp profile.

import { openSync, readFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { libc } from './libc.js';

const PR_SET_DUMPABLE = 4;
const LAST_CLASSIC_SIGNAL = 31;

export interface Shield {
  /** Runs `start` so that its child, and not the runner, is the kernel's first choice when memory runs out. */
  asFirstVictim<T>(start: () => T): T;
}

export function raiseShield(): Shield {
  // The sweep signals every process that it may. Outside a container that would be all of the user's.
  if (process.pid !== 1) throw new Error('The command runner must be the first process of a container.');

  // Opened first: once the runner is not dumpable, its own /proc files belong to root. gVisor lacks the file.
  const score = openScore();
  if (libc.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) !== 0) throw new Error(`prctl failed with errno ${libc.errno()}.`);

  // The kernel drops a signal that is sent to PID 1 from inside, unless there is a handler. Node installs some.
  const kept = [constants.signals.SIGPIPE, constants.signals.SIGXFSZ];
  for (let signal = 1; signal <= LAST_CLASSIC_SIGNAL; signal++) {
    if (!kept.includes(signal)) libc.signal(signal, null);
  }

  return {
    asFirstVictim(start) {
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

function openScore(): { fd: number; own: string } | undefined {
  const path = '/proc/self/oom_score_adj';
  try {
    return { fd: openSync(path, 'r+'), own: readFileSync(path, 'utf8') };
  } catch {
    return undefined;
  }
}
