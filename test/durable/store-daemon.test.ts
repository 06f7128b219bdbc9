import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from 'hardwall/server';
import { expect, test, vi } from 'vitest';
import { remoteStore } from '../../packages/server/src/client/store.js';
import { scratchFolder } from '../support/scratch.js';
import { append, daemonWith, holding, HOUR_MS, journalOf, keyOf, opened, start } from './store-setup.js';

const key = keyOf('run');
const refused = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });

test("a run belongs to the connection's identity, whatever owner is named", async () => {
  const local = opened(scratchFolder());
  const { alice, bob, channelOf } = await daemonWith(local);
  await local.createRun(keyOf('run', ''), start('local'));
  await alice.createRun(keyOf('run', ''), start('of alice'));
  expect([await journalOf(local, keyOf('run', '')), await journalOf(local)]).toEqual([['local'], ['of alice']]);
  for (const owner of ['', 'alice']) {
    expect([await bob.listRuns(owner), await bob.readRun(keyOf('run', owner))]).toEqual([[], undefined]);
    const asking = channelOf('bob').ask({ op: 'store', call: { method: 'read', id: 'run', owner } });
    await expect(asking).rejects.toMatchObject(refused('INVALID_OPTIONS', 'owner'));
  }
});

test('the policy lowers a hold and an expiry', async () => {
  const { alice } = await daemonWith(scratchFolder(), { runHoldMs: 20, runExpiryMs: 60_000 });
  const lapses = (holder: string) =>
    vi.waitFor(async () => expect(await alice.holdRun(key, holding(holder))).toBe('held'), 5000);
  await alice.createRun(key, start());
  const created = await alice.readRun(key);
  await lapses('second');
  await lapses('third');
  await alice.updateRun(key, { ...holding('third'), expiryMs: HOUR_MS });
  const updated = await alice.readRun(key);
  await lapses('fourth');
  expect([created, updated].map((run) => run.expiresAt - run.updatedAt)).toEqual([60_000, 60_000]);
});

test("the policy bounds a journal and an identity's total, also for writes made at once and after a restart", async () => {
  const folder = scratchFolder();
  const policy = { journalBytes: 1000, storeBytes: 3 * 4096 + 1200 };
  const { alice, bob } = await daemonWith(folder, policy);
  await alice.createRun(key, start('x'.repeat(999)));
  expect(await alice.updateRun(key, append('y', 'stranger'))).toBe(false);
  expect(await alice.updateRun(key, append('y'))).toBe(true);
  await expect(alice.updateRun(key, append('z'))).rejects.toMatchObject(
    refused('REQUEST_TOO_LARGE', 'policy.journalBytes'),
  );

  const others = await Promise.allSettled(
    [...'abcdef'].map((id) => alice.createRun(keyOf(id), start('x'.repeat(100)))),
  );
  expect(others.filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
  expect(await alice.createRun(key, start())).toBe(false);
  expect(await alice.updateRun(key, { ...holding('first', 0), status: 'error' })).toBe(true);
  expect(await bob.createRun(key, start())).toBe(true);

  const { alice: later } = await daemonWith(folder, policy);
  await expect(later.createRun(keyOf('g'), start())).rejects.toMatchObject(
    refused('RATE_LIMITED', 'policy.storeBytes'),
  );
  await later.deleteRun(key);
  expect(await later.createRun(keyOf('g'), start())).toBe(true);
});

test('a long answer comes in pages, which only its identity can ask for and which count against its buffer', async () => {
  const { alice, channelOf } = await daemonWith(scratchFolder(), { responseBytes: 4096, bufferBytes: 2 ** 20 });
  for (let n = 0; n < 12; n++) await alice.createRun(keyOf(String(n).padEnd(500)), start());
  expect(await alice.listRuns('')).toHaveLength(12);

  await alice.createRun(key, start('x'.repeat(600_000)));
  const { cursor } = await channelOf('alice').ask({ op: 'store', call: { method: 'read', id: 'run' } });
  const more = (name) => channelOf(name).ask({ op: 'store', call: { method: 'more', cursor } });
  await expect(more('bob')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  await expect(alice.readRun(key)).rejects.toMatchObject({ code: 'RATE_LIMITED', retryable: true });
  expect(await more('alice')).toHaveProperty('cursor');
});

test('a run that is under way records its calls while its identity is at its limit and the daemon drains', async () => {
  const { alice, daemon } = await daemonWith(scratchFolder(), { concurrency: 1 });
  await alice.createRun(key, start());
  await using client = await daemon.client();
  let closing;
  async function record() {
    closing = daemon.close();
    return alice.updateRun(key, append('call'));
  }
  expect(await client.run('return await record()', { tools: { record } })).toMatchObject({ value: true });
  await closing;
});

test('a daemon whose store is unusable or turned off, or that has none, says so', async () => {
  const file = join(scratchFolder(), 'a-file');
  writeFileSync(file, '');
  const { alice, daemon, channelOf } = await daemonWith(file);
  const error = await alice.createRun(key, start()).catch((thrown) => thrown);
  expect(error).toMatchObject(refused('STORE_UNAVAILABLE', 'Its operator must give it a `store`'));
  expect(error.message).not.toContain(file);
  expect(daemon.records).toContainEqual(
    expect.objectContaining({ event: 'store', reason: expect.stringMatching(/^E/) }),
  );

  const off = await daemonWith(scratchFolder(), { storeBytes: 0 });
  await expect(off.alice.createRun(key, start())).rejects.toMatchObject(
    refused('STORE_UNAVAILABLE', 'policy.storeBytes'),
  );

  // To an older daemon, `store` is an operation like any other that it does not know.
  const channel = channelOf('alice');
  const older = remoteStore({ ask: (operation, options) => channel.ask({ ...operation, op: 'unknown' }, options) });
  await expect(older.readRun(key)).rejects.toMatchObject({
    ...refused('STORE_UNAVAILABLE', 'upgrade'),
    retryable: false,
  });

  for (const store of ['', 'postgres://localhost/app', { query() {} }, null]) {
    await expect(serve({ port: 0, store })).rejects.toMatchObject(refused('INVALID_OPTIONS', 'postgresStore(pool)'));
  }
});
