// A worker evaluates the library parts that its recent runs used while its next isolate is idle.

import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from 'hardwall';
import { afterAll, expect, test } from 'vitest';
import { valueOf } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';

const sandbox = leakChecked({ pool: { isolates: 1 }, node: true });
afterAll(() => sandbox.close());
const USE = `require('fs').writeFileSync('/tmp/left', ''); process.exitCode = 0; process.env.LEFT = performance.now();
  console.count(new URL('a:').href); require('crypto').randomUUID()`;

async function memoryOf(box, code) {
  const result = await box.run(code);
  expect(result).toMatchObject({ status: 'ok' });
  return result.usage.memoryBytes;
}

async function prepare(box) {
  for (let run = 0; run < 2; run++) await memoryOf(box, USE);
  await sleep(300);
}

test.for([
  ['with a pause between them', async (use) => [await use(), await sleep(100).then(use)]],
  ['back to back', (use) => Promise.all([use(), use()])],
])('parts that two runs used %s are in the next isolate before it uses any', async ([, twice]) => {
  await using own = leakChecked({ pool: { isolates: 1 }, node: true });
  // Parts that were compiled but not evaluated would take less memory than these runs did.
  const used = Math.max(...(await twice(() => memoryOf(own, USE))));
  expect(used).toBeGreaterThan(2_000_000);
  // A busy machine may not have finished its idle work by then, so this asks until it has.
  await expect.poll(() => memoryOf(own, '1'), { interval: 1000 }).toBeGreaterThan(used);
});

test('a run finds no state and no time from before it began', async () => {
  await prepare(sandbox);
  const before = Date.now();
  const { value, logs } = await sandbox.run(`const fs = require('fs'); console.count('a:');
    const times = ['/', '/tmp', '.'].flatMap((path) => Object.values(fs.statSync(path)).filter((time) => time instanceof Date));
    ({ left: [fs.readdirSync('/tmp'), process.env.LEFT], earliest: Math.min(performance.timeOrigin, ...times) })`);
  expect([value.left, logs[0].text]).toEqual([[[], undefined], 'a:: 1']);
  expect(value.earliest).toBeGreaterThanOrEqual(before);
});

test('process takes part in a run that reaches it only through another module', async () => {
  await prepare(sandbox);
  const { logs } = await sandbox.run(`require('fs').writeSync(1, 'unfinished')`);
  expect(logs).toEqual([{ level: 'log', text: 'unfinished' }]);
});

test('freezeIntrinsics covers those parts', async () => {
  await prepare(sandbox);
  const code = `[URL.prototype, require('path'), console].map(Object.isFrozen)`;
  expect(valueOf(await sandbox.run(code, { freezeIntrinsics: true }))).toEqual([true, true, true]);
});

test("a durable run's parts use its recorded clock", async () => {
  using store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-'));
  await using own = leakChecked({ pool: { isolates: 1 }, node: true, store: store.path });
  const tools = { show: tool({ needsApproval: true, run: (time) => time }) };
  await prepare(own);
  const { runId, pending } = await own.run(`show(require('fs').statSync('/tmp').mtimeMs)`, { tools, durable: true });
  await prepare(own);
  expect(valueOf(await own.resume(runId, { tools, answers: { [pending[0].id]: true } }))).toBe(pending[0].args[0]);
});
