import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import zlib from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { loopbackServer } from '../../../../test/support/http.js';
import { serveFetch } from '../../src/fetch/index.js';

// No name is ever sent to a real resolver.
vi.mock('node:dns/promises', () => ({ lookup: vi.fn(async () => [{ address: '127.0.0.1', family: 4 }]) }));

function send(option, url, request = {}, context = {}) {
  const message = { url, method: 'GET', headers: [], body: null, redirect: 'follow', ...request };
  return serveFetch(option, [message], { signal: new AbortController().signal, maxBytes: 1000, ...context });
}
const allow = (...servers) => ({ allow: servers.map(({ origin }) => origin) });
const text = (reply) => Buffer.from(reply.body).toString();
const post = { method: 'POST', body: Buffer.from('data'), headers: [['content-type', 'text/plain']] };
const redirectTo =
  (location, status = 302) =>
  (request, response) =>
    request.url === '/' ? response.writeHead(status, { location }).end() : response.end('there');

test('a request and its response cross whole', async () => {
  await using server = await loopbackServer((_, response) =>
    response.writeHead(201, 'Made', { 'set-cookie': ['a=1', 'b=2'] }).end('é'),
  );
  const reply = await send(allow(server), `${server.origin}/p?q#f`, { ...post, method: 'DELETE' });
  expect(server.requests).toMatchObject([{ method: 'DELETE', url: '/p?q', body: 'data' }]);
  expect(reply).toMatchObject({ status: 201, statusText: 'Made', url: `${server.origin}/p?q`, redirected: false });
  expect(reply.headers.filter(([name]) => name === 'set-cookie')).toHaveLength(2);
  expect(text(reply)).toBe('é');
});

test('true does not reach loopback, by address or by name', async () => {
  await using server = await loopbackServer((_, response) => response.end());
  for (const origin of [server.origin, `http://localhost:${server.port}`]) {
    await expect(send(true, origin)).rejects.toMatchObject({ name: 'TypeError', code: 'FETCH_NOT_ALLOWED' });
  }
  expect(server.requests).toEqual([]);
});

test('it connects to the address that it checked, with no second look-up', async () => {
  await using server = await loopbackServer((_, response) => response.end());
  const origin = `http://localhost:${server.port}`;
  // The server is not at this loopback address, though the system's resolver would find it.
  lookup.mockClear().mockResolvedValueOnce([{ address: '::1', family: 6 }]);
  await expect(send({ allow: [origin] }, origin)).rejects.toThrow(/ended in E/);
  expect(server.requests).toEqual([]);
  await send({ allow: [origin] }, origin);
  expect(lookup).toHaveBeenCalledTimes(2);
  expect(server.requests[0].headers.host).toBe(`localhost:${server.port}`);
});

test('the list is checked again at each redirect', async () => {
  await using other = await loopbackServer((_, response) => response.end());
  await using server = await loopbackServer(redirectTo(other.origin));
  await expect(send(allow(server), server.origin)).rejects.toThrow(`${other.origin} is not allowed`);
  expect(other.requests).toEqual([]);
});

test('credentials follow a redirect only within their origin', async () => {
  const secrets = { authorization: 's', cookie: 's', 'x-api-key': 's' };
  const headers = Object.entries({ ...secrets, accept: 'text/csv' });
  await using other = await loopbackServer((_, response) => response.end());
  await using server = await loopbackServer((request, response) =>
    response.writeHead(302, { location: request.url === '/' ? '/next' : other.origin }).end(),
  );
  expect(await send(allow(server, other), server.origin, { headers })).toMatchObject({
    redirected: true,
    url: `${other.origin}/`,
  });
  expect(server.requests[1].headers).toMatchObject(secrets);
  expect(other.requests[0].headers.accept).toBe('text/csv');
  expect(Object.values(other.requests[0].headers)).not.toContain('s');
});

test.for([
  [301, 'GET', ''],
  [302, 'GET', ''],
  [303, 'GET', ''],
  [307, 'POST', 'data'],
  [308, 'POST', 'data'],
])('after %i a POST is a %s', async ([status, method, body]) => {
  await using server = await loopbackServer(redirectTo('/next', status));
  await send(allow(server), server.origin, post);
  expect(server.requests[1]).toMatchObject({ method, body });
  expect('content-type' in server.requests[1].headers).toBe(method === 'POST');
});

test('redirects can be seen or refused, must stay on HTTP, and end', async () => {
  const to = (location) => vi.fn(() => new Response(null, { status: 302, headers: { location } }));
  expect((await send(to('/'), 'http://a.test', { redirect: 'manual' })).status).toBe(302);
  await expect(send(to('/'), 'http://a.test', { redirect: 'error' })).rejects.toMatchObject({ code: 'FETCH_REDIRECT' });
  await expect(send(to('data:,x'), 'http://a.test')).rejects.toThrow(/not an http/);
  const loop = to('/');
  await expect(send(loop, 'http://a.test')).rejects.toThrow(/more than 20 redirects/);
  expect(loop).toHaveBeenCalledTimes(21);
});

