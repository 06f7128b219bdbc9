import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { bundlePackages, createSandbox, tool } from 'hardwall';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { encode } from '../../packages/protocol/src/codec/encode.js';
import { packChunk, packEntry, unpackChunks } from '../../packages/sdk/src/durable/entries.js';
import { openStore } from '../../packages/sdk/src/store/open.js';
import { startDaemon } from '../support/daemon.js';
import { approveAll, notingTools } from '../support/durable.js';
import { containerTest } from '../support/engine.js';
import { runnersOf } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';

/** The embedded store, with some of its methods replaced. */
function storeWith(replace) {
  const real = openStore(scratchFolder());
  onTestFinished(() => real.close());
  const methods = ['createRun', 'holdRun', 'updateRun', 'readRun', 'listRuns', 'deleteRun'];
  return { ...Object.fromEntries(methods.map((name) => [name, real[name].bind(real)])), ...replace(real) };
}

/** A store that gives each entry of a journal to `edit.entry` as it is read. */
function editingStore(edit) {
  return storeWith((real) => ({
    async readRun(key) {
      const run = await real.readRun(key);
      const entries = [...unpackChunks(key.id, run.chunks)].map((entry) => edit.entry?.(entry) ?? entry);
      return { ...run, chunks: [packChunk(entries.flatMap(packEntry))] };
    },
  }));
}
const replaceText = (type, from, to) => (entry) =>
  entry.type === type ? { ...entry, value: { ...entry.value, text: entry.value.text.replace(from, to) } } : entry;

const leaf = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      'effect(#)',
      'effect(#)',
      'read(#)',
      'see(Date.now(), Math.random(), crypto.randomUUID())',
    ),
  },
  fc.nat(4).map((ms) => `sleep(${ms})`),
);
const combine = (part) =>
  fc
    .tuple(fc.constantFrom('Promise.all([A, B])', 'race(A, B)', 'A.then(() => B)'), part, part)
    .map(([form, a, b]) => form.replace(/\b[AB]\b/g, (name) => (name === 'A' ? a : b)));
/** `trace` depends on timing and chance, and each call carries it. `done` is the same however the races go. */
const program = fc.array(combine(fc.oneof(leaf, combine(leaf))), { minLength: 2, maxLength: 2 }).map((parts) => {
  let id = 0;
  return `const trace = [], done = [], started = [];
    const see = async (...values) => void trace.push(values);
    const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms)).then(() => see('woke', performance.now()));
    const call = (name) => (id) => tools[name]({ id, trace }).then((value) => { done[id] = value; return see(id); });
    const effect = call('effect'), read = call('read');
    const race = (...both) => { started.push(...both); return Promise.race(both.map((one, at) => one.then(() => at))).then(see); };
    ${parts.map((text) => `await ${text.replaceAll('#', () => id++)}; console.log(trace.length);`).join('\n')}
    for (const one of started) await one;
    ({ trace, done })`;
});

test(
  'a program that is paused or killed at any point gives the result and effects of an unbroken run',
  { timeout: 600_000 },
  async () => {
    let commits = 0;
    let killAt = Infinity;
    // A kill comes just before or just after a commit. From then on nothing is written, and the hold lapses.
    const store = storeWith((real) => ({
      async updateRun(key, update) {
        const point = 2 * commits++;
        const written = point < killAt && (await real.updateRun(key, update));
        if (point + 1 < killAt) return written;
        await real.updateRun(key, { holder: update.holder, holdMs: 0 });
        throw new Error('killed');
      },
    }));
    await using sandbox = createSandbox({ store });
    const broken = { paused: 0, killed: 0, reviewed: 0 };

    async function finish(code, { pauseAt, kill = Infinity, durable = true }) {
      [commits, killAt] = [0, kill];
      const effects = [];
      const answerOf = ({ id }) => `answer ${id}`;
      const slowly = (input) => sleep(input.id % 3, answerOf(input));
      const run = (input, { callId }) => effects.push({ ...input, callId }) && slowly(input);
      const needsApproval = ({ id }) => id === pauseAt || pauseAt === 'all';
      const tools = {
        tools: { effect: tool({ needsApproval, run }), read: tool({ needsApproval, readOnly: true, run: slowly }) },
      };
      const review = ({ id, args }) =>
        effects.some(({ callId }) => callId === id) ? { value: answerOf(args[0]) } : { retry: true };

      const runId = durable ? crypto.randomUUID() : undefined;
      let result = await sandbox.run(code, { tools, durable, runId }).catch((error) => error);
      const killed = result instanceof Error;
      if (killed) {
        expect(result.message).toContain('killed');
        broken.killed++;
        killAt = Infinity;
        result = await sandbox.resume(runId, { tools });
      }
      while (result.status === 'paused') {
        const [call] = result.pending;
        broken[call.needs === 'review' ? 'reviewed' : 'paused']++;
        result = await sandbox.resume(runId, {
          tools,
          answers: { [call.id]: call.needs === 'approval' || review(call) },
        });
      }
      expect(result).toMatchObject({ status: 'ok' });
      // Whatever a tool was told of the clock, of chance and of the races stayed true through every replay.
      for (const { trace } of effects) expect(result.value.trace.slice(0, trace.length)).toEqual(trace);
      return { killed, same: { done: result.value.done, effects: effects.map(({ id }) => id).sort() } };
    }

    const property = fc.asyncProperty(program, async (code) => {
      const { same } = await finish(code, { durable: false });
      for (const pauseAt of [...same.done.keys(), 'all']) expect((await finish(code, { pauseAt })).same).toEqual(same);
      for (let kill = 0, killed = true; killed; kill++) {
        const outcome = await finish(code, { kill });
        expect(outcome.same).toEqual(same);
        ({ killed } = outcome);
      }
    });
    const { HARDWALL_FUZZ_SEED: seed = 16, HARDWALL_ROUNDS: rounds = 2 } = process.env;
    await fc.assert(property, { seed: Number(seed), numRuns: Number(rounds), endOnFailure: true });
    for (const count of Object.values(broken)) expect(count).toBeGreaterThan(3);
  },
);

