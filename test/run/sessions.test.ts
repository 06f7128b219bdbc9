import { expect, vi } from 'vitest';
import { gate, sleep, tools, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

const closed = (why) => ({ code: 'SESSION_CLOSED', message: expect.stringMatching(why) });
const counter =
  'let n = 0; return { counter: { step: 2, add() { return (n += this.step) } }, make: (k) => () => echo(k * n), spin() { for (;;); } }';

onBothTiers(({ test, sandbox, trust }) => {
  test('every kind of declaration lasts, and may be made again', async () => {
    await using context = await sandbox.context({ modules: { m: 'export const k = 7' } });
    const steps = [
      [
        'import { k } from "m"\nconst a = await 1, { b, c = 3 } = { b: 2 }\nlet d\nfor (var i = 0; i < 4; i++) var e = i',
        undefined,
      ],
      [
        'function f() { return g() }\nfunction g() { return 1 }\nclass C { v = a }\nfor (var key in { x: 1 });',
        undefined,
      ],
      ['[a, b, c, d, e, i, k, key, f(), f.name, new C().v]', [1, 2, 3, undefined, 3, 4, 7, 'x', 1, 'f', 1]],
      [
        'const a: number = a + 10; let b; function g() { return 2 } class C {}\n[a, b, f(), new C().v]',
        [11, undefined, 2, undefined],
      ],
      ['"use strict"; { const hidden = 1 } const s = 1; [typeof hidden, s]', ['undefined', 1]],
      ['exports.a = require("m").k; module.exports = { ...exports, b: 1 }', { a: 7, b: 1 }],
      ['const module = await import("m"), exports = 2', undefined],
      ['[module.k, exports, require("m").k]', [7, 2, 7]],
    ];
    for (const [code, value] of steps) expect(valueOf(await context.run(code))).toEqual(value);
  });

  test("a context's data goes in once, and a run may bring its own options", async () => {
    await using context = await sandbox.context({ tools, input: 1, globals: { seen: [] } });
    await context.run('seen.push(input); const kept = add');
    await context.run('seen.push(input, await other(), typeof add)', { input: 2, tools: { other: () => 3 } });
    expect(valueOf(await context.run('seen'))).toEqual([1, 2, 3, 'undefined']);
    const refused = await context.run('kept(1, 2)', { tools: {} });
    expect(refused).toMatchObject({ error: { name: 'ToolDeniedError' }, calls: [{ name: 'add', outcome: 'denied' }] });
  });

  test('an error keeps the context, and what a run left behind stays out of the next', async () => {
    await using context = await sandbox.context({ tools });
    await context.run('const a = 1; setTimeout(() => console.log("late"), 30); slow(30).then(console.log); return');
    for (const code of ['const = ', '\nnull.x', 'Promise.reject(1); 2'])
      expect((await context.run(code)).status).toBe('error');
    expect(await context.run('await slow(80); a')).toMatchObject({ value: 1, logs: [], calls: [{ name: 'slow' }] });
  });

  test('runs take turns in order, and one that is cancelled while it waits harms nothing', async () => {
    await using context = await sandbox.context({ tools });
    const controller = new AbortController();
    const all = [
      context.run('const seen = [await slow(30)]'),
      context.run('seen.push("cancelled")', { signal: controller.signal }),
      context.run('[...seen, 2]'),
    ];
    controller.abort();
    expect(await Promise.all(all)).toMatchObject([{ status: 'ok' }, { status: 'cancelled' }, { value: [30, 2] }]);
  });

  test.for([
    ['timeout', 'for (;;);', 300],
    ['timeout', 'await new Promise(() => {})', 30_000],
    ['out-of-memory', 'const all = []; for (let n = 0; n < 200; n++) all.push(Array(1e6).fill(n))', 30_000],
  ])('%s ends a context, and later calls say so: %s', async ([status, code, timeoutMs]) => {
    await using context = await sandbox.context({ limits: { memoryMb: 32 } });
    const [ending, behind] = await Promise.allSettled([context.run(code, { limits: { timeoutMs } }), context.run('1')]);
    expect(ending.value.status).toBe(status);
    expect(behind.reason).toMatchObject(closed(status));
    await expect(context.run('1')).rejects.toMatchObject(closed(status));
  });

  test('each run has the full limits', async () => {
    await using context = await sandbox.context({ tools, limits: { toolCalls: 1, logBytes: 16, timeoutMs: 1000 } });
    for (let n = 0; n < 3; n++) {
      expect(await context.run('console.log("hi"); slow(400)')).toMatchObject({ value: 400, logsTruncated: false });
    }
  });

  test('closing a context rejects its run, with what the run had done', async () => {
    const wait = gate();
    const context = await sandbox.context({ tools: { wait: wait.run } });
    const running = context.run('await wait()').catch((error) => error);
    await wait.called;
    await context.close();
    expect(await running).toMatchObject({ ...closed(/closed/), retryable: false, calls: [{ outcome: 'unknown' }] });
  });

  test('returned functions call back into their isolate until released', async () => {
    const result = await sandbox.run(counter, { tools, retainHandles: true });
    expect(await result.value.counter.add()).toMatchObject({ status: 'ok', value: 2, tier: result.tier });
    expect(valueOf(await sandbox.invoke(result.executionId, 'counter.add', []))).toBe(4);
    const made = await sandbox.invoke(result.executionId, ['make'], [10]);
    expect(await made.value()).toMatchObject({ value: 40, calls: [{ name: 'echo' }] });
    for (const path of ['counter.step', 'toString', 'make.call', 'counter.constructor']) {
      await expect(sandbox.invoke(result.executionId, path)).rejects.toMatchObject({ code: 'INVALID_OPTIONS' });
    }
    await result.release();
    await expect(result.value.counter.add()).rejects.toMatchObject(closed(/released/));
    await expect(sandbox.invoke(result.executionId, 'make')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  });

  test('a handle that times out ends its execution', async () => {
    const { value } = await sandbox.run(counter, { retainHandles: true, limits: { timeoutMs: 500 } });
    expect((await value.spin()).status).toBe('timeout');
    await expect(value.counter.add()).rejects.toMatchObject(closed(/timeout/));
  });

  test('a run that gives no function, or fails its check, holds nothing', async () => {
    await sandbox.run('1', { retainHandles: true });
    await sandbox.run(counter, { retainHandles: true, check: () => false });
    expect(await sandbox.stats()).toMatchObject({ sessions: 0, isolates: { parked: 0 }, containers: { parked: 0 } });
  });

  test('sessions are capped, do not starve ordinary runs, and close when idle', async () => {
    await using small = leakChecked({ trust, pool: { isolates: 1, containers: 1, sessions: 2 } });
    const context = await small.context();
    const held = await small.run(counter, { retainHandles: true });
    await expect(small.context()).rejects.toMatchObject({ code: 'SESSION_LIMIT' });
    expect(valueOf(await small.run('1 + 1'))).toBe(2);
    await Promise.all([context.close(), held.release()]);

    const limits = { idleMs: 1000 };
    const idle = await small.context({ tools, limits });
    expect(valueOf(await idle.run('await slow(1000); slow(200)'))).toBe(200);
    const { value } = await small.run(counter, { retainHandles: true, limits });
    await vi.waitFor(async () => expect((await small.stats()).sessions).toBe(0), 5000);
    await expect(idle.run('1')).rejects.toMatchObject(closed(/idleMs/));
    await expect(value.counter.add()).rejects.toMatchObject(closed(/idleMs/));
  });

  test('no finalizer runs between runs', async () => {
    await using context = await sandbox.context();
    const churn = 'for (let n = 0; n < 60; n++) Array(1e6).fill(n)';
    await context.run(
      `let ran = false; const r = new FinalizationRegistry(() => (ran = true)); r.register({}, 1); ${churn}`,
    );
    await context.run(churn);
    await sleep(50);
    expect(valueOf(await context.run('ran'))).toBe(false);
  });
});
