import { once } from 'node:events';
import { request } from 'node:http';
import { Validator } from '@cfworker/json-schema';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { ownPeakMib } from '../../bench/worker-memory.mjs';
import { KEYS, startDaemon } from '../support/daemon.js';
import { loopbackServer } from '../support/http.js';

let daemon;
beforeAll(async () => (daemon = await startDaemon({ policy: { requestBytes: 200_000, responseBytes: 100_000 } })));
afterAll(() => daemon[Symbol.asyncDispose]());
const run = async (body) => (await daemon.post('/v1/run', body)).json();
const SLOW = 'await new Promise((done) => setTimeout(done, 60_000))';

/** A request whose body the test writes. It has no length unless the headers give one. */
function open({ url }, headers) {
  const sent = request(`${url}/v1/run`, {
    method: 'POST',
    agent: false,
    headers: { authorization: `Bearer ${KEYS.alice}`, ...headers },
  });
  const status = once(sent, 'response').then(([response]) => response.resume().statusCode);
  sent.on('error', () => {}).flushHeaders();
  return { sent, status };
}

test('a run gives its result object, whatever its status', async () => {
  const body = { code: 'import { k } from "m"; console.log("hi"); input * k + n', input: 6, globals: { n: 0 } };
  expect(await run({ ...body, modules: { m: 'export const k = 7' } })).toMatchObject({
    status: 'ok',
    value: 42,
    tier: 'isolate',
    logs: [{ level: 'log', text: 'hi' }],
  });
  const failed = await daemon.post('/v1/run', { code: '\nnull.x' });
  expect([failed.status, await failed.json()]).toMatchObject([200, { status: 'error', error: { line: 2 } }]);
  expect(await run({ code: 'let a' })).not.toHaveProperty('value');
});

describe('values that JSON lacks', () => {
  test.for([
    [{ $type: 'bytes', base64: 'AP8=' }, 'input instanceof Uint8Array && input[1] === 255'],
    [{ $type: 'bigint', value: '-18446744073709551616' }, 'input === -(2n ** 64n)'],
    [{ $type: 'number', value: '-0' }, 'Object.is(input, -0)'],
    [{ $type: 'date', value: '1970-01-01T00:00:01.000Z' }, 'input.getTime() === 1000'],
    [
      { $type: 'map', entries: [[1, { $type: 'set', values: [{ $type: 'undefined' }] }]] },
      'input.get(1).has(undefined)',
    ],
    [{ $type: 'object', fields: { $type: 'bytes' } }, 'input.$type === "bytes"'],
    [JSON.parse('{"__proto__":{"a":1}}'), 'Object.hasOwn(input, "__proto__")'],
  ])('%j goes in and comes back', async ([input, claim]) => {
    expect(JSON.stringify((await run({ code: `[${claim}, input]`, input })).value)).toBe(JSON.stringify([true, input]));
  });

  test('the rest come out with a $type too', async () => {
    const code = 'const a = {}; a.a = a; [/x/g, new TypeError("t", { cause: 1 }), Int16Array.of(1), a, Object(1)]';
    expect((await run({ code })).value).toEqual([
      { $type: 'regexp', source: 'x', flags: 'g' },
      { $type: 'error', name: 'TypeError', message: 't', fields: { cause: 1 } },
      { $type: 'bytes', base64: 'AQA=', view: 'Int16Array' },
      { a: { $type: 'circular' } },
      1,
    ]);
  });
});

test.for([
  ['/v1/run', 'not json', /JSON object/],
  ['/v1/run', '{"code":', /JSON object/],
  ['/v1/run', `{"input":${'['.repeat(5000)}${']'.repeat(5000)}}`, /nested at most/],
  ['/v1/run', Buffer.from([123, 255]), /UTF-8/],
  ['/v1/run', {}, /code/],
  ['/v1/run', { code: '1', timeout: 5 }, /timeout is not an option/],
  ['/v1/run', { code: '1', retainHandles: true }, /retainHandles is not an option/],
  ['/v1/run', { code: '1', input: { $type: 'bytes', base64: '?' } }, /input .*base64/],
  ['/v1/run', { code: '1', limits: { memoryMb: 9999 } }, /at most 2048/],
  ['/v1/run', { code: '1', fetch: true }, /does not fetch/],
  ['/v1/run', { code: '1', docker: { runtime: 'runc' } }, /docker is not an option/],
  ['/v1/exec', { command: 'id', seccomp: { defaultAction: 'SCMP_ACT_ALLOW' } }, /seccomp is not an option/],
  ['/v1/exec', { command: 'id', image: 'other:1' }, /does not allow the image/],
  ['/v1/exec', { language: 'c', code: '', compileLimits: { pids: 9999 } }, /compileLimits.pids/],
])('a bad body is a 400 that names its fault: %#', async ([path, body, message]) => {
  const response = await daemon.post(path, body);
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringMatching(message)]);
});

test('a body with a byte order mark is read', async () => {
  expect((await run('\ufeff\r\n{"code":"1"}')).value).toBe(1);
});

