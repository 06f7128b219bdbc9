import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { watchCaller } from '../../packages/verify/src/watch/caller.js';
import { apiOf, withKey } from '../support/api.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { loopbackServer } from '../support/http.js';
import { checkout } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { useStores } from '../support/stores.js';

const newStore = useStores();
const store = mkdtempSync(join(tmpdir(), 'hardwall-http-'));
let daemon, alice, bob, site;
beforeAll(async () => {
  site = await loopbackServer((_, response) => response.end(String(site.requests.length)));
  daemon = await startDaemon({ store, policy: { fetch: { allow: [site.origin] }, packages: ['acorn'] } });
  [alice, bob] = [apiOf(daemon), apiOf(daemon, 'bob')];
});
afterAll(async () => {
  await daemon[Symbol.asyncDispose]();
  await site[Symbol.asyncDispose]();
  rmSync(store, { recursive: true });
});

const input = { type: 'object', properties: { id: { type: 'integer' }, at: { type: 'string' } }, required: ['id'] };
const tools = { price: { description: 'The price of an item', input }, note: {} };
const sleep = (ms) => `await new Promise((done) => setTimeout(done, ${ms}))`;
const attempt = (call) => `await ${call}.catch((error) => error.name + ': ' + error.message)`;

describe("a run with the client's tools", () => {
  test('pauses at each call, and goes on with the answers', async () => {
    const code = `console.log('one'); const [a, b] = await Promise.all([price({ id: input }), price({ id: k })]);
      console.log('two'); [a + b, await note(2n).catch((error) => [error.name, error.message, error.code])]`;
    const first = await alice.post('/v1/run', { code, tools, input: 1, globals: { k: 2 } });
    expect(first).toMatchObject({
      status: 'paused',
      logs: [{ text: 'one' }],
      pending: [1, 2].map((id) => ({ name: 'price', args: [{ id }], needs: 'result' })),
    });
    expect((await alice.post(`/v1/runs/${first.runId}/resume`)).pending).toEqual(first.pending);
    const second = await alice.resume(first, { value: 3 }, { value: 4 });
    expect(second).toMatchObject({ logs: [{ text: 'two' }], pending: [{ args: [{ $type: 'bigint', value: '2' }] }] });
    const last = await alice.resume(second, { error: { name: 'KeyError', message: 'no', code: 7 } });
    expect(last).toMatchObject({ status: 'ok', value: [7, ['KeyError', 'no', 7]], runId: first.runId });
    expect(await alice.resume(second, { value: 'again' })).toEqual(last);
  });

  test('calls with large arguments are given a few at a time', async () => {
    const code = 'await Promise.all([1, 2, 3].map((n) => note([n, "x".repeat(5e6)])))';
    const first = await alice.post('/v1/run', { code, tools, limits: { timeoutMs: 60_000 } });
    const second = await alice.resume(first, { value: 'a' }, { value: 'b' });
    expect([first, second].map(({ pending }) => pending.map(({ args }) => args[0][0]))).toEqual([[1, 2], [3]]);
    expect((await alice.resume(second, { value: 'c' })).value).toEqual(['a', 'b', 'c']);
  });

  test('one that was stored in version 1 goes on with its data and its schemas', async (context) => {
    const { runId, pending, chunks } = JSON.parse(readFileSync(new URL('http-run-v1.json', import.meta.url), 'utf8'));
    const { option } = await newStore('postgres', context);
    const [key, hold] = [
      { owner: 'alice', id: runId },
      { holder: 'test', holdMs: 60_000 },
    ];
    const [chunk, ...rest] = chunks.map((text) => Buffer.from(text, 'base64'));
    await option.createRun(key, { ...hold, chunk, status: 'paused', expiryMs: 60_000 });
    for (const next of rest) await option.updateRun(key, { ...hold, chunk: next });
    await option.updateRun(key, { ...hold, holdMs: 0 });
    await using own = await startDaemon({ store: option });
    const { value } = await apiOf(own).resume({ runId, pending }, { value: 3 });
    expect(value).toEqual([3, { $type: 'bytes', base64: 'AP8=' }, 'k', 'ToolInputError']);
  });

  test('an answer that does not fit is refused, and changes nothing', async () => {
    const paused = await alice.post('/v1/run', { code: 'await note()', tools });
    for (const answer of [true, {}, { value: 1, error: 'e' }, { retry: true }, { value: { $type: 'x' } }]) {
      expect(await alice.resume(paused, answer), JSON.stringify(answer)).toMatchObject({ refused: 400 });
    }
    expect(await alice.resume({ ...paused, pending: [{ id: 'other' }] }, { value: 1 })).toMatchObject({ refused: 400 });
    expect((await alice.resume(paused, { value: null })).value).toBe(null);
  });

  test.for([
    [{ fetch: {} }, /would hide/],
    [{ a: { input: 'string' } }, /tools\.a\.input/],
    [{ a: { run: 1 } }, /tools\.a\.run is not an option/],
    [{ a: { description: 'x'.repeat(2 ** 20) } }, /over 1048576 bytes/],
  ])('tools that cannot be used are refused: %#', async ([bad, message]) => {
    const answer = await alice.post('/v1/run', { code: '1', tools: bad });
    expect(answer).toMatchObject({ refused: 400, message: expect.stringMatching(message) });
  });

  test('its schema checks an argument before the client sees it, as it does in the SDK', async () => {
    const bad = ['price({ id: "1" })', 'price({ id: NaN })', 'price(new Map())', 'price()'].map(attempt);
    const code = `console.log([${bad}].join('\\n')); await price({ id: 1, at: new Date(0), no: undefined, o: { $type: 'date' } })`;
    const { logs, pending } = await alice.post('/v1/run', { code, tools });
    expect(logs[0].text.split('\n')).toEqual(
      [/id: .*"integer"/, /id: .*received NaN/, /received map/, /none was given/].map((why) =>
        expect.stringMatching(why),
      ),
    );
    const o = { $type: 'object', fields: { $type: 'date' } };
    expect(pending.map(({ args }) => args)).toEqual([[{ id: 1, at: '1970-01-01T00:00:00.000Z', o }]]);
  });

  test("a slow schema does not hold the daemon's event loop", async () => {
    const slow = { find: { input: { type: 'string', pattern: '^(a+)+$' } }, loop: { input: { $ref: '#' } } };
    const code = `console.log('begun'); [${[`find('a'.repeat(64) + '!')`, 'loop(1)'].map(attempt)}]`;
    const abuse = alice.events('/v1/run', { code, tools: slow, limits: { timeoutMs: 30_000 } });
    const [[ordinary, [[, { value }]]], { stallMs }] = await watchCaller(async () => {
      await abuse.next();
      return Promise.all([bob.post('/v1/run', { code: 'await price({ id: 1 })', tools }), Array.fromAsync(abuse)]);
    });
    expect(ordinary.status).toBe('paused');
    expect(value).toEqual([expect.stringMatching(/took over 1000 ms/), expect.stringMatching(/could not be checked/)]);
    expect(stallMs).toBeLessThan(250);
  });

  test('another identity cannot resume or delete a run, and a Node client cannot write its journal', async () => {
    const paused = await alice.post('/v1/run', { code: 'await note()', tools });
    const path = `/v1/runs/${paused.runId}`;
    const missing = { refused: 404, code: 'RUN_NOT_FOUND' };
    expect([await bob.resume(paused, { value: 1 }), await bob.delete(path)]).toMatchObject([missing, missing]);

    await using client = await daemon.client();
    expect(await client.runs.get(paused.runId)).toMatchObject({ status: 'paused' });
    await expect(client.resume(paused.runId)).rejects.toThrow(/only over HTTP/);
    await expect(client.run('1', { durable: true, runId: 'http-run-1' })).rejects.toThrow(/only over HTTP/);
    const { runId } = await client.run('1', { durable: true });
    expect(await alice.post(`/v1/runs/${runId}/resume`)).toMatchObject(missing);

    expect([await alice.delete(path), await alice.resume(paused)]).toMatchObject([204, missing]);
  });

  test("paused runs count against the identity's quota, and one that has ended expires", async () => {
    await using own = await startDaemon({ store: scratchFolder(), policy: { storeBytes: 30_000, answerKeepMs: 200 } });
    const body = { code: 'await note()', tools, input: 'x'.repeat(20_000) };
    const api = apiOf(own);
    const first = await api.post('/v1/run', body);
    expect(await api.post('/v1/run', body)).toMatchObject({
      refused: 429,
      message: expect.stringMatching(/storeBytes/),
    });
    expect((await apiOf(own, 'bob').post('/v1/run', body)).status).toBe('paused');
    expect((await api.resume(first, { value: 1 })).status).toBe('ok');
    await vi.waitFor(async () => expect((await api.post('/v1/run', body)).status).toBe('paused'), 10_000);
  });

  test('resuming passes the policy of the daemon that does it', async () => {
    await using strict = await startDaemon({ store, policy: { limits: { timeoutMs: 1000 } } });
    const asked = [
      [{ packages: ['acorn'] }, /policy\.packages/],
      [{ fetch: true }, /policy\.fetch/],
      [{ limits: { timeoutMs: 9000 } }, /policy\.limits\.timeoutMs/],
    ];
    for (const [options, message] of asked) {
      const paused = await alice.post('/v1/run', { code: 'await note()', tools, ...options });
      expect(await apiOf(strict).resume(paused, { value: 1 })).toMatchObject({
        refused: 400,
        message: expect.stringMatching(message),
      });
      expect((await alice.resume(paused, { value: 1 })).status).toBe('ok');
    }
  });

  test('with PostgreSQL, another daemon resumes it after the first is killed', async (context) => {
    const shared = await newStore('postgres', context);
    const policy = { trust: 'semi-trusted', runHoldMs: 500 };
    const source = `import { serve } from ${JSON.stringify(pathToFileURL(join(checkout, 'dist/server.js')))};
      const options = ${JSON.stringify({ port: 0, keys: KEYS, policy })};
      console.log((await serve({ ...options, store: ${shared.source}, log() {} })).url);`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', source], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    context.onTestFinished(() => void child.kill('SIGKILL'));
    await using survivor = await startDaemon({ store: shared.option });
    const [url] = await once(createInterface(child.stdout), 'line');
    const [first, second] = [apiOf({ url }), apiOf(survivor)];

    const body = { code: `const a = await price({ id: 1 }); [a, ${attempt('price({})')}, await note()]`, tools };
    const paused = await first.post('/v1/run', body, withKey('k'));
    const busy = await first.post('/v1/run', {
      code: `const a = await note(); console.log(a); ${sleep(1000)}; a`,
      tools,
    });
    const answers = { [busy.pending[0].id]: { value: 'recorded' } };
    const underWay = first.events(`/v1/runs/${busy.runId}/resume`, { answers });
    await underWay.next();
    child.kill('SIGKILL');
    await expect(underWay.next()).rejects.toThrow();

    expect(await second.post('/v1/run', body, withKey('k'))).toMatchObject({
      runId: paused.runId,
      pending: paused.pending,
    });
    const last = await second.resume(await second.resume(paused, { value: 5 }), { value: 6 });
    expect(last.value).toEqual([5, expect.stringMatching(/^ToolInputError/), 6]);
    await vi.waitFor(async () => expect(await second.resume(busy)).toMatchObject({ value: 'recorded' }), 20_000);
  });
});