test("the caller's function sees each exchange, even when it hands the request to fetch", async () => {
  await using server = await loopbackServer(redirectTo('/next'));
  const seen = [];
  const reply = await send((request) => {
    seen.push(request.url);
    return fetch(request);
  }, server.origin);
  expect(seen).toEqual([`${server.origin}/`, `${server.origin}/next`]);
  expect(text(reply)).toBe('there');
});

test("the caller's function must give a Response", async () => {
  await expect(send(() => ({ ok: true }), 'http://a.test')).rejects.toThrow(/did not return a Response/);
  await expect(send(() => Response.error(), 'http://a.test')).rejects.toMatchObject({ code: 'FETCH_NOT_ALLOWED' });
});

test('a guest cannot set the headers that frame or route a request', async () => {
  await using server = await loopbackServer((_, response) => response.end());
  const headers = Object.entries({
    Host: 'b.test',
    'Content-Length': '1',
    'transfer-encoding': 'chunked',
    upgrade: 'x',
  });
  await send(allow(server), server.origin, { ...post, headers });
  expect(server.requests).toMatchObject([
    { body: 'data', headers: { host: `127.0.0.1:${server.port}`, 'content-length': '4' } },
  ]);
  expect(server.requests[0].headers).not.toHaveProperty('upgrade');
});

test('a body may be as long as the limit and no longer', async () => {
  const answer = (request) => new Response('x'.repeat(Number(new URL(request.url).pathname.slice(1))));
  expect((await send(answer, 'http://a.test/1000')).body).toHaveLength(1000);
  await expect(send(answer, 'http://a.test/1001')).rejects.toMatchObject({ code: 'FETCH_TOO_LARGE' });
  await expect(send(answer, 'http://a.test/1', { ...post, body: new Uint8Array(1001) })).rejects.toThrow(
    /request body/,
  );
});

test('a body that never ends is cut off, and its source is closed', async () => {
  let closed;
  await using server = await loopbackServer((_, response) => {
    closed = once(response, 'close');
    response.write('x'.repeat(1001));
  });
  await expect(send(allow(server), server.origin)).rejects.toMatchObject({ code: 'FETCH_TOO_LARGE' });
  await closed;

  const cancel = vi.fn();
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100)), cancel });
  await expect(send(() => new Response(endless), 'http://a.test')).rejects.toMatchObject({ code: 'FETCH_TOO_LARGE' });
  await vi.waitFor(() => expect(cancel).toHaveBeenCalled(), 10_000);
});

test.for([
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['br', zlib.brotliCompressSync],
  ['zstd', zlib.zstdCompressSync],
])('the limit applies after %s is decompressed', async ([coding, compress]) => {
  await using server = await loopbackServer((request, response) =>
    response.writeHead(200, { 'content-encoding': coding }).end(compress('x'.repeat(Number(request.url.slice(1))))),
  );
  expect(text(await send(allow(server), `${server.origin}/1000`))).toBe('x'.repeat(1000));
  await expect(send(allow(server), `${server.origin}/100000`)).rejects.toMatchObject({ code: 'FETCH_TOO_LARGE' });
});

test.for(['gzip', 'identity'])('a %s body that is cut short is an error', async (coding) => {
  const whole = zlib.gzipSync('some text');
  await using server = await loopbackServer((_, response) => {
    response.writeHead(200, { 'content-encoding': coding, 'content-length': whole.length });
    response.write(whole.subarray(0, 15), () => response.destroy());
  });
  await expect(send(allow(server), server.origin)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test('a server that switches protocols is an error', async () => {
  await using server = await loopbackServer((request) =>
    request.socket.write('HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n'),
  );
  await expect(send(allow(server), server.origin)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test.for(['before the head', 'within the body'])('the signal closes the connection %s', async (when) => {
  const controller = new AbortController();
  let closed;
  await using server = await loopbackServer((_, response) => {
    closed = once(response, 'close');
    if (when === 'before the head') controller.abort();
    else response.write('x', () => setTimeout(() => controller.abort(), 20));
  });
  await expect(send(allow(server), server.origin, {}, { signal: controller.signal })).rejects.toThrow();
  await closed;
});

test.for([
  { url: 'ftp://a.test/' },
  { url: 'http://me:secret@a.test/' },
  { url: 7 },
  { method: 'connect' },
  { method: 'GET / HTTP/1.1' },
  { headers: [['a', 'b\r\nc: d']] },
  { headers: [['a b', 'c']] },
  { headers: Array(257).fill(['a', 'b']) },
  { headers: Array(2).fill(['a', 'b'.repeat(40_000)]) },
  { body: 'text' },
  { body: new Uint8Array(1) },
  { redirect: 'maybe' },
])('a malformed request goes nowhere: %#', async (request) => {
  const answer = vi.fn();
  await expect(send(answer, 'http://a.test', request)).rejects.toMatchObject({ code: 'FETCH_INVALID' });
  expect(answer).not.toHaveBeenCalled();
});
