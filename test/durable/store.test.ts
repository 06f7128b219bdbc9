// What every store promises: the embedded one, PostgreSQL's, and a daemon's as its client sees it.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi, type TestContext } from 'vitest';
import { KEYS } from '../support/daemon.js';
import { checkout } from '../support/processes.js';
import { STORE_KINDS, useStores } from '../support/stores.js';
import { append, daemonWith, holding, HOUR_MS, journalOf, keyOf, opened, start } from './store-setup.js';

const newStore = useStores();
const key = keyOf('run');
const folder = mkdtempSync(join(tmpdir(), 'hw-'));
const bundle = join(folder, 'store-process.mjs');

beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'store-process.ts')],
    outfile: bundle,
    bundle: true,
    platform: 'node',
    format: 'esm',
    tsconfig: join(checkout, 'tsconfig.base.json'),
    external: ['dockerode', 'rolldown'],
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  });
});
afterAll(() => rmSync(folder, { recursive: true }));

/** Starts a process that calls a function of store-process.ts. */
function startProcess(call: string) {
  const code = `import { race, write, throughDaemon } from '${pathToFileURL(bundle)}'; await ${call};`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', code]);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  const printed = (text: string) => vi.waitFor(() => expect(output.stdout, output.stderr).toContain(text), 30_000);
  return { child, output, printed, closed: once(child, 'close') };
}