describe('a context', () => {
  const open = async (body, api = alice) => `/v1/contexts/${(await api.post('/v1/contexts', body)).id}`;

  test('keeps its variables for its identity alone, until it is deleted or idle', async () => {
    const path = await open({ globals: { start: 20 } });
    await alice.post(`${path}/run`, { code: 'let n = start + 1' });
    const missing = { refused: 404, code: 'SESSION_CLOSED' };
    expect([await bob.post(`${path}/run`, { code: 'n' }), await bob.delete(path)]).toMatchObject([missing, missing]);
    expect(await alice.post(`${path}/run`, { code: 'n * input', input: 2 })).toMatchObject({ value: 42 });
    expect(await alice.post(`${path}/run`, { code: '1', limits: { timeoutMs: 1e9 } })).toMatchObject({ refused: 400 });
    expect([await alice.delete(path), await alice.post(`${path}/run`, { code: 'n' })]).toMatchObject([204, missing]);

    const idle = await open({ limits: { idleMs: 50 } });
    await vi.waitFor(async () => expect((await daemon.stats()).sessions).toBe(0), 10_000);
    expect(await alice.post(`${idle}/run`, { code: '1' })).toMatchObject(missing);
  });

  test("is not forgotten with its identity's quota", async () => {
    vi.useFakeTimers({ toFake: ['setInterval'] });
    await using own = await startDaemon({ policy: { ratePerSecond: 1e9 } });
    try {
      const path = await open(undefined, apiOf(own));
      await new Promise((resolve) => setTimeout(resolve, 50));
      vi.advanceTimersByTime(60_000);
      vi.useRealTimers();
      expect((await apiOf(own).post(`${path}/run`, { code: '1' })).value).toBe(1);
    } finally {
      vi.useRealTimers();
    }
  });

  test('a cell that calls a tool waits alive, with its clock stopped', async () => {
    await using own = await startDaemon({ policy: { concurrency: 1 } });
    const api = apiOf(own);
    const path = await open({ tools, limits: { timeoutMs: 1000 } }, api);
    const code = `console.log('one'); let got = await Promise.allSettled([note(1), note(2)]); console.log('two'); got.length`;
    const first = await api.post(`${path}/run`, { code });
    expect(first).toMatchObject({
      status: 'paused',
      logs: [{ text: 'one' }],
      pending: expect.arrayContaining([expect.objectContaining({ args: [1] })]),
    });
    expect(await apiOf(own, 'bob').resume(first, { value: 0 })).toMatchObject({ refused: 404 });
    expect(await api.resume({ ...first, pending: [{ id: 'other' }] }, { value: 0 })).toMatchObject({ refused: 400 });
    expect(await api.post('/v1/run', { code: '1' })).toMatchObject({ refused: 429 });
    await new Promise((resolve) => setTimeout(resolve, 1100));

    const second = await api.resume(first, { value: { $type: 'bigint', value: '1' } });
    expect(second).toMatchObject({ status: 'paused', logs: [], pending: [{ args: [2] }] });
    const last = await api.resume(second, { error: 'out of stock' });
    expect(last).toMatchObject({ status: 'ok', value: 2, logs: [{ text: 'two' }], runId: first.runId });
    expect(await api.resume(second, { value: 0 })).toEqual(last);
    const read = await api.post(`${path}/run`, { code: '[got[0].value === 1n, got[1].reason.message]' });
    expect(read.value).toEqual([true, 'out of stock']);
    await api.post(`${path}/run`, { code: 'await note()' });
    expect(await api.delete(path)).toBe(204);
  });

  test('a cell that nobody answers goes on without its tools, and one that is deleted ends', async () => {
    const path = await open({ tools });
    const code = `[${attempt('note()')}, ${attempt('note()')}]`;
    const left = await alice.post(`${path}/run`, { code, limits: { approvalMs: 200 } });
    expect((await alice.post(`${path}/run`, { code: '"next"' })).value).toBe('next');
    expect((await alice.resume(left, { value: 'late' })).value).toEqual([
      expect.stringMatching(/approvalMs/),
      expect.stringMatching(/earlier call/),
    ]);

    const paused = await alice.post(`${path}/run`, { code: 'await note()' });
    expect([await alice.delete(`/v1/runs/${paused.runId}`), await alice.resume(paused)]).toMatchObject([
      204,
      { refused: 404 },
    ]);
    await alice.delete(path);
    expect((await daemon.stats()).sessions).toBe(0);
  });
});