test('a replay that differs stops before any new effect, and leaves the run as it was', async () => {
  const edit = {};
  await using sandbox = createSandbox({ store: editingStore(edit) });
  const { tools, inputs } = notingTools();
  const code = `const sent = send('first'); console.log('said'); await note('A'); /*more*/ await 0; await note('B'); await sent`;
  const first = await sandbox.run(code, { tools, durable: true });
  const resume = () => sandbox.resume(first.runId, { tools, answers: approveAll(first) });
  for (const [from, to] of [
    ["'B'", "'C'"],
    ['said', 'other'],
    ['/*more*/', "note('new');"],
    ['/*more*/', 'return 1;'],
    ['/*more*/', 'throw 1;'],
    ["await note('B');", ''],
    ["await note('B');", "await note('B'); note('new');"],
    ['await sent', 'return 1'],
    ['await sent', 'console.log(1); await sent'],
  ]) {
    edit.entry = replaceText('run', from, to);
    await expect(resume(), to).rejects.toMatchObject({ code: 'RUN_DIVERGED', runId: first.runId });
  }
  expect(inputs()).toEqual(['A', 'B']);
  edit.entry = undefined;
  expect(await resume()).toMatchObject({ value: 'send done' });
});

test("a client takes no approval, and no network, from the daemon's store", async () => {
  const edit = {};
  await using daemon = await startDaemon({ store: editingStore(edit) });
  await using client = await daemon.client();
  const { tools, inputs } = notingTools();
  const first = await client.run(`await send('shown')`, { tools, durable: true });

  edit.entry = replaceText('args', 'shown', 'other');
  await expect(client.resume(first.runId, { tools, answers: approveAll(first) })).rejects.toThrow('has no call');
  edit.entry = (entry) => (entry.type === 'run' ? { ...entry, fetch: true } : entry);
  await expect(client.resume(first.runId, { tools })).rejects.toThrow('began with fetch: true');
  // A read-only call that was under way is repeated without a review, but not without its approval.
  edit.entry = (entry) => (entry.type === 'state' ? { ...entry, state: 'reading' } : entry);
  const send = tool({ needsApproval: true, readOnly: true, run: tools.send.run });
  expect(await client.resume(first.runId, { tools: { send } })).toMatchObject({ pending: [{ needs: 'approval' }] });
  expect(inputs()).toEqual([]);
});

test("arguments from a daemon's store are validated, and cannot differ from those that were shown", async () => {
  const edit = {};
  await using daemon = await startDaemon({ store: editingStore(edit) });
  await using client = await daemon.client();
  const paid = [];
  const input = z.object({ cents: z.number().max(900), key: z.string().default(() => crypto.randomUUID()) });
  const pay = tool({ input, needsApproval: ({ cents }) => cents > 100, run: (args) => void paid.push(args) });
  const tools = { pay };
  const storing = (cents, fields) => (entry) =>
    entry.type === 'args' ? { ...entry, ...fields, value: encode([{ cents, key: 'k' }], { maxBytes: 99 }) } : entry;

  // The guest's own call needs no approval, and the store says that it was validated into another.
  const cutOff = (entry) => (entry.type === 'state' ? { type: 'logs', count: 0, checksum: 0 } : entry);
  for (const [cents, expected] of [
    [500, { pending: [{ args: [{ cents: 500 }], needs: 'approval' }] }],
    [5000, { error: { name: 'ToolInputError' } }],
  ]) {
    edit.entry = undefined;
    const asking = { pay: tool({ ...pay, needsApproval: true }) };
    const { runId } = await client.run('await pay({ cents: 1 })', { tools: asking, durable: true });
    edit.entry = (entry) => cutOff(storing(cents)(entry));
    expect(await client.resume(runId, { tools })).toMatchObject(expected);
  }
  expect(paid).toEqual([]);

  // The store shows a smaller sum, as if it were the guest's own arguments.
  edit.entry = undefined;
  const { runId } = await client.run('await pay({ cents: 800 })', { tools, durable: true });
  edit.entry = storing(200, { exact: false });
  await client.resume(runId, { tools, answers: approveAll(await client.runs.get(runId)) });
  expect(paid).toEqual([{ cents: 200, key: 'k' }]);
});

