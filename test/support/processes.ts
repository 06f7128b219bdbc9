import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** The local runners that a process has started. */
export const runnersOf = (pid = process.pid) => childrenOf(pid, 'main.cjs');

/** The children of a process that run this script. Linux only. */
export function childrenOf(pid, script) {
  const read = (path) => {
    try {
      return readFileSync(path, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => read(`/proc/${pid}/task/${task}/children`).split(' '))
    .filter((child) => child && read(`/proc/${child}/cmdline`).includes(script))
    .map(Number);
}

export function isRunning(pid) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

/** Runs a module in a Node of its own, where `hardwall` is the built package. The promise has the `child`. */
export function runScript(source, options = {}) {
  return promisify(execFile)(process.execPath, ['--input-type=module', '-e', source], {
    cwd: checkout,
    timeout: 40_000,
    ...options,
  });
}
