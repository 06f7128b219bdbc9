// The reaper is a detached process that removes a sandbox's containers if the process that owns them dies. It notices
// the death when its stdin closes. It uses node:http directly, because dockerode would double the memory of a process
// that mostly waits.

import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentFor } from '../connect/transport.js';
import type { ReaperConfig } from './reaper.js';

const MAX_ROUNDS = 20;
const PAUSE_MS = 500;

function call({ endpoint, apiVersion }: ReaperConfig, method: string, path: string): Promise<string> {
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

/** Removes the owner's containers. Returns true if there were none. */
async function removeAll(config: ReaperConfig): Promise<boolean> {
  const filters = encodeURIComponent(JSON.stringify({ label: [config.label] }));
  const found: { Id: string }[] = JSON.parse(await call(config, 'GET', `/containers/json?all=1&filters=${filters}`));
  await Promise.all(found.map(({ Id }) => call(config, 'DELETE', `/containers/${Id}?force=1&v=1`)));
  return found.length === 0;
}

async function main(): Promise<void> {
  // A supervisor may signal every process of a service at once. The reaper must outlive its owner, so it ignores that.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  process.stdout.on('error', () => {}).write('ready');

  const latest = (await text(process.stdin)).trim().split('\n').at(-1);
  if (!latest) return;
  const config: ReaperConfig = JSON.parse(latest);
  // Always look at least twice, because a container that was being created may appear after the first look.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const clean = await removeAll(config).catch((error: NodeJS.ErrnoException) => error.code === 'ENOENT');
    if (clean && round > 0) return;
    await sleep(PAUSE_MS);
  }
}

void main();
