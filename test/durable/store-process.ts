// A process that shares a store with others. The test bundles it, and calls one of these with the store's option.

import { once } from 'node:events';
import { openStore } from '../../packages/sdk/src/store/open.js';
import type { Store } from '../../packages/sdk/src/store/types.js';
import { Channel } from '../../packages/server/src/client/channel.js';
import { remoteStore } from '../../packages/server/src/client/store.js';

const key = { owner: 'alice', id: 'run' };
const holder = String(process.pid);

export const throughDaemon = (url: string, apiKey: string) =>
  remoteStore(new Channel(new URL(url), { authorization: `Bearer ${apiKey}` }));

/** Tries to create the run, and then some times takes it and appends the number of chunks that it found there. */
export async function race(option: string | Store, turns: number) {
  const store = openStore(option);
  console.log('ready');
  await once(process.stdin.resume(), 'end');
  const first = { holder, holdMs: 0, chunk: Buffer.from('0'), status: 'running', expiryMs: 600_000 };
  if (await store.createRun(key, first)) console.log('created');
  for (let turn = 0; turn < turns; turn++) {
    while ((await store.holdRun(key, { holder, holdMs: 30_000 })) === 'busy')
      await new Promise((go) => setTimeout(go, 2));
    const { chunks } = (await store.readRun(key))!;
    await store.updateRun(key, { holder, holdMs: 0, chunk: Buffer.from(String(chunks.length)) });
  }
  await store.close();
}

/** Appends numbered chunks of several pages each, and prints each number once it is committed, until it is killed. */
export async function write(option: string | Store) {
  const store = openStore(option);
  const update = (n: number) => ({ holder, holdMs: 200, chunk: Buffer.from(String(n).padEnd(20_000)) });
  await store.createRun(key, { ...update(0), status: 'running', expiryMs: 600_000 });
  for (let n = 1; n < 2000 && (await store.updateRun(key, update(n))); n++) console.log(n);
  await once(process.stdin.resume(), 'end');
}
