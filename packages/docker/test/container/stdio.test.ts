import { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as turn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Stdio } from '../../src/container/stdio.js';

function frame(stream, bytes) {
  const header = Buffer.from([stream, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32BE(bytes.length, 4);
  return Buffer.concat([header, bytes]);
}

const linkOf = (chunks) =>
  new Duplex({
    read() {
      this.push(chunks.shift() ?? null);
    },
  });

test('both streams come out whole, however the connection cuts them', async () => {
  const frames = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.uint8Array({ maxLength: 40 })), { maxLength: 12 });
  const property = fc.asyncProperty(frames, fc.integer({ min: 1, max: 60 }), async (frames, size) => {
    const wire = Buffer.concat(frames.map(([stream, bytes]) => frame(stream, bytes)));
    const chunks = Array.from({ length: Math.ceil(wire.length / size) }, (_, i) =>
      wire.subarray(i * size, (i + 1) * size),
    );
    const sent = (wanted) => Buffer.concat(frames.flatMap(([stream, bytes]) => (stream === wanted ? [bytes] : [])));
    const stdio = new Stdio(linkOf(chunks));
    expect(await buffer(stdio.output)).toEqual(sent(1));
    expect(stdio.stderrTail).toEqual(sent(2));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('output that nobody reads stops the connection', async () => {
  const chunks = Array(200).fill(frame(1, Buffer.alloc(50_000)));
  const stdio = new Stdio(linkOf(chunks));
  for (let i = 0; i < 20; i++) await turn();
  expect(chunks.length).toBeGreaterThan(190);
  expect((await buffer(stdio.output)).length).toBe(200 * 50_000);
});

test('draining for a kill reads to the end, and keeps a bounded head', async () => {
  const stdio = new Stdio(linkOf(Array(100).fill(frame(1, Buffer.alloc(1 << 20)))));
  stdio.drain();
  await stdio.closed;
  expect(stdio.output.readableLength).toBe(9 << 20);
});

test('only a tail of stderr is kept, and an earlier out-of-memory message that was split in two still counts', async () => {
  const texts = ['is_heap_', 'oom = 1', 'x'.repeat(1e6), 'the end'];
  const stdio = new Stdio(linkOf(texts.map((text) => frame(2, Buffer.from(text)))));
  await stdio.closed;
  expect(stdio.stderrTail.toString()).toBe(`${'x'.repeat(2041)}the end`);
  expect(stdio.sawOutOfMemory).toBe(true);
});
