// Compares the isolate tier with its peers. Each runs in its own process, because two versions of isolated-vm cannot be
// loaded into one.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { interleave } from './measure.mjs';
import { workloads } from './workloads.mjs';

const NEEDS_ADDON = ['--no-node-snapshot'];
const CONTENDERS = { hardwall: [], floor: [], 'floor inline': [], bare: NEEDS_ADDON, tanstack: NEEDS_ADDON, run: [] };

/**
 * @param {string} name
 * @param {string[]} execArgv
 */
async function start(name, execArgv) {
  const child = fork(new URL('contender.mjs', import.meta.url), name.split(' '), { execArgv });
  let stopped = false;
  child.on('exit', (code, signal) => {
    if (stopped) return;
    throw new Error(`${name} ended early (${signal ?? code})`);
  });
  await once(child, 'message');
  return {
    name,
    /**
     * @param {string} workload
     * @returns {Promise<number>}
     */
    async sample(workload) {
      child.send(workload);
      const [elapsed] = await once(child, 'message');
      return elapsed;
    },
    stop() {
      stopped = true;
      child.disconnect();
    },
  };
}

export async function measurePeers() {
  const children = [];
  for (const [name, flags] of Object.entries(CONTENDERS)) children.push(await start(name, flags));
  const rows = [];
  for (const [key, { title, samples, target, hasFloor }] of Object.entries(workloads)) {
    const entrants = children.filter(({ name }) => !name.startsWith('floor') || hasFloor);
    const times = await interleave(
      Object.fromEntries(entrants.map(({ name, sample }) => [name, () => sample(key)])),
      samples,
    );
    rows.push({ title, times, target });
  }
  for (const child of children) child.stop();
  return rows;
}
