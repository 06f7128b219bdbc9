import { once } from 'node:events';
import { inspect } from 'node:util';
import zlib from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { origin, SECRET } from '../../../../test/support/network.js';
import { networkOption } from '../../src/network/option.js';
import { Swapper } from '../../src/network/swapper.js';
import { parseOptions } from '../../src/options/parse.js';
import { proxy } from './support.js';

const base64 = (text) => Buffer.from(text).toString('base64');
function withSecret(url, { allow = [], ...rest } = {}) {
  const made = proxy({
    allow: [url, ...allow],
    secrets: { TOKEN: { value: `${SECRET}\r\n`, origins: [url] } },
    ...rest,
  });
  return { ...made, token: made.placeholders.TOKEN };
}

test('a secret goes only into headers, over HTTPS, to its own origins', async () => {
  const echo = (request, response) => request.pipe(response);
  const [own, other, plain] = [await origin(echo), await origin(echo), await origin(echo, { secure: false })];
  const { send, token } = withSecret(own.url, { allow: [other.url, plain.url] });
  const headers = { authorization: `Basic ${base64(`me:${token}`)}`, 'x-key': `a ${token} ${token}` };
  for (const { url } of [own, other, plain]) await send(`${url}/${token}`, { method: 'POST', headers });
  expect(own.requests[0]).toMatchObject({
    url: `/${token}`,
    headers: { authorization: `Basic ${base64(`me:${SECRET}`)}`, 'x-key': `a ${SECRET} ${SECRET}` },
  });
  for (const { requests } of [other, plain]) expect(requests).toMatchObject([{ headers }]);

  let body;
  const fetch = async (request) => new Response((body = await request.text()));
  const second = withSecret('https://a.test', { fetch });
  await second.send('https://a.test', { method: 'POST', body: second.token });
  expect(body).toBe(second.token);
});

test('an echo is swapped back in the status line, the headers and the body, however that is cut or compressed', async () => {
  const packers = {
    gzip: zlib.gzipSync,
    br: zlib.brotliCompressSync,
    deflate: zlib.deflateSync,
    identity: Buffer.from,
  };
  const server = await origin(async ({ url, headers: { authorization } }, response) => {
    const coding = url.slice(1);
    const body = packers[coding](`<${authorization}>`);
    const headers = { 'x-echo': authorization, 'content-encoding': coding, 'content-length': body.length };
    response.writeHead(200, authorization, headers);
    for (const byte of body) await new Promise((done) => response.write(Buffer.of(byte), () => setImmediate(done)));
    response.end();
  });
  const { send, token } = withSecret(server.url);
  for (const coding of Object.keys(packers)) {
    for (const authorization of [`Bearer ${token}`, `Basic ${base64(`${token}:`)}`]) {
      const answer = await send(`${server.url}/${coding}`, { headers: { authorization } });
      expect(answer).toMatchObject({ reason: authorization, text: `<${authorization}>` });
      expect([answer.headers['x-echo'], answer.headers['content-encoding']]).toEqual([authorization, undefined]);
    }
  }
});

test('Basic credentials that another origin shows later do not reveal the secret', async () => {
  const shown = ['a', 'ab', 'abc'].map((user) => base64(`${user}:${SECRET}`));
  const fetch = () => new Response(shown.join(' '));
  const { send, token } = withSecret('https://a.test', { allow: ['http://b.test'], fetch });
  const decoded = (await send('http://b.test')).text.split(' ').map((text) => Buffer.from(text, 'base64').toString());
  for (const text of decoded) {
    expect(text).toContain(token.slice(1, -1));
    expect(text).not.toContain(SECRET.slice(1, 6));
  }
});

