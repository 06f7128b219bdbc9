import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { proxy } from './support.js';

const head = (line, ...headers) => [`${line} HTTP/1.1`, 'host: a.test', ...headers, '', ''].join('\r\n');
const PIECES = [
  head('GET http://a.test/small'),
  head('GET http://a.test/large'),
  head('GET /large'),
  head('GET /large', 'expect: other'),
  'GET / HTTP/1.1\r\n\0',
  head('GET http://b.test/'),
  head('GET /', 'connection: upgrade', 'upgrade: h2c'),
  head('POST http://a.test/echo', 'content-length: 5', 'expect: 100-continue'),
  head('POST /echo', 'transfer-encoding: chunked'),
  head('CONNECT a.test:80'),
  head('GET http://a.test/small', 'connection: close'),
  '5\r\nhello\r\n',
  '0\r\n\r\n',
  '\x16\x03\x01\x00\x05hello',
  'x'.repeat(70_000),
];
const step = fc.oneof(
  { weight: 3, arbitrary: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }) },
  { weight: 2, arbitrary: fc.constantFrom('wait', 'wait', 'wait', 'read', 'end') },
);
const BODIES = { small: () => 'small', large: () => Buffer.alloc(400_000), echo: ({ body }) => body };

// An exception that escapes from Node's servers would end the caller's process. Here it fails the run.
test('nothing that a guest sends on a connection, in any order, throws in the caller', async () => {
  const fetch = (request) => new Response(BODIES[new URL(request.url).pathname.slice(1)]?.(request));
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(step, { maxLength: 12, size: 'max' }),
    async (overTls, steps) => {
      const { open, secure, send } = proxy({ allow: ['http://a.test', 'https://a.test'], fetch });
      const stream = (overTls ? await secure('a.test:443') : open()).on('error', () => {});
      for (const next of steps) {
        if (Array.isArray(next)) stream.write(next.join(''));
        else if (next === 'read') stream.resume();
        else if (next === 'end') stream.end();
        else for (let turn = 0; turn < 10; turn++) await nextTurn();
      }
      expect((await send('http://a.test/small')).text).toBe('small');
      stream.destroy();
    },
  );
  const { HARDWALL_FUZZ_SEED: seed = 1, HARDWALL_FUZZ_RUNS: runs = 60 } = process.env;
  await fc.assert(property, { seed: Number(seed), numRuns: Math.min(Number(runs), 3000) });
}, 600_000);