test('a closed sandbox gives its run up, with the call that was under way for review', async () => {
  const store = scratchFolder();
  const [first, second] = [createSandbox({ store }), createSandbox({ store })];
  onTestFinished(() => second.close());
  const charge = tool({ run: () => first.close().then(() => Promise.reject(new Error('aborted'))) });
  const { runId, code } = await first
    .run(`await charge(5).catch(({ message }) => message)`, { tools: { charge }, durable: true })
    .catch((error) => error);
  expect([code, (await second.runs.get(runId)).status]).toEqual(['SANDBOX_CLOSED', 'interrupted']);

  const { pending } = await second.resume(runId, { tools: { charge } });
  expect(pending).toMatchObject([{ name: 'charge', args: [5], needs: 'review' }]);
  const answer = (given) => second.resume(runId, { tools: { charge }, answers: { [pending[0].id]: given } });
  // An approval that is sent again is not a request to retry.
  expect(await answer(true)).toMatchObject({ pending });
  expect(await answer({ error: 'declined' })).toMatchObject({ value: 'declined' });
});

containerTest('after an effect, a run whose local worker crashes goes on in a container, and stays there', async () => {
  await using sandbox = createSandbox({ store: scratchFolder() });
  const { tools, inputs } = notingTools();
  let crashes = 0;
  const crash = tool({
    async run(_, { signal }) {
      crashes++;
      for (const pid of runnersOf()) process.kill(pid, 'SIGKILL');
      return sleep(200, 'survived', { signal });
    },
  });
  const options = { tools: { ...tools, crash } };
  const first = await sandbox.run(`console.log('once'); await note(1); [await crash(), await send(2)]`, {
    ...options,
    durable: true,
  });
  const placement = { tier: 'container', escalation: 'crash' };
  expect(first).toMatchObject({ status: 'paused', ...placement, logs: [{ text: 'once' }] });
  const last = await sandbox.resume(first.runId, { ...options, answers: approveAll(first) });
  expect(last).toMatchObject({ value: ['survived', 'send done'], ...placement });
  expect([crashes, inputs()]).toEqual([1, [1, 2]]);
});

test('a journal has a limit and expires, and a damaged or newer one is refused', async () => {
  let spoil = (chunks) => chunks;
  const store = storeWith((real) => ({
    readRun: (key) => real.readRun(key).then((run) => run && { ...run, chunks: spoil(run.chunks) }),
  }));
  await using sandbox = createSandbox({ store, runs: { journalBytes: 20_000, expiryMs: 3_600_000 } });
  const { tools } = notingTools();
  const full = await sandbox.run(`for (;;) await note('x'.repeat(3000))`, { tools, durable: true });
  expect(full).toMatchObject({ status: 'output-too-large', error: { limit: 'journalBytes' } });
  await expect(sandbox.run('1', { input: 'x'.repeat(30_000), durable: true })).rejects.toThrow('runs.journalBytes');
  const { updatedAt, expiresAt } = await sandbox.runs.get(full.runId);
  expect(expiresAt - updatedAt).toBe(3_600_000);

  spoil = (chunks) => chunks.with(1, chunks[1].with(30, chunks[1][30] ^ 1));
  await expect(sandbox.resume(full.runId)).rejects.toThrow(/^STORE_DAMAGED: .* is damaged/);
  spoil = () => [packChunk(packEntry({ type: 'run', version: 2 }))];
  await expect(sandbox.runs.get(full.runId)).rejects.toThrow(/^STORE_DAMAGED: .* newer Hardwall/);
});

test('files, modules and packages come back with the run, and a bundle has to be given again', async () => {
  await using sandbox = createSandbox({ store: scratchFolder() });
  const { tools } = notingTools();
  const code = `await send(1); require('fs').writeFileSync('out', require('fs').readFileSync('in') + require('m').x + data.toString('hex')); require('lodash').sum([1, 2])`;
  const options = {
    tools,
    durable: true,
    files: { in: 'a' },
    outputs: ['out'],
    modules: { m: 'exports.x = "b"' },
    globals: { data: Buffer.of(12) },
  };
  const named = await sandbox.run(code, { ...options, packages: ['lodash'] });
  const last = await sandbox.resume(named.runId, { tools, answers: approveAll(named) });
  expect([last.value, Buffer.from(last.files.out).toString()]).toEqual([3, 'ab0c']);
  const bundled = await sandbox.run(code, { ...options, packages: await bundlePackages(['lodash']) });
  await expect(sandbox.resume(bundled.runId, { tools })).rejects.toThrow('began with packages');
});
