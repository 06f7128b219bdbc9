import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { expect, test, vi } from 'vitest';
import { Tag } from '../../src/codec/format.js';
import { codecErrorKind, decodeHostile, encode, MAX_DEPTH, MIB } from '../../src/index.js';

const options = { maxBytes: 8 * MIB, subject: 'The value' };
const cross = (value, more = {}) => decodeHostile(encode(value, { ...options, ...more }), { ...options, ...more });
const rich = (tree, bytes?) => decodeHostile({ text: `!${JSON.stringify(tree)}`, bytes }, options);
const nested = (depth, leaf) => Array.from({ length: depth }).reduce((inner) => [inner], leaf);

function faultOf(work) {
  try {
    work();
  } catch (error) {
    return codecErrorKind(error) ?? error;
  }
}

test('any value crosses as structured clone would carry it', async () => {
  const anything = fc.anything({
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
    stringUnit: 'binary',
  });
  await fc.assert(
    fc.property(anything, (value) => {
      const fault = faultOf(() => assert.deepEqual(cross(value), structuredClone(value)));
      // The generator's sparse arrays may be billions long, and are rightly refused.
      fc.pre(fault !== 'too-large');
      expect(fault).toBeUndefined();
    }),
    { seed: 20_262, numRuns: 1500 },
  );
});

test('plain data is its own JSON', async () => {
  await fc.assert(
    fc.property(fc.json(), (text) => {
      const value = JSON.parse(text);
      expect(encode(value, options)).toEqual({ text: JSON.stringify(value) });
    }),
    { seed: 20_263, numRuns: 300 },
  );
});

test.for([
  ['lone surrogates', { '\ud800': 'a\udfff' }],
  ['a RegExp', /a\/(?<b>\p{L})/giu],
  ['a named property of an array', /(?<x>b)/.exec('ab')],
  ['a hole beside a named property', Object.assign(Array(2), { 1: 'b', key: 1 })],
  [
    'buffers and views',
    [new ArrayBuffer(3), new DataView(new ArrayBuffer(2)), BigInt64Array.of(-1n), new Float32Array(0)],
  ],
  ['a negative BigInt', -(2n ** 80n)],
  ['data named toJSON', { toJSON: 1 }],
])('%s cross', ([, value]) => {
  assert.deepEqual(cross(value), structuredClone(value));
});

test('shared objects and cycles keep their shape', () => {
  const shared = { n: 1 };
  const map = new Map();
  map.set(map, [shared, shared]);
  const copy = cross(map);
  const [a, b] = copy.get(copy);
  expect(a).toBe(b);
  expect(a).toEqual(shared);
});

test('an error keeps its class, cause, code and own fields, and its stack only when asked', () => {
  const cause = new AggregateError([new TypeError('inner')], 'many');
  const error = Object.assign(new RangeError('outer', { cause }), { code: 'E_RANGE', status: 416 });
  const copy = cross(error);
  assert.deepEqual(copy, error);
  expect(copy.cause.errors[0]).toBeInstanceOf(TypeError);
  expect(copy.stack).toBe('RangeError: outer');
  expect(cross(error, { stacks: true }).stack).toBe(error.stack);
  expect(cross(new DOMException('gone', 'AbortError'))).toMatchObject({
    name: 'AbortError',
    message: 'gone',
    code: 20,
  });
});

test('bytes are not inflated, and a view brings nothing else of its buffer', () => {
  const encoded = encode(Buffer.from('secret|shown').subarray(7), options);
  expect(Buffer.from(encoded.bytes).toString()).toBe('shown');
  const copy = decodeHostile(encoded, options);
  expect(copy.constructor).toBe(Uint8Array);
  expect(copy.buffer.byteLength).toBe(5);
});

test.for([
  [{ a: [Promise.resolve()] }, /a promise at a\[0\].*await/],
  [{ 'odd key': { f() {} } }, /a function at \["odd key"\]\.f/],
  [[Symbol()], /a symbol at \[0\]/],
  [new Map([['k', new WeakMap()]]), /WeakMap at k/],
  [{ query: new URLSearchParams('a=1') }, /URLSearchParams at query/],
  [[1].values(), /is an object of type Array Iterator/],
  [
    {
      price: new (class {
        #cents = 1;
        get cents() {
          return this.#cents;
        }
      })(),
    },
    /only private state at price/,
  ],
  [
    [
      new (class {
        toJSON() {
          return this;
        }
      })(),
    ],
    /only private state at \[0\]/,
  ],
  [new Proxy(new Date(0), {}), /only private state/],
])('what cannot cross is an error with its path: %#', ([value, message]) => {
  expect(() => encode(value, options)).toThrow(message);
});

