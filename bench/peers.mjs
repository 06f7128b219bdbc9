// The isolate tier against its peers, each in a process of its own: two versions of isolated-vm cannot share one.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { interleave } from './measure.mjs';
import { workloads } from './workloads.mjs';

const NEEDS_ADDON = ['--no-node-snapshot'];
const CONTENDERS = { hardwall: [], floor: [], bare: NEEDS_ADDON, tanstack: NEEDS_ADDON, run: [] };

async function start(name, execArgv) {
  const child = fork(new URL('contender.mjs', import.meta.url), [name], { execArgv });
  child.on('exit', (code, signal) => {
    if (child.done) return;
    throw new Error(`${name} ended early (${signal ?? code})`);
  });
  await once(child, 'message');
  return child;
}

export async function measurePeers() {
  const children = [];
  for (const [name, flags] of Object.entries(CONTENDERS)) children.push([name, await start(name, flags)]);
  const rows = [];
  for (const [key, { title, samples, target, hasFloor }] of Object.entries(workloads)) {
    const sampler = (child) => async () => (child.send(key), (await once(child, 'message'))[0]);
    const entrants = children.filter(([name]) => name !== 'floor' || hasFloor);
    const times = await interleave(
      Object.fromEntries(entrants.map(([name, child]) => [name, sampler(child)])),
      samples,
    );
    rows.push({ title, times, target });
  }
  for (const [, child] of children) {
    child.done = true;
    child.disconnect();
  }
  return rows;
}
