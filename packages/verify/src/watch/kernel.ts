// Reads facts about a process from /proc. On systems other than Linux, nothing is found.

import { readdirSync, readFileSync } from 'node:fs';

function tryRead(path: string): string | undefined {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return undefined;
  }
}

/** Returns a file's text, or an empty string if it cannot be read, for example because its process has just ended. */
export function readText(path: string): string {
  return tryRead(path) ?? '';
}

/** Returns a process's environment, or undefined if it cannot be read. An empty environment is an empty string. */
export function environmentOf(pid: number): string | undefined {
  return tryRead(`/proc/${pid}/environ`);
}

/** Returns the pid of the runner that is a child of this process. */
export function localRunner(): number | undefined {
  if (process.platform !== 'linux') return undefined;
  return readdirSync('/proc/self/task')
    .flatMap((task) => readText(`/proc/self/task/${task}/children`).split(' '))
    .filter((pid) => pid && readText(`/proc/${pid}/cmdline`).includes('main.cjs'))
    .map(Number)[0];
}

export function isRunning(pid: number): boolean {
  return /^State:\s+[^ZX\s]/m.test(readText(`/proc/${pid}/status`));
}

export function residentBytes(pid: number): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readText(`/proc/${pid}/status`))?.[1] ?? 0) * 1024;
}

/** The path of one of a process's cgroup files, given its names under cgroup v1 and v2. */
export function cgroupFile(pid: number, v1: string, v2: string): string {
  const [controller] = v1.split('.');
  const groups = readText(`/proc/${pid}/cgroup`);
  const old = new RegExp(`^\\d+:(?:\\w+,)*${controller}(?:,\\w+)*:(.*)$`, 'm').exec(groups)?.[1];
  return old ? `/sys/fs/cgroup/${controller}${old}/${v1}` : `/sys/fs/cgroup${/^0::(.*)$/m.exec(groups)?.[1]}/${v2}`;
}
