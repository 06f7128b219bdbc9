// Which process belongs to which command. A daemon leaves its parent and its session, so each command also carries a
// mark that children inherit: its soft limit on file locks, which Linux shows in /proc and has long stopped enforcing.
// A process can change its mark, and gains little: it dies when no command owns it, and with the last command at latest.

import { readdirSync, readFileSync } from 'node:fs';
import { libc } from '../libc.js';

const RLIMIT_LOCKS = 10;
const FIRST_MARK = 1_000_000_000;
/** USER_HZ is 100 on every architecture that we run on. */
const MS_PER_TICK = 10;

export interface ProcessEntry {
  pid: number;
  session: number;
  zombie: boolean;
  /** Its own time, and that of the children that it has reaped. */
  cpuMs: number;
  /** The id of the command whose mark it carries. */
  mark: number | undefined;
}

export function withMark<T>(id: number, start: () => T): T {
  const own = new BigUint64Array(2);
  libc.getrlimit(RLIMIT_LOCKS, own);
  libc.setrlimit(RLIMIT_LOCKS, BigUint64Array.of(BigInt(FIRST_MARK + id), own[1]!));
  try {
    return start();
  } finally {
    libc.setrlimit(RLIMIT_LOCKS, own);
  }
}

/** Undefined when the process has gone. */
function readProc(pid: string, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

/** The fields of /proc/PID/stat from the third on. The second is the program's name, which may hold anything. */
function statFields(pid: string): string[] | undefined {
  const stat = readProc(pid, 'stat');
  return stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
}

const sumTicks = (fields: string[]): number => fields.reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);

/** Every process in the container but the runner. */
export function listProcesses(): ProcessEntry[] {
  return readdirSync('/proc').flatMap((name) => {
    const fields = /^\d+$/.test(name) && name !== '1' ? statFields(name) : undefined;
    if (!fields) return [];
    const locks = /^Max file locks +(\d+)/m.exec(readProc(name, 'limits') ?? '');
    return {
      pid: Number(name),
      session: Number(fields[3]),
      zombie: fields[0] === 'Z',
      cpuMs: sumTicks(fields.slice(11, 15)),
      mark: locks ? Number(locks[1]) - FIRST_MARK : undefined,
    };
  });
}

/** The CPU time of all commands so far, for a runtime that shows no cgroup. */
export function cpuMsFromProc(): number {
  const reaped = sumTicks(statFields('1')?.slice(13, 15) ?? []);
  return listProcesses().reduce((sum, entry) => sum + entry.cpuMs, reaped);
}
