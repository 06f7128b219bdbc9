import * as fc from 'fast-check';
import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import {
  encodeFrame,
  exceeds,
  FrameReader,
  FrameWriter,
  packValue,
  ProtocolError,
  unpackValues,
} from '../src/index.js';

const limits = { headerBytes: 100_000, payloadBytes: 200_000 };
const seeded = { seed: 20_261, numRuns: 300 };
const frame = fc.record({
  header: fc.dictionary(fc.string(), fc.string({ unit: 'binary' })),
  payload: fc.uint8Array(),
});

function readAll(bytes, sizes) {
  const reader = new FrameReader(limits);
  const frames = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    frames.push(...reader.read(bytes.subarray(at, (at += size))));
  }
  return frames.map(({ header, payload }) => ({ header, payload: new Uint8Array(payload) }));
}

test('frames arrive whole and in order however the stream is cut', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
  await fc.assert(
    fc.property(fc.array(frame), sizes, (frames, cuts) => {
      const bytes = Buffer.concat(frames.flatMap(({ header, payload }) => encodeFrame(header, [payload])));
      expect(readAll(bytes, cuts)).toEqual(frames);
    }),
    seeded,
  );
});

test.for([
  ['header', 100_001, 0],
  ['payload', 2, 0xffffffff],
])('a %s over the limit is refused from its length alone', ([, header, payload]) => {
  const prefix = Buffer.alloc(8);
  prefix.writeUInt32BE(header, 0);
  prefix.writeUInt32BE(payload, 4);
  expect(() => readAll(prefix, [8])).toThrow(ProtocolError);
  expect(() => readAll(prefix, [1])).toThrow(ProtocolError);
});

test('a header that is not JSON is refused', () => {
  expect(() => readAll(Buffer.alloc(8), [3])).toThrow(/not JSON/);
});

function recordInto(writes) {
  return new Writable({
    write(chunk, _, done) {
      writes.push(chunk);
      done();
    },
  });
}

test('small frames share a write, and a large one keeps its place among them', async () => {
  const writes = [];
  const writer = new FrameWriter(recordInto(writes));
  const large = new Uint8Array(150_000).fill(7);
  for (let n = 0; n < 10; n++) writer.send({ n }, n === 5 ? [large] : []);
  await new Promise(setImmediate);
  expect(writes).toHaveLength(3);
  const frames = readAll(Buffer.concat(writes), [4096]);
  expect(frames.map(({ header }) => header.n)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(Buffer.compare(frames[5].payload, large)).toBe(0);
});

test('a held frame asks for no write, and goes ahead of the next', async () => {
  const writes = [];
  const writer = new FrameWriter(recordInto(writes));
  writer.hold({ n: 0 });
  await new Promise(setImmediate);
  expect(writes).toEqual([]);
  writer.sendNow({ n: 1 });
  expect(writes).toHaveLength(1);
  expect(readAll(writes[0], [4096]).map(({ header }) => header.n)).toEqual([0, 1]);
});

test('a frame sent from within a write gets a write of its own', async () => {
  const writes = [];
  const write = (chunk, _, done) => {
    if (writes.push(chunk) === 1) writer.send({ n: 1 });
    done();
  };
  const writer = new FrameWriter(new Writable({ write }));
  writer.sendNow({ n: 0 });
  await new Promise(setImmediate);
  expect(readAll(Buffer.concat(writes), [4096]).map(({ header }) => header.n)).toEqual([0, 1]);
});

test.for([
  ['aaaa', undefined, 4],
  ['€€€€', undefined, 12],
  ['😀\ud800', undefined, 7],
  ['€', new Uint8Array(5), 8],
])('a value is held to its size in bytes: %s', ([text, bytes, size]) => {
  expect([exceeds({ text, bytes }, size), exceeds({ text, bytes }, size - 1)]).toEqual([false, true]);
});

test('values in a payload come back as packed, and lengths that do not add up are refused', () => {
  const payload = Buffer.concat([...packValue({ text: '"é"' }), ...packValue({ text: '!', bytes: Uint8Array.of(1) })]);
  expect(unpackValues(payload, 2)).toEqual([{ text: '"é"' }, { text: '!', bytes: Buffer.of(1) }]);
  expect(() => unpackValues(payload, 1)).toThrow(ProtocolError);
  expect(() => unpackValues(payload, 3)).toThrow(ProtocolError);
  expect(() => unpackValues(payload.subarray(0, -1), 2)).toThrow(ProtocolError);
});