test('a response that cannot be searched is refused, and no error or event holds the secret', async () => {
  const value = 'Simple-Token-0123';
  const answers = {
    '/nested': () => new Response('x', { headers: { 'content-encoding': `gzip, ${value}` } }),
    '/throws': () => Promise.reject(Object.assign(new Error(`bad ${value}`, { cause: value }), { code: value })),
    '/name': () => new Response('', { headers: { [`x-${value}`]: '1' } }),
    '/packed': () => new Response(zlib.gzipSync(value), { headers: { 'content-encoding': 'gzip' } }),
  };
  const fetch = ({ url }) => answers[new URL(url).pathname]();
  const { send, events, placeholders } = withSecret('https://a.test', {
    fetch,
    secrets: { TOKEN: { value, origins: ['https://a.test'] } },
  });
  const seen = [];
  for (const path of Object.keys(answers)) seen.push(await send(`https://a.test${path}`));
  expect(seen.map(({ status }) => status)).toEqual([502, 502, 200, 200]);
  expect(seen[3].text).toBe(placeholders.TOKEN);
  expect(inspect([seen, events], { depth: null }).toLowerCase()).not.toContain(value.toLowerCase());
});

test('a finished line is not held back, and what is held does not depend on the secret', async () => {
  const server = await origin(({ url }, response) => response.write(`data: 1\n\n${decodeURIComponent(url.slice(1))}`));
  const { start } = withSecret(server.url);
  for (const guess of ['sk-l', 'sk-x']) {
    const [response] = await once((await start(`${server.url}/${guess}`)).end(), 'response');
    expect(
      String(
        await once(
          response.on('error', () => {}),
          'data',
        ),
      ),
    ).toBe('data: 1\n\n');
  }
});

test('swapping a stream gives what swapping the whole text would', async () => {
  const pieces = fc.array(fc.constantFrom('a', 'b', 'ab', 'aab', '\n', '\xff', '.'.repeat(250)), { maxLength: 30 });
  const swaps = { aab: '$&', aabab: 'aab', bb: 'b' };
  const swapper = new Swapper(Object.entries(swaps));
  const property = fc.asyncProperty(pieces, async (parts) => {
    const swapped = await Array.fromAsync(swapper.stream(parts.map((part) => Buffer.from(part, 'latin1'))));
    const whole = parts.join('').replace(/aabab|aab|bb/g, (found) => swaps[found]);
    expect(Buffer.concat(swapped).toString('latin1')).toBe(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

const A = 'https://a.test';
test.for([
  [{}, /allow/],
  [{ allow: ['a.test'] }, /allow.0.*write it as https:\/\/host/],
  [{ allow: ['https://*.a.test'] }, /wildcards/],
  [{ allow: [{ origin: A, method: ['GET'] }] }, /method is not an option/],
  [{ allow: [A], secrets: { T: SECRET } }, /secrets.T/],
  [{ allow: [A], secrets: { T: { value: undefined, origins: [A] } } }, /secrets.T.value/],
  [{ allow: [A], secrets: { T: { value: `${SECRET}\nx`, origins: [A] } } }, /one line/],
  [{ allow: [], secrets: { T: { value: SECRET, origins: [A] } } }, /Add it to network.allow/],
  [{ allow: ['http://a.test'], secrets: { T: { value: SECRET, origins: ['http://a.test'] } } }, /only over HTTPS/],
  [{ allow: [A], secrets: { 'A=B': { value: SECRET, origins: [A] } } }, /variable's name/],
  [{ allow: [A], secrets: { HTTPS_PROXY: { value: SECRET, origins: [A] } } }, /sets this variable/],
])('a bad option is refused, without quoting a secret: %#', ([given, why]) => {
  expect(() => parseOptions(networkOption, given)).toThrow(why);
  expect(() => parseOptions(networkOption, given)).not.toThrow(SECRET);
});

test('the compressed length of an echo is not given, even in answer to HEAD', async () => {
  const server = await origin(({ url, headers }, response) => {
    const { length } = zlib.gzipSync(JSON.stringify(headers));
    response
      .writeHead(
        200,
        url === '/gzip' ? { 'content-encoding': 'gzip', 'content-length': length } : { 'content-length': 7 },
      )
      .end();
  });
  const { send, token } = withSecret(server.url);
  const head = (path) => send(server.url + path, { method: 'HEAD', headers: { 'x-key': token } });
  expect((await head('/gzip')).headers).not.toHaveProperty('content-length');
  expect((await head('/plain')).headers).toHaveProperty('content-length', '7');
});