test('toJSON stands in for what cannot be copied, and when asked, for any instance', () => {
  class Hidden {
    #fields = { id: 1, self: this };
    toJSON() {
      return this.#fields;
    }
  }
  const withToJson = (object) =>
    Object.setPrototypeOf(object, { __proto__: Object.getPrototypeOf(object), toJSON: () => 'json' });
  const hidden = new Hidden();
  const [first, second, after] = cross([hidden, hidden, Array(2).fill({})]);
  expect([first.id, first.self === first, second === first, after[0] === after[1]]).toEqual([1, true, true, true]);

  const locale = { format() {} };
  const refused = [
    { toJSON: () => 'json' },
    withToJson({ locale }),
    withToJson({ locale }),
    withToJson(Object.assign(new Error(), { locale })),
  ];
  expect(cross(refused)).toEqual(Array(4).fill('json'));
  expect(() => cross([refused, locale])).toThrow(/a function at \[1\]\.format/);

  const copyable = withToJson({ link: new URL('https://example.test') });
  expect([cross(copyable), cross(copyable, { toJSON: true })]).toEqual([{ link: 'https://example.test/' }, 'json']);
  const carried = () => [new Date(0), new Map([[1, 2]]), new Set([1]), /a/, [1], Uint8Array.of(1)];
  assert.deepEqual(cross(carried().map(withToJson), { toJSON: true }), carried());
});

test('a Map or Set keeps its entries, whatever its class calls itself', () => {
  const renamed = (collection) => Object.defineProperty(collection, Symbol.toStringTag, { value: 'Cache' });
  const plain = () => [new Map([[1, 2]]), new Set([3])];
  assert.deepEqual(cross(plain().map(renamed)), plain());
});

test.for([null, undefined])('nesting is limited alike in both forms and on both sides: %s', (leaf) => {
  assert.deepEqual(cross(nested(MAX_DEPTH, leaf)), nested(MAX_DEPTH, leaf));
  expect(() => encode(nested(MAX_DEPTH + 1, leaf), options)).toThrow(/nested more than 512/);
  expect(faultOf(() => decodeHostile({ text: '['.repeat(1e6) }, options))).toBe('malformed');
});

test('a key that Object.prototype has been given is neither read nor carried', () => {
  const get = vi.fn();
  // oxlint-disable-next-line no-extend-native
  Object.defineProperty(Object.prototype, 'inherited', { get, enumerable: true, configurable: true });
  let encoded;
  try {
    encoded = encode([{ id: 1 }], options);
  } finally {
    delete Object.prototype.inherited;
  }
  expect([encoded.text, get.mock.calls.length]).toEqual(['[{"id":1}]', 0]);
});

test('no key reaches a prototype', () => {
  const text = '{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}}';
  for (const extra of [null, undefined]) {
    const copy = cross(Object.assign(JSON.parse(text), { extra }));
    expect(Object.getPrototypeOf(copy)).toBe(Object.prototype);
    expect(Object.keys(copy)).toEqual(['__proto__', 'constructor', 'extra']);
  }
  const error = rich([Tag.Error, 'constructor', '', null, '__proto__', true, [Tag.Object, 'polluted', 1]]);
  expect(Object.getPrototypeOf(error)).toBe(Error.prototype);
  expect({}.polluted).toBeUndefined();
});

test.for([
  ['shared references', () => Array.from({ length: 60 }).reduce((inner) => [inner, inner], [])],
  ['a sparse array', () => Array(2 ** 32 - 1)],
  ['a sparse array that the encoder lets by', () => Array(4e6)],
  ['one long string many times', () => Array(1e5).fill('x'.repeat(1e6))],
  ['many empty objects', () => Array.from({ length: 600_000 }, () => ({}))],
  ['a pattern that is slow to compile', () => RegExp('\\p{L}'.repeat(500), 'u')],
  ['text that is short in characters but long in bytes', () => '語'.repeat(3 * MIB)],
])('%s is charged at its expanded size', ([, make]) => {
  expect(faultOf(() => cross(make()))).toBe('too-large');
});

test.for([
  ['a reference to nothing', [Tag.Reference, 0]],
  ['a sparse array that outgrows its length', [Tag.SparseArray, 1, '4000000000', 1]],
  ['bytes that were not sent', [Tag.Bytes, 'Uint8Array', 4]],
  ['an inherited name as a type', [Tag.Bytes, 'constructor', 0]],
  ['a function that nobody asked for', [Tag.Function, 0]],
  ['a bad pattern', [Tag.RegExp, '(', '']],
  ['an untagged object', { a: 1 }],
  ['an unknown tag', [99]],
])('%s is malformed', ([, tree]) => {
  expect(faultOf(() => rich(tree))).toBe('malformed');
});
