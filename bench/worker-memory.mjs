// Reads the memory use of this process's local workers from /proc, so it works only on Linux.

import { readFileSync } from 'node:fs';

/**
 * @param {string} pid
 * @param {string} field
 */
function mibOf(pid, field) {
  try {
    if (!readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('main.cjs')) return 0;
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0) / 1024;
  } catch {
    // The worker has just exited.
    return 0;
  }
}

/**
 * Returns the largest value, among the workers, of one field of /proc/PID/status.
 * @param {string} field
 */
export function workerMib(field) {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
  return Math.max(...children.map((pid) => mibOf(pid, field)));
}

/**
 * Returns the workers' peak memory during `work`. It polls, because a worker that has grown large exits as it answers.
 * @param {() => Promise<unknown>} work
 */
export async function peakWorkerMib(work) {
  let peak = 0;
  const read = () => (peak = Math.max(peak, workerMib('VmHWM')));
  const poll = setInterval(read, 2);
  await work();
  clearInterval(poll);
  return read();
}
