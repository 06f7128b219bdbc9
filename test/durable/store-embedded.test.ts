import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { append, FIXTURE_RUNS, holding, journalOf, keyOf, opened, start } from './store-setup.js';

const key = keyOf('run');
const fileIn = (folder: string) => join(folder, 'runs.sqlite');
const modeOf = (path: string) => statSync(path).mode & 0o777;
const contentsOf = (folder: string) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();
const damaged = (text: string) => ({ code: 'STORE_DAMAGED', retryable: false, message: expect.stringContaining(text) });

/** The folder of a closed store that has one run, of three chunks. */
async function filled() {
  const folder = scratchFolder();
  const store = opened(folder);
  await store.createRun(key, start());
  for (const text of ['the second chunk', 'third']) await store.updateRun(key, append(text));
  await store.close();
  return folder;
}

function execute(folder: string, sql: string) {
  using database = new DatabaseSync(fileIn(folder));
  database.exec(sql);
}

test('nothing is written until a run is created, and then only its user can read it', async () => {
  const parent = scratchFolder();
  chmodSync(parent, 0o755);
  const folder = join(parent, 'a/b');
  const store = opened(folder);
  await Promise.all([store.listRuns(''), store.readRun(key), store.holdRun(key, holding()), store.deleteRun(key)]);
  expect(readdirSync(parent)).toEqual([]);

  await store.createRun(key, start());
  expect([parent, join(parent, 'a'), folder].map(modeOf)).toEqual([0o755, 0o700, 0o700]);
  expect(readdirSync(folder).map((name) => modeOf(join(folder, name)))).toEqual([0o600, 0o600, 0o600]);
  await store.close();
  expect(readdirSync(folder)).toEqual(['runs.sqlite']);

  await opened(parent).createRun(key, start());
  expect([parent, fileIn(parent)].map(modeOf)).toEqual([0o755, 0o600]);
});

test('the folder is fixed when the store is opened: the option, HARDWALL_STORE, or the state folder', async () => {
  const root = scratchFolder();
  onTestFinished(() => void vi.unstubAllEnvs());
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(root);
  vi.stubEnv('XDG_STATE_HOME', join(root, 'state'));
  vi.stubEnv('HARDWALL_STORE', 'named');
  const stores = [opened('relative'), opened(undefined)];
  vi.stubEnv('HARDWALL_STORE', '');
  stores.push(opened(undefined));
  cwd.mockRestore();
  for (const store of stores) await store.createRun(key, start());
  expect(['relative', 'named', 'state/hardwall'].filter((name) => !existsSync(fileIn(join(root, name))))).toEqual([]);
});

test("closing leaves the user's own store open", async () => {
  const own = opened(scratchFolder());
  const close = vi.spyOn(own, 'close');
  const store = opened(own);
  await store.createRun(key, start());
  await store.close();
  expect(close).not.toHaveBeenCalled();
  expect(await journalOf(own)).toEqual(['start']);
});

test("waiting for another's lock leaves the event loop free, and keeps updates in order", async () => {
  const folder = await filled();
  const store = opened(folder);
  using other = new DatabaseSync(fileIn(folder));
  other.exec('BEGIN IMMEDIATE');
  expect(await journalOf(store)).toHaveLength(3);
  const updates = Promise.all(['4', '5', '6'].map((text) => store.updateRun(key, append(text))));
  // Only this event loop can release the lock.
  expect(await Promise.race([updates, delay(50, 'waiting')])).toBe('waiting');
  other.exec('COMMIT');
  expect(await updates).toEqual([true, true, true]);
  expect((await journalOf(store))!.slice(3)).toEqual(['4', '5', '6']);
});

