import { constants } from 'node:os';
import { now } from '../../clock.js';
import { libc } from '../libc.js';
import { listProcesses, type ProcessEntry } from './ownership.js';

const { SIGCONT, SIGSTOP } = constants.signals;
/** A process that is waiting in the kernel, such as for the child of its vfork, does not stop until that is over. */
const PATIENCE_MS = 1000;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Calls `act` with the processes that are not stopped, until there are none or the time is up. */
function untilStopped(act?: (running: ProcessEntry[]) => void): void {
  for (const deadline = now() + PATIENCE_MS; now() < deadline;) {
    const running = listProcesses().filter((entry) => !entry.isStopped());
    if (running.length === 0) return;
    act?.(running);
    Atomics.wait(sleeper, 0, 0, 1);
  }
}

/**
 * Stops every process, and gives the function that lets them go on. Parents stop first and go on last, so that a shell
 * never sees its job stopped. A process that was stopped already stays so.
 */
export function pauseProcesses(): () => void {
  const alreadyStopped = new Set(listProcesses().flatMap((entry) => (entry.isStopped() ? entry.pid : [])));
  const stopped = new Set<number>();
  untilStopped((running) => {
    const pids = new Set(running.map(({ pid }) => pid));
    for (const { pid } of running.filter(({ parent }) => !pids.has(parent))) {
      libc.kill(pid, SIGSTOP);
      stopped.add(pid);
    }
  });
  // A listing can miss a process that is being forked, and this call cannot.
  libc.kill(-1, SIGSTOP);
  untilStopped();
  return () => {
    for (const { pid } of listProcesses((known) => alreadyStopped.has(known))) stopped.add(pid);
    for (const pid of [...stopped].reverse()) libc.kill(pid, SIGCONT);
  };
}
