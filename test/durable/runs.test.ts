import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from 'hardwall';
import { expect } from 'vitest';
import { z } from 'zod';
import { approveAll, notingTools, withDurableRuns } from '../support/durable.js';

const texts = ({ logs }) => logs.map(({ text }) => text);
const refused = (pattern) => ({ code: 'INVALID_OPTIONS', message: expect.stringMatching(pattern) });

withDurableRuns((suite) => {
  const { test } = suite;
  const start = (code, options) => suite.sandbox.run(code, { durable: true, ...options });
  const resume = ({ runId }, options) => suite.sandbox.resume(runId, options);

  test('calls that wait together are offered together, and nothing is done or told twice', async () => {
    const { tools, effects, inputs } = notingTools();
    const events = [];
    const options = { tools: { ...tools, slow: () => sleep(50, 'slow') }, onEvent: (event) => events.push(event) };
    const code = `console.log('one'); await note(input);
      const all = await Promise.allSettled([send('a'), slow(), send('b'), ask('c')]);
      console.log('two'); all.map((each) => each.value ?? each.reason.message)`;
    const first = await start(code, { ...options, input: new Date(5) });
    expect(first).toMatchObject({ status: 'paused', logs: [{ text: 'one' }] });
    expect(first.calls.map(({ outcome }) => outcome)).toEqual(['ok', 'pending', 'ok', 'pending', 'pending']);
    const [a, b, c] = first.pending;
    expect(first.pending).toEqual([
      { id: a.id, name: 'send', args: ['a'], needs: 'approval' },
      { id: b.id, name: 'send', args: ['b'], needs: 'approval' },
      { id: c.id, name: 'ask', args: ['c'], needs: 'result' },
    ]);
    expect(await suite.sandbox.runs.get(first.runId)).toMatchObject({ status: 'paused', code, pending: first.pending });

    expect(await resume(first, options)).toMatchObject({ pending: first.pending, logs: [] });
    expect((await resume(first, { ...options, answers: { [a.id]: true } })).pending).toEqual([b, c]);
    const answers = { [a.id]: true, [b.id]: { approved: false, reason: 'no.' }, [c.id]: { value: 'yes' } };
    const last = await resume(first, { ...options, answers });
    expect(last.value).toEqual(['send done', 'slow', 'The call to send was refused: no.', 'yes']);
    expect(texts(last)).toEqual(['two']);
    expect(last.calls.map(({ id }) => id)).toEqual(first.calls.map(({ id }) => id));
    expect(await resume(first, { ...options, answers })).toEqual(last);

    expect(inputs()).toEqual([new Date(5), 'a']);
    expect(effects[1].callId).toBe(a.id);
    const typesOf = (id) => events.filter(({ callId }) => callId === id).map(({ type, status }) => status ?? type);
    expect([a.id, b.id].map(typesOf)).toEqual(Array(2).fill(['call', 'approval', 'return']));
    expect(typesOf(c.id)).toEqual(['call', 'return']);
    expect(typesOf(undefined)).toEqual(['start', 'paused', 'paused', 'paused', 'ok']);
    expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set([first.runId]));
  });

  test('all that could differ is the same in a replay, and the clock is real', async () => {
    const { tools } = notingTools();
    const code = `
      const { subtle } = crypto, hex = (bytes) => Buffer.from(bytes).toString('hex');
      const began = Date.now(); while (Date.now() - began < 20);
      const pair = await subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, false, ['sign', 'verify']);
      const aes = await subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']);
      const algorithm = { name: 'ECDSA', hash: 'SHA-256' }, data = new Uint8Array(1);
      const signature = await subtle.sign(algorithm, pair.privateKey, data);
      require('fs').writeFileSync('a', '');
      const precise = new Intl.DateTimeFormat('en', { second: 'numeric', fractionalSecondDigits: 3 });
      const seen = [
        began, new Date(), Date(), new (new Date().constructor)(), performance.now(), performance.timeOrigin,
        precise.format(), precise.formatToParts(), process.hrtime(), require('fs').statSync('a').mtimeMs,
        Math.random(), crypto.randomUUID(), require('crypto').randomInt(1e9), hex(signature),
        hex(await subtle.exportKey('raw', aes)), await (await fetch('https://example.com/')).text(),
        await Promise.race([note(1), new Promise((done) => setTimeout(done, 1))]),
      ];
      await send(seen);
      ({ seen, now: Date.now(), key: [pair.privateKey.extractable, await subtle.verify(algorithm, pair.publicKey, signature, data)] })`;
    const options = { tools, fetch: () => new Response(randomUUID()) };
    const before = Date.now();
    const first = await start(code, { ...options, node: true });
    const other = await start(code, { ...options, node: true });
    const [seen] = first.pending[0].args;
    expect(seen[0]).toBeGreaterThanOrEqual(before);
    expect(+seen[1]).toBeGreaterThanOrEqual(seen[0] + 20);
    for (const at of [10, 11, 13, 14]) expect(other.pending[0].args[0][at]).not.toEqual(seen[at]);
    const resumedAt = Date.now();
    const { value } = await resume(first, { ...options, answers: approveAll(first) });
    expect(value).toEqual({ seen, now: expect.toSatisfy((now) => now >= resumedAt), key: [false, true] });
  });

  test('a recorded wait is not waited again, and timers stand still during a pause', async () => {
    const { tools } = notingTools();
    const code = `const sleep = (ms) => new Promise((done) => setTimeout(done, ms, 'timer'));
      await sleep(1500); const late = sleep(900); return [await Promise.race([send(1), late]), await note(2)]`;
    const first = await start(code, { tools, freezeIntrinsics: true });
    await sleep(1000);
    const last = await resume(first, { tools, answers: approveAll(first), limits: { timeoutMs: 1400 } });
    expect(last).toMatchObject({ value: ['send done', 'note done'] });
  });

  test('a timer that was pending at the pause still fires', async () => {
    const { tools } = notingTools();
    const first = await start(`await Promise.all([send(1), new Promise((done) => setTimeout(done, 300, 2))])`, {
      tools,
    });
    expect(await resume(first, { tools, answers: approveAll(first) })).toMatchObject({ value: ['send done', 2] });
  });

  test('what was shown is what runs, and a new tool changes nothing', async () => {
    const given = [];
    const input = z.object({ key: z.string().default(() => randomUUID()) });
    const pay = tool({ input, needsApproval: true, run: (args) => given.push(args) });
    const first = await start(`const seen = typeof added; await pay({}); [seen, typeof added]`, { tools: { pay } });
    const last = await resume(first, { tools: { added: () => 1, pay }, answers: approveAll(first) });
    expect(last.value).toEqual(['undefined', 'undefined']);
    expect(given).toEqual(first.pending[0].args);
  });

  test('of many who resume at once, one does the effect', async () => {
    const { tools, inputs } = notingTools();
    const first = await start(`await send(1)`, { tools });
    const options = { tools, answers: approveAll(first) };
    const all = await Promise.all([1, 2, 3, 4].map(() => resume(first, options).catch((error) => error)));
    for (const each of all)
      expect(each).toMatchObject(each.status ? { value: 'send done' } : { code: 'RUN_BUSY', retryable: true });
    expect(inputs()).toEqual([1]);
  });

  test('an id makes a start idempotent, and is an error with other code or input', async () => {
    const { tools, inputs } = notingTools();
    const options = { tools, runId: 'order 7', input: { a: 1, b: 2 } };
    const first = await start(`await note(input.a)`, options);
    expect(await start(`await note(input.a)`, { ...options, input: { b: 2, a: 1 } })).toEqual(first);
    await expect(start(`await note(input.b)`, options)).rejects.toMatchObject(refused(/other code or input/));
    await expect(start(`await note(input.a)`, { ...options, input: 1 })).rejects.toMatchObject(refused(/other code/));
    expect(inputs()).toEqual([1]);

    const { runs } = suite.sandbox;
    expect((await runs.list())[0]).toMatchObject({ runId: 'order 7', status: 'ok' });
    expect(await runs.get('order 7')).toMatchObject({ result: first, calls: [{ args: [1], value: 'note done' }] });
    expect([await runs.delete('order 7'), await runs.delete('order 7'), await runs.get('order 7')]).toEqual([
      true,
      false,
      undefined,
    ]);
    await expect(resume(first)).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
  });

  test('a wrong resume is refused and loses nothing, and limits cannot be raised', async () => {
    const { tools } = notingTools();
    const options = { tools, check: () => true, fetch: () => new Response('') };
    const first = await start(`await Promise.all([send(1), ask(2)]); await note(3)`, {
      ...options,
      limits: { toolCalls: 2 },
    });
    const [send, ask] = first.pending.map(({ id }) => id);
    for (const [change, message] of [
      [{ check: undefined }, /began with a check/],
      [{ fetch: true }, /began with a fetch function/],
      [{ tools: { send: tools.send } }, /waiting on a call to ask/],
      [{ answers: { other: true } }, /has no call "other"/],
      [{ answers: { [send]: 'yes' } }, /expected a boolean/],
      [{ answers: { [send]: { value: 1 } } }, /needs approval/],
      [{ answers: { [send]: true, [ask]: { value: 1 } } }, /result is invalid/],
      [{ input: 1 }, /input is not an option/],
    ]) {
      await expect(resume(first, { ...options, ...change })).rejects.toMatchObject(refused(message));
    }
    expect(await resume(first, { ...options, signal: AbortSignal.abort() })).toMatchObject({ status: 'cancelled' });
    const answers = { [send]: true, [ask]: { value: '' } };
    const last = await resume(first, { ...options, answers, limits: { toolCalls: 100 } });
    expect(last).toMatchObject({ error: { limit: 'toolCalls' } });
  });

  test('an error whose code JSON cannot hold leaves the journal readable', async () => {
    const fail = (code) => Promise.reject(Object.assign(new Error('no'), { code }));
    const tools = { ...notingTools().tools, fail };
    const code = `const codes = await Promise.all([NaN, Infinity, 7].map((code) => fail(code).catch((error) => error.code)));
      await send(1); codes`;
    const first = await start(code, { tools });
    expect((await resume(first, { tools, answers: approveAll(first) })).value).toEqual([undefined, undefined, 7]);
  });

  test('a call that the program does not wait for is still made', async () => {
    const { tools, inputs } = notingTools();
    expect(await start(`note(1); return 2`, { tools })).toMatchObject({ value: 2 });
    expect(inputs()).toEqual([1]);
  });
});
