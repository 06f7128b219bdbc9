import { expect } from 'vitest';

export const KEYS = { alice: 'alice-0123456789abcdef', bob: 'bob-0123456789abcdef' };
const NONE = { idle: 0, busy: 0, starting: 0, stopping: 0, parked: 0, queued: 0 };

/** A daemon in this process, on loopback. Its closing fails the test if a worker or a session is left. */
export async function startDaemon({ policy, ...options } = {}) {
  // Here, so that a test file which starts no daemon does not load one.
  const [{ serve }, { connect }] = await Promise.all([import('hardwall/server'), import('hardwall/client')]);
  const records = [];
  const log = (record) => records.push(record);
  const daemon = await serve({ port: 0, keys: KEYS, log, policy: { trust: 'semi-trusted', ...policy }, ...options });
  const post = (path, body, { key = KEYS.alice, headers, ...init } = {}) =>
    fetch(daemon.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, ...headers },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      ...init,
    });
  async function dispose() {
    await daemon.close({ drainMs: 0 });
    expect(await daemon.stats()).toMatchObject({ isolates: NONE, containers: NONE, sessions: 0, workspaces: 0 });
    expect(records.filter(({ event }) => event === 'fault')).toEqual([]);
  }
  const client = (name = 'alice', defaults = {}) => connect(daemon.url, { apiKey: KEYS[name], ...defaults });
  return { ...daemon, records, post, client, [Symbol.asyncDispose]: dispose };
}

/** `createSandbox`, but through a daemon of its own, which starts on first use. */
export function throughDaemon({ pool, docker, images, localMemoryMb, store, exec, ...defaults } = {}) {
  const policy = { images: exec?.image ? [exec.image] : [], services: true };
  let opening;
  const open = async () => {
    const daemon = await startDaemon({ pool, docker, images, localMemoryMb, store, policy });
    return { daemon, client: await daemon.client('alice', { exec, ...defaults }) };
  };
  const forward =
    (method) =>
    (...args) =>
      (opening ??= open()).then(({ client }) => client[method](...args));
  async function close() {
    if (!opening) return;
    const { daemon, client } = await opening;
    await client.close();
    const left = { busy: 0, parked: 0, queued: 0 };
    expect(await daemon.stats()).toMatchObject({ isolates: left, containers: left, sessions: 0, workspaces: 0 });
    await daemon[Symbol.asyncDispose]();
  }
  const methods = ['run', 'exec', 'context', 'workspace', 'invoke', 'warm', 'stats'];
  const snapshots = {
    list: async () => (await (opening ??= open())).client.snapshots.list(),
    delete: async (id) => (await (opening ??= open())).client.snapshots.delete(id),
  };
  return { ...Object.fromEntries(methods.map((method) => [method, forward(method)])), snapshots, close };
}