describe.for([...STORE_KINDS, 'daemon'] as const)('%s', (kind) => {
  /** `store` is for the owner alice, and `other` for bob. */
  async function setUp(context: TestContext) {
    const { option, source } = await newStore(kind === 'daemon' ? 'embedded' : kind, context);
    if (kind !== 'daemon') return { store: opened(option), other: opened(option), source };
    const { alice, bob, url } = await daemonWith(option, { responseBytes: 100_000 });
    return { store: alice, other: bob, source: `throughDaemon('${url}', '${KEYS.alice}')` };
  }

  test('a run is created once, appended to, listed and deleted', async (context) => {
    const { store } = await setUp(context);
    const nothing = () =>
      Promise.all([
        store.readRun(key),
        store.holdRun(key, holding()),
        store.updateRun(key, append('x')),
        store.deleteRun(key),
      ]);
    expect(await store.listRuns('alice')).toEqual([]);
    expect(await nothing()).toEqual([undefined, 'missing', false, false]);

    const before = Date.now();
    expect(await store.createRun(key, start())).toBe(true);
    expect(await store.createRun(key, start('again'))).toBe(false);
    expect(await store.updateRun(key, append('two'))).toBe(true);
    expect(await store.updateRun(key, append(''))).toBe(true);
    expect(await store.updateRun(key, { ...holding('first', 1000.5), status: 'paused' })).toBe(true);
    expect(await store.updateRun(key, append('three'))).toBe(true);
    expect(await journalOf(store)).toEqual(['start', 'two', 'three']);

    await store.createRun(keyOf('later'), start('', { holdMs: 0 }));
    const [later, row] = await store.listRuns('alice');
    expect(later).toMatchObject({ id: 'later', held: false, bytes: 0 });
    expect(await journalOf(store, keyOf('later'))).toEqual([]);
    const { createdAt, updatedAt } = row;
    const expiresAt = new Date(+createdAt + HOUR_MS);
    expect(row).toEqual({ id: 'run', status: 'paused', held: true, bytes: 13, createdAt, updatedAt, expiresAt });
    expect([before, +createdAt, +updatedAt, Date.now()]).toSatisfy((times) =>
      times.every((time, at) => time >= (times[at - 1] ?? 0)),
    );
    expect(await store.readRun(key)).toMatchObject(row);

    expect(await store.deleteRun(key)).toBe(true);
    expect(await nothing()).toEqual([undefined, 'missing', false, false]);
    await store.createRun(key, start('new'));
    expect(await journalOf(store)).toEqual(['new']);
  });

  test('only the holder writes, and one that gave up or was replaced cannot go on', async (context) => {
    const { store } = await setUp(context);
    await store.createRun(key, start());
    expect(await store.holdRun(key, holding('second'))).toBe('busy');
    expect(await store.updateRun(key, append('stranger', 'second'))).toBe(false);

    await store.updateRun(key, holding('first', 1));
    await delay(10);
    expect(await store.readRun(key)).toMatchObject({ held: false });
    expect(await store.updateRun(key, { ...append('late, but not replaced'), holdMs: 1 })).toBe(true);
    await delay(10);
    expect(await store.holdRun(key, holding('second'))).toBe('held');
    expect(await store.updateRun(key, { ...append('replaced'), status: 'ok' })).toBe(false);

    expect(await store.updateRun(key, { ...append('last', 'second'), holdMs: 0 })).toBe(true);
    expect(await store.updateRun(key, append('given up', 'second'))).toBe(false);
    expect(await store.readRun(key)).toMatchObject({ held: false, status: 'running' });
    expect(await journalOf(store)).toEqual(['start', 'late, but not replaced', 'last']);

    const outcomes = await Promise.all(['a', 'b', 'c', 'd'].map((name) => store.holdRun(key, holding(name))));
    expect(outcomes.toSorted()).toEqual(['busy', 'busy', 'busy', 'held']);
  });

  test('an expired run is as if it had been deleted', async (context) => {
    const { store } = await setUp(context);
    await store.createRun(key, start());
    await store.updateRun(key, { ...append('old'), expiryMs: 1 });
    await delay(10);
    expect(await store.readRun(key)).toBeUndefined();
    expect(await store.listRuns('alice')).toEqual([]);
    expect(await store.holdRun(key, holding('second'))).toBe('missing');
    expect(await store.updateRun(key, { ...holding(), expiryMs: HOUR_MS })).toBe(false);
    expect(await store.deleteRun(key)).toBe(false);
    expect(await store.createRun(key, start('new', { expiryMs: Number.MAX_SAFE_INTEGER }))).toBe(true);
    expect(await journalOf(store)).toEqual(['new']);
  });

  test("an owner cannot tell that another's run exists, and may use its id", async (context) => {
    const { store, other } = await setUp(context);
    const bobs = keyOf('run', 'bob');
    await store.createRun(key, start('of alice'));
    expect(await other.listRuns('bob')).toEqual([]);
    expect(await other.readRun(bobs)).toBeUndefined();
    expect(await other.holdRun(bobs, holding())).toBe('missing');
    expect(await other.updateRun(bobs, append('x'))).toBe(false);
    expect(await other.deleteRun(bobs)).toBe(false);
    expect(await other.createRun(bobs, start('of bob'))).toBe(true);
    expect([await journalOf(store), await journalOf(other, bobs)]).toEqual([['of alice'], ['of bob']]);
  });

  test('ids stay text, and bytes come back exactly, however many', async (context) => {
    const { store } = await setUp(context);
    const ids = [
      'a',
      'A',
      'a ',
      '1',
      '01',
      "'; DROP TABLE runs; --",
      '../x',
      '%',
      '\u00e9',
      'e\u0301',
      '語'.repeat(512),
    ];
    for (const id of ids) expect(await store.createRun(keyOf(id), start(id))).toBe(true);
    expect((await store.listRuns('alice')).map(({ id }) => id)).toEqual(ids.toReversed());
    for (const id of ['a\0b', '\ud800', 'x'.repeat(513)]) {
      await expect(store.createRun(keyOf(id), start())).rejects.toThrow(/INVALID_OPTIONS: a run's id/);
    }

    // Each is a view into a larger buffer, and together they are many times a daemon's largest answer.
    const chunks = [1, 700_000, 300_000].map((length) => randomBytes(length + 2).subarray(1, -1));
    await store.createRun(key, start(''));
    for (const chunk of chunks) await store.updateRun(key, { ...holding(), chunk });
    const read = (await store.readRun(key))!.chunks;
    expect(read.map((chunk, at) => Buffer.compare(chunk, chunks[at]))).toEqual([0, 0, 0]);
  });

  test('processes that start on an empty store at once create one run, and take turns with it', async (context) => {
    const { store, source } = await setUp(context);
    const racers = [1, 2, 3].map(() => startProcess(`race(${source}, 10)`));
    for (const { printed } of racers) await printed('ready');
    for (const { child } of racers) child.stdin.end();
    expect(await Promise.all(racers.map(async ({ closed, output }) => [(await closed)[0], output.stderr]))).toEqual(
      racers.map(() => [0, '']),
    );
    expect(racers.filter(({ output }) => output.stdout.includes('created'))).toHaveLength(1);
    expect(await journalOf(store)).toEqual(Array.from({ length: 31 }, (_, n) => String(n)));
  });

  test('a writer that is killed loses nothing that it was told was stored, and its run is taken over', async (context) => {
    const { store, source } = await setUp(context);
    const { child, output, printed, closed } = startProcess(`write(${source})`);
    await printed('\n10\n');
    child.kill('SIGKILL');
    expect(await closed).toEqual([null, 'SIGKILL']);
    await vi.waitFor(async () => expect(await store.holdRun(key, holding())).toBe('held'), 10_000);
    const journal = (await journalOf(store))!;
    expect(journal.length).toBeGreaterThan(Number(output.stdout.trim().split('\n').at(-1)));
    expect(journal.filter((text, n) => text !== String(n).padEnd(20_000))).toEqual([]);
    expect(await store.updateRun(key, append('taken over'))).toBe(true);
  });
});
