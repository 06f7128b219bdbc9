// Works out which process belongs to which command. A daemon process leaves its parent and its session, so each command
// also carries a mark that its children inherit. The mark is the soft limit on file locks, which Linux shows in /proc
// but has long stopped enforcing.
//
// A process can change its mark, but gains little by it. It is killed when no command owns it, and at the latest when
// the last command ends.

import { readdirSync, readFileSync } from 'node:fs';
import { libc, PAGE_BYTES } from '../libc.js';

const RLIMIT_LOCKS = 10;
const FIRST_MARK = 1_000_000_000;
/** USER_HZ is 100 on every supported architecture. */
const MS_PER_TICK = 10;

export interface ProcessEntry {
  pid: number;
  parent: number;
  session: number;
  zombie: boolean;
  /** Whether it is computing or waiting for a disk, and not asleep. */
  active: boolean;
  threads: number;
  /** The CPU time of the process and of the children that it has reaped. */
  cpuMs: number;
  /** Reads the id of the command whose mark the process carries. */
  mark(): number | undefined;
  /** Reads how much of its resident memory is mapped from files. */
  mappedBytes(): number;
  /** Reads whether each of its threads has stopped or ended. */
  isStopped(): boolean;
}

/** Calls `start` so that the process which it spawns inherits the mark of the command with this id. */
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

/** Reads a file of a process in /proc. Returns undefined if the process has gone. */
function readProc(pid: string, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

/**
 * Returns the fields of /proc/PID/stat from the third on. The second is the program's name, which may hold any text.
 */
function statFields(pid: string): string[] | undefined {
  const stat = readProc(pid, 'stat');
  return stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
}

function threadsOf(pid: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
}

const sumTicks = (fields: string[]): number => fields.reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);

/** Lists every process in the container, except the runner and those that the caller already knows. */
export function listProcesses(isKnown?: (pid: number) => boolean): ProcessEntry[] {
  return readdirSync('/proc').flatMap((name) => {
    const pid = Number(name);
    const fields = pid > 1 && !isKnown?.(pid) ? statFields(name) : undefined;
    if (!fields) return [];
    return {
      pid,
      parent: Number(fields[1]),
      session: Number(fields[3]),
      zombie: fields[0] === 'Z',
      active: fields[0] === 'R' || fields[0] === 'D',
      threads: Number(fields[17]) || 1,
      cpuMs: sumTicks(fields.slice(11, 15)),
      mark() {
        const locks = /^Max file locks +(\d+)/m.exec(readProc(name, 'limits') ?? '');
        return locks ? Number(locks[1]) - FIRST_MARK : undefined;
      },
      mappedBytes: () => Number(readProc(name, 'statm')?.split(' ')[2] ?? 0) * PAGE_BYTES,
      isStopped: () =>
        threadsOf(name).every((thread) => /[TZX]/.test(statFields(`${name}/task/${thread}`)?.[0] ?? 'X')),
    };
  });
}

/** Returns the CPU time of all commands so far. It is the fallback for a container runtime that shows no cgroup. */
export function cpuMsFromProc(): number {
  const reaped = sumTicks(statFields('1')?.slice(13, 15) ?? []);
  return listProcesses().reduce((sum, entry) => sum + entry.cpuMs, reaped);
}