test.for(['', 'wrong', `${KEYS.alice}x`, KEYS.alice.slice(0, -1)])('the key %j is a 401', async (key) => {
  const response = await daemon.post('/v1/run', { code: '1' }, { key });
  expect([response.status, response.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
});

test('a body over the limit is a 413, with or without a length', async () => {
  const text = JSON.stringify({ code: '1', input: 'x'.repeat(200_000) });
  expect((await daemon.post('/v1/run', text)).status).toBe(413);
  expect((await daemon.post('/v1/run', new Blob([text]).stream(), { duplex: 'half' })).status).toBe(413);
});

test('a result over responseBytes is output-too-large', async () => {
  const result = await run({ code: '"x".repeat(100_000)' });
  expect(result).toMatchObject({ status: 'output-too-large', error: { limit: 'responseBytes' } });
  expect(result).not.toHaveProperty('value');
});

test('429 is for an identity, 503 for the daemon, and a request that leaves is killed', async () => {
  await using small = await startDaemon({ policy: { concurrency: 1 }, pool: { isolates: 1, queue: 0 } });
  const leave = new AbortController();
  const first = small.post('/v1/run', { code: SLOW }, { signal: leave.signal }).catch(() => {});
  await vi.waitFor(async () => expect((await small.stats()).isolates.busy).toBe(1), 20_000);
  const refusals = [
    await small.post('/v1/run', { code: '1' }),
    await small.post('/v1/run', { code: '1' }, { key: KEYS.bob }),
  ];
  expect(refusals.map(({ status, headers }) => [status, headers.get('retry-after')])).toEqual([
    [429, '1'],
    [503, '1'],
  ]);
  leave.abort();
  await first;
  await vi.waitFor(async () => expect((await small.post('/v1/run', { code: '1' })).status).toBe(200), 20_000);
});

test('the daemon fetches only what its policy lists', async () => {
  await using listed = await loopbackServer((_, response) => response.end('listed'));
  await using other = await loopbackServer((_, response) => response.end('other'));
  await using own = await startDaemon({ policy: { fetch: { allow: [listed.origin] } } });
  const code = 'Promise.all(input.map((url) => fetch(url).then((r) => r.text(), (e) => e.code)))';
  const response = await own.post('/v1/run', { code, input: [listed.origin, other.origin], fetch: true });
  expect((await response.json()).value).toEqual(['listed', 'FETCH_NOT_ALLOWED']);
  expect(other.requests).toEqual([]);
});

test('the OpenAPI document describes what is really taken and given', async () => {
  const { paths, components } = await (await fetch(`${daemon.url}/v1/openapi.json`)).json();
  const fits = (name, value) => new Validator(components.schemas[name], '2020-12').validate(value).valid;
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(['/v1/run', '/v1/exec']));
  expect([fits('RunRequest', { code: '1', limits: { cpuMs: 5 } }), fits('RunRequest', { cod: '1' })]).toEqual([
    true,
    false,
  ]);
  expect(fits('RunResult', await run({ code: 'console.log(1); null.x' }))).toBe(true);
  expect([fits('Error', await run({})), fits('RunResult', await run({}))]).toEqual([true, false]);
});

test('the admin port has health, readiness and metrics, and the other port has none', async () => {
  await using own = await startDaemon();
  await own.post('/v1/run', { code: '1' });
  await own.post('/v1/run', { code: 'null.x' });
  await own.post('/v1/run', { code: '1' }, { key: 'wrong' });
  for (const path of ['/healthz', '/readyz', '/metrics']) {
    expect([(await fetch(own.adminUrl + path)).status, (await fetch(own.url + path)).status]).toEqual([200, 404]);
  }
  expect((await (await fetch(`${own.adminUrl}/metrics`)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'hardwall_runs_total{tier="isolate",status="ok"} 1',
      'hardwall_runs_total{tier="isolate",status="error"} 1',
      'hardwall_run_seconds_bucket{tier="isolate",le="+Inf"} 2',
      'hardwall_refusals_total{code="UNAUTHORIZED"} 1',
      'hardwall_queue_depth{tier="isolate"} 0',
      'hardwall_workers{tier="isolate",state="busy"} 0',
    ]),
  );
});

test('an offer to upgrade to HTTP/2, as Java and curl --http2 make, is passed over', async () => {
  const { sent, status } = open(daemon, {
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'http2-settings': '',
  });
  sent.end('{"code":"1"}');
  expect(await status).toBe(200);
});

test('a body that never ends does not hold up the end of the daemon', async () => {
  const admitted = Promise.withResolvers();
  await using own = await startDaemon({
    onConnection: ({ identity }) => {
      setImmediate(admitted.resolve);
      return identity;
    },
  });
  const { sent, status } = open(own);
  sent.write('{');
  await admitted.promise;
  await own.close({ drainMs: 0 });
  expect(await status).toBe(503);
}, 20_000);

test('a body with no length is charged for what it holds', async () => {
  await using own = await startDaemon({ policy: { bufferBytes: 2 ** 20 }, pool: { isolates: 2 } });
  const [first, small, large] = [open(own), open(own), open(own)];
  first.sent.end(JSON.stringify({ code: SLOW, input: 'x'.repeat(2 ** 20 - 1000) }));
  await vi.waitFor(async () => expect((await own.stats()).isolates.busy).toBe(1), 20_000);
  large.sent.end(JSON.stringify({ code: '1', input: 'x'.repeat(2000) }));
  expect(await large.status).toBe(429);
  small.sent.end('{"code":"1"}');
  expect(await small.status).toBe(200);
  await own.close({ drainMs: 0 });
  expect(await first.status).toBe(503);
});

test('a small value whose JSON would be vast is refused before it is written', async () => {
  // The codec walks the chain from its first link. JSON skips that, and from the last each holds the one before twice.
  const code = `const first = {};
    let last = first;
    for (let i = 0; i < 24; i++) last = last.next = { a: last, b: last };
    [Object.assign([], { first }), last]`;
  const before = ownPeakMib();
  for (const program of [code, 'Array(6e6)']) {
    const result = await run({ code: program, limits: { payloadBytes: 2 ** 25 } });
    expect(result).toMatchObject({ status: 'output-too-large', error: { limit: 'responseBytes' } });
  }
  expect(ownPeakMib() - before).toBeLessThan(250);
});
