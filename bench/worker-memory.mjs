// The memory of this process's local workers, from /proc. Linux only.

import { readFileSync } from 'node:fs';

function mibOf(pid, field) {
  try {
    if (!readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('main.cjs')) return 0;
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)[1]) / 1024;
  } catch {
    // It has just retired.
    return 0;
  }
}

/** The largest worker's value for one field of its status. */
export function workerMib(field) {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
  return Math.max(...children.map((pid) => mibOf(pid, field)));
}

/** It polls, since a worker that has grown large retires as it answers. */
export async function peakWorkerMib(work) {
  let peak = 0;
  const read = () => (peak = Math.max(peak, workerMib('VmHWM')));
  const poll = setInterval(read, 2);
  await work();
  clearInterval(poll);
  return read();
}
