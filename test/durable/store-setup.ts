import { onTestFinished } from 'vitest';
import { openStore } from '../../packages/sdk/src/store/open.js';
import type { Store } from '../../packages/sdk/src/store/types.js';
import { Channel } from '../../packages/server/src/client/channel.js';
import { remoteStore } from '../../packages/server/src/client/store.js';
import { KEYS, startDaemon } from '../support/daemon.js';

export const HOUR_MS = 3_600_000;
export const keyOf = (id: string, owner = 'alice') => ({ owner, id });
export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const holding = (holder = 'first', holdMs = HOUR_MS) => ({ holder, holdMs });
export const start = (text = 'start', changes = {}) => ({
  ...holding(),
  chunk: bytesOf(text),
  status: 'running',
  expiryMs: HOUR_MS,
  ...changes,
});
export const append = (text: string, holder = 'first') => ({ ...holding(holder), chunk: bytesOf(text) });

export async function journalOf(store: Store, key = keyOf('run')) {
  return (await store.readRun(key))?.chunks.map((chunk) => new TextDecoder().decode(chunk));
}

export function opened(option: string | Store | undefined) {
  const store = openStore(option);
  onTestFinished(() => store.close());
  return store;
}

/** A daemon for the current test, and the store that each of its identities sees. */
export async function daemonWith(store: string | Store, policy = {}) {
  const daemon = await startDaemon({ store, policy });
  onTestFinished(() => daemon[Symbol.asyncDispose]());
  const url = `${daemon.url}/v1/connect`;
  function channelOf(name: keyof typeof KEYS) {
    const channel = new Channel(new URL(url), { authorization: `Bearer ${KEYS[name]}` });
    onTestFinished(() => channel.close());
    return channel;
  }
  return { daemon, url, channelOf, alice: remoteStore(channelOf('alice')), bob: remoteStore(channelOf('bob')) };
}

/** The two runs that each fixture in store-fixtures/ holds. */
export const FIXTURE_RUNS = [
  { key: keyOf('paused-é', ''), status: 'paused', journal: ['one', 'two ✓'] },
  { key: keyOf('finished'), status: 'ok', journal: ['only'] },
];
