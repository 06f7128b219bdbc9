import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { origin } from '../../../../test/support/network.js';
import { proxy, raw } from './support.js';

const MIB = 2 ** 20;
const hello = (_, response) => response.end('hello');
const echo = (request, response) => request.pipe(response);
const CLOSE = 'connection: close\r\n\r\n';

test('an allowed request is passed on as it is, and is a call and an event', async () => {
  const packed = gzipSync('hello');
  const server = await origin((_, response) =>
    response.writeHead(201, { 'content-encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'] }).end(packed),
  );
  const { send, events, outcomes } = proxy({ allow: [server.url] });
  const answer = await send(`${server.url}/a%2Fb?c=d`, { headers: { 'x-own': '1', 'proxy-authorization': 'x' } });
  expect(answer).toMatchObject({ status: 201, bytes: packed, headers: { 'set-cookie': ['a=1', 'b=2'] } });
  expect(server.requests).toEqual([
    { method: 'GET', url: '/a%2Fb?c=d', headers: { host: server.host, 'x-own': '1', connection: 'close' } },
  ]);
  expect(outcomes()).toEqual(['ok']);
  expect(events).toMatchObject([
    { type: 'call', name: 'fetch', args: [{ method: 'GET', url: `${server.url}/a%2Fb?c=d` }] },
    { type: 'return', value: { status: 201 } },
  ]);
});

test('only the listed origins and methods are reached, and a refusal says why', async () => {
  const [listed, other] = [await origin(hello), await origin(hello)];
  const { send, outcomes } = proxy({ allow: [{ origin: listed.url, methods: ['get'] }] });
  for (const [url, method] of [[other.url], [`http://${listed.host}`], [listed.url, 'POST'], [listed.url, 'TRACE']]) {
    const { status, reason, text } = await send(url, { method });
    expect(status).toBe(403);
    for (const part of [url, 'network.allow'])
      expect([reason, text]).toEqual(Array(2).fill(expect.stringContaining(part)));
  }
  expect([...listed.requests, ...other.requests]).toEqual([]);
  expect(outcomes()).toEqual(Array(4).fill('denied'));
  expect((await send(listed.url)).text).toBe('hello');
  expect((await proxy({ allow: [] }).send(listed.url)).status).toBe(403);
});

test('a redirect is handed back, and not followed', async () => {
  const other = await origin(hello);
  const server = await origin((_, response) => response.writeHead(302, { location: other.url }).end());
  const answer = await proxy({ allow: [server.url, other.url] }).send(server.url);
  expect(answer).toMatchObject({ status: 302, headers: { location: other.url } });
  expect(other.requests).toEqual([]);
});

test("a connection's target, its TLS name and its Host must agree, even if each is allowed", async () => {
  const fetch = vi.fn(() => new Response('sent'));
  const { send, secure, open } = proxy({ allow: ['https://a.test', 'https://b.test', 'http://a.test'], fetch });
  const odd = [
    { name: 'b.test' },
    { headers: { host: 'b.test' } },
    { headers: { host: 'a.test:444' } },
    { headers: { host: 'b.test@a.test' } },
    { path: 'https://b.test/', headers: { host: 'b.test' } },
    { path: 'http://a.test/' },
    { path: 'https://user:word@a.test/' },
  ];
  for (const init of odd) expect((await send('https://a.test', init)).status, JSON.stringify(init)).toBe(403);
  for (const hosts of ['', 'host: a.test\r\nhost: b.test\r\n'])
    expect(await raw(await secure('a.test:443'), `GET / HTTP/1.1\r\n${hosts}${CLOSE}`)).toMatch(/^HTTP\/1.1 403/);
  expect(await raw(open(), `GET / HTTP/1.1\r\nhost: a.test\r\n${CLOSE}`)).toMatch(/^HTTP\/1.1 403/);
  expect(fetch).not.toHaveBeenCalled();

  await send('https://a.test', { path: '//b.test/', headers: { host: 'A.test:443' } });
  expect(fetch.mock.calls[0][0].url).toBe('https://a.test//b.test/');
});

test('nothing but HTTP gets out', async () => {
  const server = await origin(hello, { secure: false });
  const { tunnel, send, open } = proxy({ allow: [server.url] });
  expect(await raw(await tunnel(server.host), 'SSH-2.0-OpenSSH\r\n')).toMatch(/^HTTP\/1.1 400/);
  expect(await raw(await tunnel(server.host), '\x16 is not a handshake')).not.toContain('hello');
  await once((await tunnel(server.host)).end('\x16').resume(), 'close');
  expect(await raw(await tunnel(server.host), `CONNECT ${server.host} HTTP/1.1\r\n\r\n`)).toBe('');
  expect(await raw(open(), 'CONNECT a.test/path HTTP/1.1\r\n\r\n')).toMatch(/^HTTP\/1.1 400/);
  expect((await send(server.url, { headers: { connection: 'upgrade', upgrade: 'websocket' } })).status).toBe(403);
  expect(server.requests).toEqual([]);
});