describe('server-sent events', () => {
  test('a log comes while the program runs, and leaving cancels it', async () => {
    const code = `console.log('a\\n\\nevent: result\\ndata: {}\\r'); ${sleep(60_000)}`;
    const events = alice.events('/v1/run', { code, limits: { timeoutMs: 60_000 } });
    expect((await events.next()).value).toEqual(['log', { level: 'log', text: 'a\n\nevent: result\ndata: {}\r' }]);
    await events.return();
    await vi.waitFor(() => expect(daemon.records.at(-1)).toMatchObject({ op: 'run', status: 'cancelled' }), 10_000);
  });

  test('the result is last, and a refusal keeps its status', async () => {
    expect(
      await Array.fromAsync(alice.events('/v1/run', { code: 'console.warn(1); console.log(2); await note()', tools })),
    ).toMatchObject([
      ['log', { level: 'warn', text: '1' }],
      ['log', { text: '2' }],
      ['result', { status: 'paused' }],
    ]);
    expect(await alice.post('/v1/run', {}, { headers: { accept: 'text/event-stream' } })).toMatchObject({
      refused: 400,
    });
  });

  test('an error after the first event is an event', async () => {
    await using own = await startDaemon();
    const events = apiOf(own).events('/v1/run', { code: `console.log(1); ${sleep(60_000)}` });
    await events.next();
    const [rest] = await Promise.all([Array.fromAsync(events), own.close({ drainMs: 0 })]);
    expect(rest).toMatchObject([['error', { error: { code: 'DAEMON_UNAVAILABLE' } }]]);
  });
});

