import { tool } from 'hardwall';
import { expect, vi } from 'vitest';
import { gate, tools, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

// The corpus in packages/verify holds the many ways of passing each limit.
onBothTiers(({ test, sandbox, trust }) => {
  const run = (code, limits, options?) => sandbox.run(code, { tools, limits, ...options });

  test.for([
    ['a spin', 'for (;;);'],
    ['a builtin that cannot be interrupted', 'Array.prototype.includes.call({ length: 2 ** 53 - 1 }, 1)'],
  ])('%s ends at the deadline, and keeps its logs', async ([, code]) => {
    const result = await run(`console.log("before"); ${code}`, { timeoutMs: 500 });
    expect(result).toMatchObject({ status: 'timeout', error: { limit: 'timeoutMs' }, logs: [{ text: 'before' }] });
    expect(result.usage.wallMs).toBeGreaterThanOrEqual(500);
    expect(result.usage.wallMs).toBeLessThan(2500);
  });

  test('cpuMs counts computing, not waiting', async () => {
    expect(valueOf(await run('await slow(600)', { cpuMs: 300 }))).toBe(600);
    const result = await run('for (;;);', { cpuMs: 100 });
    expect(result).toMatchObject({ status: 'timeout', error: { limit: 'cpuMs' } });
    expect(result.usage.cpuMs).toBeGreaterThanOrEqual(100);
  });

  // Each hog is bounded, in case its limit ever fails to hold.
  test.for([
    ['arrays', 'const all = []; for (let n = 0; n < 200; n++) all.push(Array(1e6).fill(n))'],
    ['a Map, which aborts its process', 'const map = new Map(); for (let n = 0; n < 1.6e7; n++) map.set(n, [n])'],
  ])('a memory hog is out-of-memory: %s', async ([, code]) => {
    const result = await run(`console.log("before"); await echo(1); ${code}`, { memoryMb: 32 });
    expect(result).toMatchObject({ status: 'out-of-memory', error: { limit: 'memoryMb' }, logs: [{ text: 'before' }] });
  });

  test('a program may use most of its memory, and usage says so', async () => {
    const result = await run('globalThis.kept = new Uint8Array(100 * 2 ** 20).fill(1); return kept.length');
    expect(valueOf(result)).toBe(100 * 2 ** 20);
    expect(result.usage.memoryBytes).toBeGreaterThan(100 * 2 ** 20);
  });

  test('ordinary buffers work as ever', async () => {
    const code =
      'const b = new ArrayBuffer(4); [b.slice(1).byteLength, new Uint8Array(1).buffer instanceof ArrayBuffer, b.constructor === ArrayBuffer]';
    expect(valueOf(await run(code))).toEqual([3, true, true]);
  });

  test('sourceBytes counts bytes', async () => {
    expect(valueOf(await run('"éé"', { sourceBytes: 6 }))).toBe('éé');
    expect(await run('"éé"', { sourceBytes: 5 })).toMatchObject({ status: 'error', error: { limit: 'sourceBytes' } });
  });

  test.for([
    ['a result', 'return "x".repeat(2000)'],
    ['a result in bytes', 'return "語".repeat(500)'],
    ['a result that expands', 'let a = [1]; for (let n = 0; n < 20; n++) a = [a, a]; return a'],
    ['an argument', 'await echo(new Uint8Array(2000))'],
    ['an argument in bytes', 'await echo("語".repeat(500))'],
    ['an argument that expands', 'await echo(Array(500))'],
    ["a tool's result", 'await add("x".repeat(400), "y".repeat(400)).then(grow)'],
  ])('payloadBytes bounds %s', async ([, code]) => {
    const result = await run(code, { payloadBytes: 1000 }, { tools: { ...tools, grow: (text) => text + text } });
    expect(result).toMatchObject({ status: 'output-too-large', error: { limit: 'payloadBytes' } });
  });

  test('a value just under the default limit crosses both ways', async () => {
    const input = new Uint8Array(8 * 2 ** 20 - 1000).fill(7);
    expect(Buffer.compare(valueOf(await run('echo(input)', {}, { input })), input)).toBe(0);
  });

  test('a huge error is cut', async () => {
    const { error } = await run('throw new Error("\\0".repeat(1e7))');
    expect([error.message.length, error.line]).toEqual([16_384, 1]);
  });

  test('logs are cut at logBytes, on a whole character, and the run goes on', async () => {
    const result = await run('console.log("a".repeat(20)); console.warn("語".repeat(20)); console.log("c"); 1', {
      logBytes: 40,
    });
    expect(result).toMatchObject({ value: 1, logsTruncated: true });
    expect(result.logs).toEqual([
      { level: 'log', text: 'a'.repeat(20) },
      { level: 'warn', text: '語'.repeat(6) },
    ]);
  });

  test('a flood of empty logs is bounded too', async () => {
    const result = await run('for (let n = 0; n < 1e5; n++) console.log(""); 1', { logBytes: 1600 });
    expect([result.value, result.logs.length, result.logsTruncated]).toEqual([1, 100, true]);
  });

  test('onLog gets each entry while the run is still going', async () => {
    const heard = Promise.withResolvers();
    const result = await run(
      'console.info("a"); await wait()',
      {},
      { onLog: heard.resolve, tools: { wait: () => heard.promise } },
    );
    expect(valueOf(result)).toEqual({ level: 'info', text: 'a' });
  });

  test('toolCalls ends the run, even one that catches errors', async () => {
    const ping = vi.fn();
    const result = await run('for (;;) await ping().catch(() => {})', { toolCalls: 3 }, { tools: { ping } });
    expect(result).toMatchObject({ status: 'error', error: { limit: 'toolCalls' } });
    expect(ping).toHaveBeenCalledTimes(3);
  });

  test('signal cancels a running run, aborts its tools, and cancels one that is queued', async () => {
    await using small = leakChecked({ trust, pool: { isolates: 1, containers: 1 } });
    const wait = gate();
    const [running, queued] = [new AbortController(), new AbortController()];
    const first = small.run('await wait()', { tools: { wait: tool({ run: wait.run }) }, signal: running.signal });
    const [, { signal }] = await wait.called;
    const second = small.run('1', { signal: queued.signal });
    await vi.waitFor(async () => expect((await small.stats()).queued).toBe(1), 10_000);
    queued.abort();
    expect(await second).toMatchObject({ status: 'cancelled', usage: { wallMs: 0 } });
    expect(signal.aborted).toBe(false);
    running.abort(new Error('user left'));
    expect(signal.aborted).toBe(true);
    expect(await first).toMatchObject({
      status: 'cancelled',
      error: { message: expect.stringContaining('user left') },
      calls: [{ outcome: 'unknown' }],
    });
    expect((await small.run('1', { signal: AbortSignal.abort() })).status).toBe('cancelled');
  });
});
