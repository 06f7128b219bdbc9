import { constants } from 'node:os';
import { libc, PAGE_BYTES } from '../libc.js';

const WNOHANG = 1;
const EVERY_CHILD = 0x40000000;
const RUSAGE_FIELDS = 18;

/** What the kernel reports of a process that has ended. The figures include the children that it waited for. */
export interface Reaped {
  pid: number;
  exitCode: number | null;
  signal: number | null;
  cpuMs: number;
  /** The peak resident memory of the largest of those processes. */
  residentBytes: number;
  /** Each page of private memory takes a fault, unless it is a huge page. A file is mapped many pages at a time. */
  faultedBytes: number;
}

/**
 * Reaps one child. `which` is its pid, its negated process group, or -1 for any. Returns undefined if there is no such
 * child, or none has ended yet.
 */
export function reap(which: number, { block }: { block: boolean }): Reaped | undefined {
  const status = new Int32Array(1);
  const usage = new BigInt64Array(RUSAGE_FIELDS);
  let pid: number;
  do pid = libc.wait4(which, status, EVERY_CHILD | (block ? 0 : WNOHANG), usage);
  while (pid < 0 && libc.errno() === constants.errno.EINTR);
  if (pid <= 0) return undefined;
  const field = (at: number): number => Number(usage[at]);
  const signal = status[0]! & 0x7f;
  return {
    pid,
    exitCode: signal ? null : (status[0]! >> 8) & 0xff,
    signal: signal || null,
    cpuMs: (field(0) + field(2)) * 1000 + (field(1) + field(3)) / 1000,
    residentBytes: field(4) * 1024,
    faultedBytes: field(8) * PAGE_BYTES,
  };
}

export function* reapAll(which: number, options: { block: boolean }): Generator<Reaped> {
  for (let ended = reap(which, options); ended; ended = reap(which, options)) yield ended;
}