describe('Idempotency-Key', () => {
  const effect = (after = '') => ({
    code: `const n = await (await fetch(input)).text(); console.log(n); ${after}; n`,
    input: site.origin,
    fetch: true,
  });

  test("a repeat gives the first answer, and each identity's keys are its own", async () => {
    const before = site.requests.length;
    const send = (api, body = effect()) => api.post('/v1/run', body, withKey('order-1'));
    const [first, during] = await Promise.all([send(alice), send(alice)]);
    expect([during, await send(alice)]).toEqual([first, first]);
    expect(site.requests.length).toBe(before + 1);
    expect((await send(bob)).value).toBe(String(before + 2));
    expect(await send(alice, { code: '1' })).toMatchObject({
      refused: 400,
      message: expect.stringMatching(/another request/),
    });
    expect(await alice.post('/v1/run', { code: '1' }, withKey('two words'))).toMatchObject({ refused: 400 });
  });

  test('the work goes on when its client leaves, and the repeat gets its answer', async () => {
    const body = effect(sleep(300));
    const events = alice.events('/v1/run', body, withKey('dropped'));
    const [, { text }] = (await events.next()).value;
    await events.return();
    expect(await alice.post('/v1/run', body, withKey('dropped'))).toMatchObject({ status: 'ok', value: text });
  });

  test('one session is opened, and a refusal leaves the key free', async () => {
    await using own = await startDaemon({ policy: { sessions: 1 } });
    const api = apiOf(own);
    const { id } = await api.post('/v1/contexts', {}, withKey('a'));
    expect(await api.post('/v1/contexts', {}, withKey('a'))).toEqual({ id });
    expect(await api.post('/v1/contexts', {}, withKey('b'))).toMatchObject({ code: 'SESSION_LIMIT' });
    for (const _ of [1, 2]) expect(await api.delete(`/v1/contexts/${id}`, undefined, withKey('c'))).toBe(204);
    expect(await api.post('/v1/contexts', {}, withKey('b'))).toHaveProperty('id');
  });

  test('a request whose answer was dropped to make room is still not performed again', async () => {
    await using own = await startDaemon({ policy: { bufferBytes: 2 ** 20 } });
    const send = (key) => apiOf(own).post('/v1/run', { code: '"x".repeat(600_000)' }, withKey(key));
    await send('old');
    const { runId } = await send('new');
    expect(await send('old')).toMatchObject({ refused: 409, code: 'ANSWER_DROPPED' });
    expect((await send('new')).runId).toBe(runId);
  });
});

test('only the packages that the policy lists can be named', async () => {
  const code = 'import { parse } from "acorn"; parse("1", { ecmaVersion: 2020 }).type';
  expect((await alice.post('/v1/run', { code, packages: ['acorn'] })).value).toBe('Program');
  const { id } = await alice.post('/v1/contexts');
  for (const path of ['/v1/run', `/v1/contexts/${id}/run`, '/v1/contexts']) {
    const body = { ...(path !== '/v1/contexts' && { code }), packages: ['acorn', 'zod'] };
    expect(await alice.post(path, body)).toMatchObject({
      refused: 400,
      message: expect.stringMatching(/"zod".*policy\.packages/),
    });
  }
  await alice.delete(`/v1/contexts/${id}`);
});
