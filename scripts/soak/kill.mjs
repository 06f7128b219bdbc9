// The soak test's fault from outside: every local worker is killed while one of them is serving a run.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** @param {string} path */
function read(path) {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    // The thread or the process has just ended.
    return '';
  }
}

const ownWorkers = () =>
  readdirSync('/proc/self/task')
    .flatMap((task) => read(`/proc/self/task/${task}/children`).split(' '))
    .filter((pid) => pid && read(`/proc/${pid}/cmdline`).includes('main.cjs'));

/**
 * Call this when nothing else is running. The run has called a tool by then, so it must fail and not be tried again.
 * @param {import('hardwall').Sandbox} sandbox
 */
export async function killWorkers(sandbox) {
  /** @type {string[][]} */
  const kills = [];
  const kill = () => {
    const pids = ownWorkers();
    kills.push(pids);
    for (const pid of pids) process.kill(Number(pid), 'SIGKILL');
  };
  await assert.rejects(sandbox.run('await kill(); for (;;);', { tools: { kill } }), { code: 'WORKER_CRASHED' });
  assert.equal(kills.length, 1);
  while (kills.flat().some((pid) => existsSync(`/proc/${pid}`))) await sleep(10);
}
