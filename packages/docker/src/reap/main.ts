// The reaper: a detached process that removes its owner's containers when the pipe from the owner closes.
// It speaks HTTP itself, since dockerode would double the memory of a process that mostly waits.

import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentFor } from '../connect/transport.js';
import type { Orders } from './reaper.js';

const ROUNDS = 20;
const PAUSE_MS = 500;

function call({ endpoint, apiVersion }: Orders, method: string, path: string): Promise<string> {
  const options = {
    agent: agentFor(endpoint),
    method,
    path: `/${apiVersion}${path}`,
    signal: AbortSignal.timeout(30_000),
  };
  return new Promise((resolve, reject) => {
    request(options, (response) => resolve(text(response)))
      .on('error', reject)
      .end();
  });
}

/** Says whether there was nothing to remove. */
async function removeAll(orders: Orders): Promise<boolean> {
  const filters = encodeURIComponent(JSON.stringify({ label: [orders.label] }));
  const found: { Id: string }[] = JSON.parse(await call(orders, 'GET', `/containers/json?all=1&filters=${filters}`));
  await Promise.all(found.map(({ Id }) => call(orders, 'DELETE', `/containers/${Id}?force=1&v=1`)));
  return found.length === 0;
}

async function main(): Promise<void> {
  // A supervisor that signals every process of a service must not end this one before its owner.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  process.stdout.on('error', () => {}).write('ready');

  const latest = (await text(process.stdin)).trim().split('\n').at(-1);
  if (!latest) return;
  const orders: Orders = JSON.parse(latest);
  // The first look is never the last: a creation that was under way may finish after it.
  for (let round = 0; round < ROUNDS; round++) {
    const clean = await removeAll(orders).catch((error: NodeJS.ErrnoException) => error.code === 'ENOENT');
    if (clean && round > 0) return;
    await sleep(PAUSE_MS);
  }
}

void main();