test('a body cannot smuggle a second request', async () => {
  const server = await origin(echo, { secure: false });
  const { open, send } = proxy({ allow: [server.url] });
  const second = 'GET /second HTTP/1.1\r\nhost: other\r\n\r\n';
  const chunked = { headers: { 'transfer-encoding': 'chunked' }, body: second };
  for (const method of ['DELETE', 'OPTIONS'])
    expect((await send(server.url, { method, ...chunked })).text).toBe(second);
  expect((await send(server.url, chunked)).status).toBe(403);
  const both = `POST ${server.url} HTTP/1.1\r\nhost: ${server.host}\r\ncontent-length: 1\r\ntransfer-encoding: chunked`;
  expect(await raw(open(), `${both}\r\n\r\n0\r\n\r\n${second}`)).toMatch(/^HTTP\/1.1 400/);
  expect(server.requests.map(({ url }) => url)).toEqual(['/', '/']);
});

test('bad bytes behind a response that is not being read end only their connection', async () => {
  const { open, send } = proxy({ allow: ['http://a.test'], fetch: () => new Response(Buffer.alloc(MIB)) });
  const head = 'GET http://a.test/ HTTP/1.1\r\nhost: a.test\r\n\r\n';
  const stream = open();
  stream.write(head);
  await once(stream, 'readable');
  await sleep(20);
  stream.write(`${head}\0`);
  stream.write('more');
  expect((await send('http://a.test')).bytes).toHaveLength(MIB);
});

test('bodies stream both ways, and a guest that does not read holds the origin back', async () => {
  let written = 0;
  const server = await origin(async (request, response) => {
    if (request.method === 'POST') return echo(request, response);
    for (; !response.destroyed; written += MIB) await new Promise((done) => response.write(Buffer.alloc(MIB), done));
  });
  const { start, outcomes } = proxy({ allow: [server.url] });
  const upload = await start(server.url, { method: 'POST' });
  upload.write('first');
  const [echoed] = await once(upload, 'response');
  expect(String(await once(echoed, 'data'))).toBe('first');
  await once(upload.end() && echoed, 'end');

  const [download] = await once((await start(server.url)).end(), 'response');
  for (let before; before !== written; await sleep(100)) before = written;
  expect(written).toBeLessThan(32 * MIB);
  download.destroy();
  await expect.poll(outcomes).toEqual(['ok', 'error']);
});

test('a failure at the origin is a 502, and one in the middle of a body is not taken for its end', async () => {
  const server = await origin((request, response) =>
    request.url === '/late' ? response.write('half', () => response.destroy()) : response.destroy(),
  );
  const untrusted = `https://127.0.0.1:${server.port}`;
  const { send, start } = proxy({ allow: [server.url, untrusted] });
  expect(await send(server.url)).toMatchObject({ status: 502, text: expect.stringContaining('ECONNRESET') });
  await expect(send(`${server.url}/late`)).rejects.toThrow();
  expect((await send(untrusted, { name: '' })).text).toContain('ERR_TLS_CERT_ALTNAME_INVALID');
  // The upload must be able to finish, although nothing reads it.
  const upload = (await start(server.url, { method: 'POST', headers: { connection: 'keep-alive' } })).end(
    Buffer.alloc(4 * MIB),
  );
  const [[answer]] = await Promise.all([once(upload, 'response'), once(upload, 'finish')]);
  expect(answer.statusCode).toBe(502);
});

test('bytes, requests, connections and headers are limited', async () => {
  const options = { allow: ['http://a.test'], fetch: () => new Response('x'.repeat(1000)) };
  const head = 'GET http://a.test/ HTTP/1.1\r\nhost: a.test\r\n';
  const limitOf = ({ lifecycle }) => lifecycle.control.cause?.error.limit;

  const bytes = proxy({ ...options, limits: { bytes: 2000 } });
  await bytes.send('http://a.test');
  expect(limitOf(bytes)).toBeUndefined();
  await expect(bytes.send('http://a.test')).rejects.toThrow();
  expect(limitOf(bytes)).toBe('network.limits.bytes');

  const requests = proxy(options, { toolCalls: 2 });
  await raw(requests.open(), `${head}\r\n`.repeat(2) + head + CLOSE);
  expect([requests.outcomes().length, limitOf(requests)]).toEqual([2, 'toolCalls']);

  const few = proxy({ ...options, limits: { connections: 2 } }, { toolCalls: 5 });
  const held = [await few.tunnel('a.test:80'), await few.tunnel('a.test:80')];
  expect((await few.send('http://a.test')).status).toBe(429);
  await raw(held[0], `${head}\r\n`.repeat(1000));
  expect(few.outcomes()).toHaveLength(2);
  for (let count = 0; count < 5; count++) few.open().end();
  await expect.poll(() => few.lifecycle.control.cause?.error.message).toContain('7 connections');

  const { open } = proxy(options);
  expect(await raw(open(), `${head}x: ${'y'.repeat(70_000)}\r\n${CLOSE}`)).toMatch(/^HTTP\/1.1 431/);
  expect(await raw(open(), `${head}${'x: y\r\n'.repeat(3000)}${CLOSE}`)).toContain('256 headers');
});

test('each network has an authority of its own, which lasts a week, and the guest gets only its certificate', () => {
  const [first, second] = [proxy({ allow: [] }), proxy({ allow: [] })].map(({ certificate }) => certificate);
  expect(first.match(/BEGIN [A-Z ]+/g)).toEqual(['BEGIN CERTIFICATE']);
  const certificate = new X509Certificate(first);
  expect([first, second].map((own) => certificate.verify(new X509Certificate(own).publicKey))).toEqual([true, false]);
  expect((certificate.validToDate - Date.now()) / 86_400_000).toBeCloseTo(7);
});
