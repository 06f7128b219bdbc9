// Reads the memory use of this process and of its local workers. The workers' is in /proc, so it needs Linux.

import { readFileSync } from 'node:fs';

/**
 * @param {string} pid
 * @param {string} field
 */
function statusMib(pid, field) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0) / 1024;
}

/** On Linux `maxRSS` starts at the size of the parent process, which would hide any smaller peak. */
export const ownPeakMib = () =>
  process.platform === 'linux' ? statusMib('self', 'VmHWM') : process.resourceUsage().maxRSS / 1024;

/**
 * @param {string} pid
 * @param {string} field
 */
function mibOf(pid, field) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('main.cjs') ? statusMib(pid, field) : 0;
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
