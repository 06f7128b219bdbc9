// To fuzz for longer, or from another seed:
// HARDWALL_FUZZ_RUNS=1000000 HARDWALL_FUZZ_SEED=7 npm test -- fuzz

import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'vitest';
import { Tag } from '../src/codec/format.js';
import { codecErrorKind, decodeHostile, decodeInSlices, encode, encodeFrame } from '../src/index.js';
import { FrameReader, parseInSlices, ProtocolError, runnerMessage, unpackValue } from '../src/index.js';

const { HARDWALL_FUZZ_RUNS = 2000, HARDWALL_FUZZ_SEED = 1 } = process.env;
const settings = { numRuns: Number(HARDWALL_FUZZ_RUNS), seed: Number(HARDWALL_FUZZ_SEED) };
const fuzz = (name, ...property) => test(name, { timeout: 0 }, () => fc.assert(fc.property(...property), settings));

const options = { maxBytes: 100_000, subject: 'It' };
const slice = fc.integer({ min: 1, max: 40 });
const edits = (piece) => fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(piece, { maxLength: 2 })), { maxLength: 3 });
const textEdits = edits(fc.constantFrom(...'[]{},:"\\ -019e', 'null', '[]', '"__proto__"'));

function edited(items, changes) {
  const copy = [...items];
  for (const [at, removed, added] of changes) copy.splice(at % (copy.length + 1), removed, ...added);
  return copy;
}

function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value.value;
  }
}

function outcome(work) {
  try {
    return { value: work() };
  } catch (error) {
    return { error };
  }
}

/** Checks that decoding, in slices or at once, returns a value or throws a CodecError, and changes no prototype. */
function decodesOrRefuses(encoded, size) {
  const both = [() => decodeHostile(encoded, options), () => finish(decodeInSlices(encoded, options, size))].map(
    outcome,
  );
  for (const { error } of both) assert.ok(!error || codecErrorKind(error), error);
  assert.equal('value' in both[0], 'value' in both[1]);
  for (const type of [Object, Array, Error, Map]) assert.deepEqual(Object.keys(type.prototype), []);
}

fuzz(
  'parsing in slices agrees with JSON.parse, on JSON and on near misses',
  fc.jsonValue(),
  fc.nat(2),
  textEdits,
  slice,
  (value, indent, changes, size) => {
    for (const text of [[], changes].map((some) => edited(JSON.stringify(value, null, indent), some).join(''))) {
      const wanted = outcome(() => JSON.parse(text));
      const seen = outcome(() => finish(parseInSlices(text, { ...options, maxDepth: 512, slice: size })));
      assert.equal('value' in seen, 'value' in wanted);
      assert.deepEqual(seen.value, wanted.value);
      assert.equal(JSON.stringify(seen.value), JSON.stringify(wanted.value));
    }
  },
);

const rich = fc.anything({
  withMap: true,
  withSet: true,
  withBigInt: true,
  withTypedArray: true,
  withSparseArray: true,
});

fuzz(
  'a value survives decoding in slices, and a damaged one is decoded or refused',
  rich,
  textEdits,
  slice,
  (value, changes, size) => {
    const roomy = { ...options, maxBytes: 1e8 };
    const { text, bytes } = encode(value, roomy);
    assert.deepEqual(finish(decodeInSlices({ text, bytes }, roomy, size)), value);
    decodesOrRefuses({ text: edited(text, changes).join(''), bytes }, size);
  },
);

const word = fc.constantFrom(
  '__proto__',
  'constructor',
  'length',
  'stack',
  'Uint8Array',
  'ArrayBuffer',
  'Error',
  '4294967294',
  '17',
  'v',
  '',
);
const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(word, fc.nat(4), fc.constantFrom(null, true, -1, 0.5, 2 ** 32, 2 ** 53, {})),
    {
      weight: 2,
      arbitrary: fc
        .tuple(fc.nat(Tag.Function + 1), fc.array(tie('node'), { maxLength: 6 }))
        .map(([tag, rest]) => [tag, ...rest]),
    },
  ),
}));

fuzz('any tree of tags is decoded or refused', node, fc.uint8Array(), slice, (tree, bytes, size) =>
  decodesOrRefuses({ text: `!${JSON.stringify(tree)}`, bytes }, size),
);

const frames = fc.array(fc.tuple(fc.dictionary(word, fc.jsonValue({ maxDepth: 1 })), fc.uint8Array()), {
  maxLength: 4,
});

fuzz(
  'a damaged stream gives the same frames however it is cut, or a ProtocolError',
  frames,
  edits(fc.nat(255)),
  slice,
  (sent, changes, size) => {
    const stream = Buffer.from(
      edited(Buffer.concat(sent.flatMap(([header, payload]) => encodeFrame(header, [payload]))), changes),
    );
    const [whole, cut] = [Infinity, size].map((step) => {
      const reader = new FrameReader({ headerBytes: 1000, payloadBytes: 1000 });
      const seen = [];
      const { error } = outcome(() => {
        for (let at = 0; at < stream.length; at += step)
          for (const frame of reader.read(stream.subarray(at, at + step))) seen.push(frame);
      });
      assert.ok(!error || error instanceof ProtocolError, error);
      return { seen, refused: Boolean(error) };
    });
    assert.deepEqual(cut, whole);
    for (const { header, payload } of whole.seen) {
      runnerMessage.safeParse(header);
      const { error } = outcome(() => unpackValue(payload));
      assert.ok(!error || error instanceof ProtocolError, error);
    }
  },
);
