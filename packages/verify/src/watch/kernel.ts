// What this machine's kernel says of a process. Only Linux says anything.

import { readdirSync, readFileSync } from 'node:fs';

function tryRead(path: string): string | undefined {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return undefined;
  }
}

/** Empty when the file is not there, as when its process has just ended. */
export function readText(path: string): string {
  return tryRead(path) ?? '';
}

/** Undefined when it cannot be read, which is not the same as empty. */
export function environmentOf(pid: number): string | undefined {
  return tryRead(`/proc/${pid}/environ`);
}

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
