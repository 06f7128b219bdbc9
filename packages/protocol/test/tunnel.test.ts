import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MAX_STREAMS, Tunnel, WINDOW_BYTES } from '../src/tunnel.js';

function pair(accept) {
  const sent = { bytes: 0 };
  const inner = new Tunnel({ side: 'inner', accept, send: (...all) => queueMicrotask(() => outer.receive(...all)) });
  const outer = new Tunnel({
    side: 'outer',
    accept: () => {},
    send(message, bytes) {
      sent.bytes += bytes?.length ?? 0;
      queueMicrotask(() => inner.receive(message, bytes));
    },
  });
  return { outer, sent };
}

/** A tunnel whose other side the test plays. */
function alone() {
  const streams = [];
  const sent = [];
  const tunnel = new Tunnel({ side: 'outer', accept: (stream) => streams.push(stream), send: (m) => sent.push(m) });
  tunnel.receive({ op: 'open', stream: 2 });
  return { tunnel, streams, sent };
}

test('a stream carries its bytes both ways, and each direction ends by itself', async () => {
  const bytes = randomBytes(3 * WINDOW_BYTES + 1);
  const stream = pair((other) => other.pipe(other)).outer.open(80);
  expect(Buffer.concat(await stream.end(bytes).toArray()).equals(bytes)).toBe(true);
});

test('a stream that is not read stops its writer, and no other stream', async () => {
  const { outer, sent } = pair((other, port) => port === 2 && other.pipe(other));
  outer.open(1).write(Buffer.alloc(10 * WINDOW_BYTES));
  await nextTurn();
  expect(sent.bytes).toBeLessThanOrEqual(WINDOW_BYTES);
  expect(String(await outer.open(2).end('on').toArray())).toBe('on');
});

test('what came before an orderly end can be read after the close, and an abrupt close is not an end', async () => {
  const { tunnel, streams } = alone();
  tunnel.receive({ op: 'open', stream: 4 });
  for (const op of ['data', 'end', 'close']) tunnel.receive({ op, stream: 2 }, Buffer.from('last'));
  for (const op of ['data', 'close']) tunnel.receive({ op, stream: 4 }, Buffer.from('last'));
  await once(streams[1], 'close');
  expect(streams[1].readableEnded).toBe(false);
  expect(String(await streams[0].toArray())).toBe('last');
});

test.for([
  ['more than the window', (send) => send({ op: 'data', stream: 2 }, Buffer.alloc(WINDOW_BYTES))],
  ['many tiny pieces', (send) => Array.from({ length: 600 }, () => send({ op: 'data', stream: 2 }, Buffer.alloc(1)))],
  ['room for what was never sent', (send) => send({ op: 'read', stream: 2, bytes: 1 })],
  ['data after the end', (send) => ['end', 'data'].map((op) => send({ op, stream: 2 }))],
  ['a number in use', (send) => send({ op: 'open', stream: 2 })],
  ["one of the other side's numbers", (send) => send({ op: 'open', stream: 3 })],
])('a side breaks the protocol by sending %s', ([, act]) => {
  const { tunnel } = alone();
  expect(() => act((...all) => tunnel.receive(...all))).toThrow(expect.objectContaining({ name: 'ProtocolError' }));
});

test('a stream past the limit is closed at once', () => {
  const { tunnel, streams, sent } = alone();
  for (let count = 2; count <= MAX_STREAMS + 1; count++) tunnel.receive({ op: 'open', stream: 2 * count });
  expect(streams).toHaveLength(MAX_STREAMS);
  expect(sent).toEqual([{ op: 'close', stream: 2 * (MAX_STREAMS + 1) }]);
});
