// Large values are converted in slices or in a thread, and must come out as small ones do.

import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { KEYS, startDaemon } from '../support/daemon.js';
import { valueOf } from '../support/programs.js';

let daemon;
beforeAll(async () => {
  daemon = await startDaemon({ pool: { isolates: 1 }, policy: { limits: { payloadBytes: 2_000_000 } } });
});
afterAll(() => daemon[Symbol.asyncDispose]());
const post = async (body) => (await daemon.post('/v1/run', body)).json();

const rows = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    text: `a,"{[\\ é😀 ${id}`,
    at: { $type: 'date', value: new Date(id).toISOString() },
    tags: { $type: 'map', entries: [[id, { $type: 'bytes', base64: 'AP8=' }]] },
  }));

test.for([1, 3000])('%i rows cross HTTP in both directions', async (count) => {
  const body = { globals: { g: rows(count) }, input: '😀'.repeat(count * 40 + 1), code: '[g, input]' };
  expect((await post(body)).value).toEqual([body.globals.g, body.input]);
});

test('space and escapes do not count against the limit, and a key may be escaped', async () => {
  const spaced = `[${Array(400_000).fill('   0').join(' , ')}]`;
  const body = `\ufeff{ "\\u0069nput" : ${spaced}, "globals": {"s": "${'\\u00e9'.repeat(900_000)}"}, "code": "input.length + s.length" }`;
  expect(await post(body)).toMatchObject({ value: 1_300_000 });
});

test.for([
  [`{"code":"1","input":[${'0,'.repeat(100_000)}]}`, /JSON object/],
  [`{"code":"1","input":}`, /JSON object/],
  [`{"code":"1","input":\ufeff1}`, /JSON object/],
  [`{"code":"1","globals":{"a":[${'0,'.repeat(100_000)}{"$type":"x"}]}}`, /globals\.a has an object with a \$type/],
  [`{"code":"1","limits":{"payloadBytes":1000},"input":[${'0,'.repeat(600)}0]}`, /input is over the limit of 1000/],
  [`{"code":"1","outputs":[${'"",'.repeat(500_001)}""]}`, /policy.requestItems/],
  [`{"code":"1","outputs":[${'"",'.repeat(50_000)}""]}`, /over 50000 files/],
  [`{"code":"1","files":{"a":{"$type":"bytes","base64":"${'AAA!'.repeat(300_000)}"}}}`, /expected base64/],
])('a bad body is refused: %#', async ([body, message]) => {
  expect((await post(body)).error.message).toMatch(message);
});

test('a value that is too large is refused before its body has ended', async () => {
  const sending = request(`${daemon.url}/v1/run`, {
    method: 'POST',
    headers: { authorization: `Bearer ${KEYS.alice}` },
  });
  sending.on('error', () => {}).write(`{"input":[${'0,'.repeat(1_100_000)}`);
  const [answer] = await once(sending, 'response');
  expect([answer.statusCode, (await answer.toArray()).join('')]).toEqual([
    400,
    expect.stringContaining('payloadBytes'),
  ]);
  sending.destroy();
});

test('a graph with many cycles is written without walking every path', async () => {
  const code = 'const all = Array.from({ length: 12 }, () => []); all.forEach((a) => a.push(...all)); all[0]';
  const { status, value } = await post({ code });
  expect([status, value.length, value[0], value[2]]).toEqual(['ok', 12, { $type: 'circular' }, value[1][2]]);
});

test("a client's large values arrive whole, and its messages stay in order", async () => {
  const large = Array.from({ length: 10_000 }, (_, id) => ({ id, at: new Date(id) }));
  await using client = await daemon.client('alice', { tools: { give: () => large } });
  await using context = await client.context();
  const first = context.run('var seen = [input, g, await give()]', { input: large, globals: { g: large } });
  const second = context.run('seen.map((rows) => rows.at(-1))');
  expect([(await first).status, valueOf(await second)]).toEqual(['ok', Array(3).fill(large.at(-1))]);
});

test('large results that are ready at once count against the quota before they are written', async () => {
  await using own = await startDaemon({ pool: { isolates: 1 }, policy: { bufferBytes: 2 ** 20 } });
  // Each is quick to make and slow to write, at 22 MB. None is read until all have begun.
  const answers = await Promise.all(Array.from({ length: 6 }, () => own.post('/v1/run', { code: 'Array(1e6)' })));
  const [whole, ...rest] = answers.sort((a, b) => b.headers.get('content-length') - a.headers.get('content-length'));
  for (const answer of rest) expect((await answer.json()).error.message).toMatch(/policy\.bufferBytes/);
  expect((await whole.json()).value).toHaveLength(1e6);
});

test('large results within the quota each get their turn', async () => {
  const answers = [0, 1, 2, 3].map((input) => post({ code: 'Array(50_000).fill(input)', input }));
  expect((await Promise.all(answers)).map(({ value }) => value.join(''))).toEqual(
    ['0', '1', '2', '3'].map((digit) => digit.repeat(50_000)),
  );
});

test('a request for events whose body is slow can still be refused with its status', async ({ onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const headers = { authorization: `Bearer ${KEYS.alice}`, accept: 'text/event-stream' };
  const sending = request(`${daemon.url}/v1/run`, { method: 'POST', headers });
  const answered = once(sending, 'response');
  sending.write('{"code":');
  while (vi.getTimerCount() === 0) await new Promise((resolve) => setTimeout(resolve, 5));
  vi.advanceTimersByTime(15_000);
  sending.end('7}');
  expect((await answered)[0].resume().statusCode).toBe(400);
});