test('the bytes of deleted and expired runs leave the files', async () => {
  const folder = scratchFolder();
  const first = opened(folder);
  await first.createRun(keyOf('kept'), start('KEPT'));
  await first.createRun(key, start('DELETED'));
  await first.deleteRun(key);
  expect(contentsOf(folder)).not.toContain('DELETED');
  for (let n = 0; n < 40; n++) await first.createRun(keyOf(`${n}`), start('EXPIRED'.repeat(5000), { expiryMs: 1 }));
  await first.close();
  await delay(10);

  const second = opened(folder);
  for (const _ of [1, 2]) await second.listRuns('');
  expect(contentsOf(folder).match(/KEPT|EXPIRED/g)).toEqual(['KEPT']);
  expect(statSync(fileIn(folder)).size).toBeLessThan(100_000);
});

test('a store that is deleted while it is open is not written to unseen', async () => {
  const folder = await filled();
  const store = opened(folder);
  await store.updateRun(key, append('fourth'));
  rmSync(folder, { recursive: true });
  expect(await store.updateRun(key, append('lost'))).toBe(false);
  await store.createRun(key, start('new'));
  expect(await journalOf(opened(folder))).toEqual(['new']);
});

test.for([
  ['DELETE FROM chunks WHERE seq = 2', 'missing or has changed'],
  ['DELETE FROM chunks WHERE seq = 3', 'missing or has changed'],
  ["UPDATE chunks SET data = CAST('the second chunK' AS BLOB) WHERE seq = 2", 'missing or has changed'],
  ['DROP TABLE chunks', 'is damaged'],
  ['PRAGMA user_version = 2', 'has format 2, and this release reads 1. Upgrade Hardwall'],
  ['PRAGMA application_id = 7', "another program's database"],
])('damage is a clear error: %s', async ([sql, text]) => {
  const folder = await filled();
  execute(folder, sql);
  await expect(opened(folder).readRun(key)).rejects.toMatchObject(damaged(text));
});

test('a file that is cut short, or is no database, is refused and left as it is', async () => {
  const folder = await filled();
  for (const bytes of [readFileSync(fileIn(folder)).subarray(0, 6000), Buffer.from('some notes\n'.repeat(99))]) {
    writeFileSync(fileIn(folder), bytes);
    await expect(opened(folder).createRun(key, start())).rejects.toMatchObject(damaged(fileIn(folder)));
    expect(readFileSync(fileIn(folder)).equals(bytes)).toBe(true);
  }
});

test('a store that a newer release upgrades while it is open takes no more writes', async () => {
  const folder = await filled();
  const store = opened(folder);
  await store.updateRun(key, holding());
  execute(folder, 'PRAGMA user_version = 2');
  await expect(store.updateRun(key, append('x'))).rejects.toMatchObject(damaged('Upgrade Hardwall'));
});

test('a folder that cannot be written to is a clear error, until it is mended', async () => {
  const folder = join(scratchFolder(), 'store');
  const store = opened(folder);
  const unavailable = {
    code: 'STORE_UNAVAILABLE',
    retryable: true,
    message: expect.stringContaining('HARDWALL_STORE'),
  };
  writeFileSync(folder, '');
  await expect(store.createRun(key, start())).rejects.toMatchObject(unavailable);
  rmSync(folder);
  mkdirSync(folder);
  expect(await store.createRun(key, start())).toBe(true);
});

test('a store in format 1, restored from a backup, is read, written and made private', async () => {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, 'store-fixtures/format-1.sqlite'), fileIn(folder));
  chmodSync(fileIn(folder), 0o644);
  const store = opened(folder);
  for (const { key: own, status, journal } of FIXTURE_RUNS) {
    expect(await store.listRuns(own.owner)).toMatchObject([{ id: own.id, status, held: false }]);
    await store.holdRun(own, holding());
    await store.updateRun(own, append('more'));
    expect(await journalOf(store, own)).toEqual([...journal, 'more']);
  }
  expect(readdirSync(folder).map((name) => modeOf(join(folder, name)))).toEqual([0o600, 0o600, 0o600]);
});
