import { tool } from 'hardwall';
import { expect, vi } from 'vitest';
import { z } from 'zod';
import { gate, sleep, tools, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

const refundTool = (run) =>
  tool({ input: z.object({ cents: z.coerce.number() }), needsApproval: ({ cents }) => cents > 100, run });

onBothTiers(({ test, sandbox, trust }) => {
  test('a tool gets every argument, under its written name or as an identifier', async () => {
    const code =
      '[await add(2, 3), await shop["find-order"]({ id: 1 }), await shop.find_order({ id: 2 }), await shop.delete()]';
    const result = await sandbox.run(code, { tools });
    expect(valueOf(result)).toEqual([5, { id: 1 }, { id: 2 }, 'deleted']);
    expect(result.calls.map(({ name }) => name)).toEqual(['add', 'shop.find-order', 'shop.find-order', 'shop.delete']);
  });

  test('bytes that arrive while the guest is busy wait for it unchanged', async () => {
    const bytes = async (n) => {
      await sleep(n * 10);
      return new Uint8Array(1000).fill(n);
    };
    const code = `const replies = [1, 2, 3, 4, 5].map((n) => bytes(n));
      for (const until = Date.now() + 300; Date.now() < until; );
      (await Promise.all(replies)).map((reply) => [...new Set(reply)])`;
    expect(valueOf(await sandbox.run(code, { tools: { bytes } }))).toEqual([[1], [2], [3], [4], [5]]);
  });

  test('calls overlap up to a bound, and further ones wait', async () => {
    const full = Promise.withResolvers();
    let running = 0;
    let most = 0;
    async function meet(n) {
      most = Math.max(most, ++running);
      if (running === 128) setTimeout(full.resolve, 50);
      await full.promise;
      running--;
      return n;
    }
    const result = await sandbox.run('Promise.all(Array.from({ length: 500 }, (_, n) => meet(n)))', {
      tools: { meet },
    });
    expect(valueOf(result)).toEqual(Array.from({ length: 500 }, (_, n) => n));
    expect(most).toBe(128);
  });

  test('large calls wait for room instead of failing', async () => {
    const code =
      'const text = "語".repeat(3000); (await Promise.all(Array.from({ length: 50 }, () => echo(text)))).length';
    expect(valueOf(await sandbox.run(code, { tools, limits: { payloadBytes: 10_000 } }))).toBe(50);
  });

  test("a tool's failure gives its name, message and code, and nothing of the host", async () => {
    const code = 'try { await fail() } catch (e) { return [e instanceof RangeError, e.code, e.stack, Object.keys(e)] }';
    const result = await sandbox.run(code, { tools });
    expect(valueOf(result)).toEqual([true, 'NOT_FOUND', 'RangeError: no such order\n    at program.js:1:13', ['code']]);
    expect(result.calls).toMatchObject([{ name: 'fail', outcome: 'error' }]);
  });

  test('a tool that throws something unreadable still answers', async () => {
    const odd = () => Promise.reject(new Proxy({}, { get: () => null.x }));
    expect(valueOf(await sandbox.run('odd().catch(() => "caught")', { tools: { odd } }))).toBe('caught');
  });

  test('an argument that does not match names the field, and the tool does not run', async () => {
    const run = vi.fn();
    const result = await sandbox.run('await refund({ cents: "lots" })', { tools: { refund: refundTool(run) } });
    expect(result.error.message).toMatch(/refund: cents/);
    expect(run).not.toHaveBeenCalled();
  });

  test('return aborts a call in flight, and lists it as unknown', async () => {
    const wait = gate();
    const result = await sandbox.run('wait(); return 1', { tools: { wait: tool({ run: wait.run }) } });
    const [, { signal, callId }] = await wait.called;
    expect(result).toMatchObject({ value: 1, calls: [{ id: callId, name: 'wait', outcome: 'unknown' }] });
    expect(signal.aborted).toBe(true);
    wait.open();
    await sleep(5);
    expect(result.calls[0].outcome).toBe('unknown');
  });

  test('approve sees the validated arguments, and only when the tool needs it', async () => {
    const approve = vi.fn(({ args: [{ cents }] }) => cents < 1000 || { approved: false, reason: 'too much' });
    const run = vi.fn(({ cents }) => cents);
    const code =
      '[await refund({ cents: 5 }), await refund({ cents: "500" }), await refund({ cents: 5000 }).catch((e) => e.message)]';
    const result = await sandbox.run(code, { tools: { refund: refundTool(run) }, approve });
    expect(valueOf(result)).toEqual([5, 500, 'The call to refund was refused: too much']);
    expect(result.calls.map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'denied']);
    expect(approve.mock.calls[0][0]).toEqual({ id: result.calls[1].id, name: 'refund', args: [{ cents: 500 }] });
    expect([approve.mock.calls.length, run.mock.calls.length]).toEqual([2, 2]);
  });

  test.for([
    ['is missing', undefined, /no `approve`/],
    ['throws', () => null.x, /asking for approval failed/],
    ['gives something that is only truthy', () => 'yes', /not approved/],
    ['never answers', () => new Promise(() => {}), /within 50 ms/],
  ])('a tool is refused when approve %s', async ([, approve, message]) => {
    const run = vi.fn();
    const options = { tools: { refund: refundTool(run) }, approve, limits: { approvalMs: 50 } };
    const result = await sandbox.run('await refund({ cents: 500 })', options);
    expect(result).toMatchObject({
      error: { message: expect.stringMatching(message) },
      calls: [{ outcome: 'denied' }],
    });
    expect(run).not.toHaveBeenCalled();
  });

  test('the wall clock stops while a person decides', async () => {
    const options = { tools: { refund: refundTool(() => 'done') }, approve: () => sleep(1500).then(() => true) };
    expect(valueOf(await sandbox.run('refund({ cents: 500 })', { ...options, limits: { timeoutMs: 1000 } }))).toBe(
      'done',
    );
  });

  test('the CPU limit goes on counting meanwhile, and a late yes runs nothing', async () => {
    const person = gate();
    const run = vi.fn();
    const options = { tools: { refund: refundTool(run) }, approve: person.run, limits: { timeoutMs: 1000 } };
    const result = await sandbox.run('refund({ cents: 500 }); for (;;);', options);
    expect(result).toMatchObject({ status: 'timeout', error: { limit: 'cpuMs' }, calls: [{ outcome: 'denied' }] });
    const [, { signal }] = await person.called;
    expect(signal.aborted).toBe(true);
    person.open(true);
    await sleep(5);
    expect(run).not.toHaveBeenCalled();
  });

  test('runs that wait for approval do not starve the pool, and have their own cap', async () => {
    const person = gate();
    const pool = { isolates: 1, containers: 1, approvals: 1 };
    await using small = leakChecked({ trust, pool, tools: { refund: refundTool(() => 'done') }, approve: person.run });
    const waiting = small.run('refund({ cents: 500 })');
    await person.called;
    expect(valueOf(await small.run('1 + 1'))).toBe(2);
    expect((await small.run('refund({ cents: 500 })')).error.message).toMatch(/pool\.approvals/);
    person.open(true);
    expect(valueOf(await waiting)).toBe('done');
  });
});
