import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { postgresStore } from 'hardwall/postgres';
import { Pool } from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StoredSnapshots } from '../../packages/sdk/src/workspace/snapshots.js';
import { scratchFolder } from '../support/scratch.js';
import { useStores } from '../support/stores.js';
import { append, FIXTURE_RUNS, holding, journalOf, keyOf, start } from './store-setup.js';

const newStore = useStores();
const key = keyOf('run');

function poolOf(settings: object) {
  const pool = new Pool(settings);
  onTestFinished(() => pool.end());
  return pool;
}

test('tables are made only for a run, an update is one query, and expired runs are removed', async (context) => {
  const { option: store, pool } = await newStore('postgres', context);
  await store.listRuns('');
  expect((await pool.query("SELECT to_regclass('hardwall_runs') AS name")).rows).toEqual([{ name: null }]);

  await store.createRun(key, start());
  const query = vi.spyOn(pool, 'query');
  await store.updateRun(key, { ...append('x'), status: 'ok', expiryMs: 1 });
  expect(query).toHaveBeenCalledTimes(1);
  await delay(10);
  await postgresStore(pool).listRuns('');
  expect((await pool.query('SELECT run FROM hardwall_runs UNION SELECT run FROM hardwall_chunks')).rows).toEqual([]);
});

test("the app's clock, type parsers and transaction settings change nothing", async (context) => {
  const { settings } = await newStore('postgres', context);
  const options = `${settings.options} -c default_transaction_isolation=serializable -c synchronous_commit=off`;
  const BYTEA = 17;
  const getTypeParser = (type: number) => (text: string) => (type === BYTEA ? Buffer.from(text.slice(2), 'hex') : text);
  const pool = poolOf({ ...settings, options, types: { getTypeParser } });
  const store = postgresStore(pool);
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const created = await Promise.all(names.map(() => store.createRun(key, start('start', { holdMs: 0 }))));
  expect(created.filter(Boolean)).toHaveLength(1);
  expect(await store.readRun(key)).toMatchObject({ held: false, bytes: 5 });
  const outcomes = await Promise.all(names.map((name) => store.holdRun(key, holding(name))));
  expect(outcomes.filter((outcome) => outcome !== 'busy')).toEqual(['held']);

  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2999, 0));
  onTestFinished(() => now.mockRestore());
  expect(await store.holdRun(key, holding())).toBe('busy');

  // A deferred trigger runs as its transaction commits.
  await pool.query(`
    CREATE TABLE commits (setting text);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN INSERT INTO commits VALUES (current_setting(''synchronous_commit'')); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER note AFTER INSERT ON hardwall_chunks INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()`);
  await store.updateRun(key, append('x', names[outcomes.indexOf('held')]));
  const { rows } = await pool.query("SELECT setting, current_setting('synchronous_commit') AS afterwards FROM commits");
  expect(rows).toEqual([{ setting: 'on', afterwards: 'off' }]);
});

test.for([
  ['DELETE FROM hardwall_chunks WHERE seq = 1', 'missing or has changed'],
  ['DELETE FROM hardwall_chunks', 'missing or has changed'],
  ["UPDATE hardwall_chunks SET data = 'other' WHERE seq = 1", 'missing or has changed'],
  ['DROP TABLE hardwall_chunks', 'is damaged'],
  ['DELETE FROM hardwall_format', 'Restore it'],
  ['UPDATE hardwall_format SET version = 2; ALTER TABLE hardwall_runs DROP holder', 'Upgrade Hardwall'],
])('damage is a clear error: %s', async ([sql, text], context) => {
  const { option: store, pool } = await newStore('postgres', context);
  await store.createRun(key, start());
  await store.updateRun(key, append('two'));
  await pool.query(sql);
  await expect(store.readRun(key)).rejects.toMatchObject({
    code: 'STORE_DAMAGED',
    message: expect.stringContaining(text),
  });
});

test('a store that a newer release has upgraded takes no more writes', async (context) => {
  const { option: store, pool } = await newStore('postgres', context);
  await store.createRun(key, start());
  await pool.query('UPDATE hardwall_format SET version = 2');
  const writes = [store.updateRun(key, append('x')), store.createRun(keyOf('new'), start()), store.deleteRun(key)];
  await Promise.all(writes.map((write) => expect(write).rejects.toThrow('has format 2, and this release reads 1')));
  await pool.query('UPDATE hardwall_format SET version = 1');
  expect(await store.listRuns('alice')).toMatchObject([{ id: 'run', bytes: 5 }]);
});

test('a database that is down, or anything but a pool, is a clear error', async () => {
  const store = postgresStore(poolOf({ host: scratchFolder() }));
  await expect(store.createRun(key, start())).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', retryable: true });
  for (const given of [undefined, 'postgres://localhost/app'])
    expect(() => postgresStore(given)).toThrow('new pg.Pool');
});

test('a store in format 1 is read and written', async (context) => {
  const { option: store, pool } = await newStore('postgres', context);
  await pool.query(readFileSync(join(import.meta.dirname, 'store-fixtures/format-1.sql'), 'utf8'));
  for (const { key: own, status, journal } of FIXTURE_RUNS) {
    expect(await store.listRuns(own.owner)).toMatchObject([{ id: own.id, status, held: false }]);
    await store.holdRun(own, holding());
    await store.updateRun(own, append('more'));
    expect(await journalOf(store, own)).toEqual([...journal, 'more']);
  }
  expect(await store.createRun(key, start())).toBe(true);

  const snapshots = new StoredSnapshots(store.snapshots, 'alice');
  const added = await snapshots.save({ image: 'busybox', limits: {} }, [Buffer.from('new')]);
  const whole = { id: 'whole', bytes: 6, image: 'python:3.13-slim', limits: { diskMb: 40 } };
  expect(await snapshots.list()).toMatchObject([added, whole]);
  expect(Buffer.concat(await Array.fromAsync(snapshots.read('whole'))).toString()).toBe('onetwo');
});
