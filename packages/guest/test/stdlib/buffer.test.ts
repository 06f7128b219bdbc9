import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';

const parts = vi.hoisted(() => ({}));
vi.mock('../../src/stdlib/scope.js', () => ({ host: { load: (name) => parts[name] } }));
parts.buffer = (await import('../../src/lazy/buffer.js')).default();
parts['buffer-members'] = (await import('../../src/lazy/buffer-members.js')).default();
const GuestBuffer = parts.buffer.Buffer;

const RUNS = Number(process.env.HARDWALL_FUZZ_RUNS ?? 200);
const SEED = Number(process.env.HARDWALL_FUZZ_SEED ?? 1);

/** An argument that each side must build with its own class. */
class Bytes {
  constructor(
    readonly values: number[],
    readonly offset = 1,
  ) {}
}

const NAMES = 'utf8 utf-8 UTF8 hex Hex base64 base64url BASE64URL latin1 binary ascii ucs2 ucs-2 utf16le UTF-16LE';
const odd = fc.constantFrom(undefined, null, NaN, Infinity, -Infinity, -0, 1.5, -0.5, 2 ** 32, '1', '', true, {}, [2]);
const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 5 }, odd);
const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 97, 98, 0xc3, 0xa9, 0xe2, 0x82, 0xed, 0xa0, 0xf0, 0x9f));
const values = fc.oneof(fc.array(byte, { maxLength: 24, size: 'max' }), fc.array(fc.constantFrom(0, 97, 98)));
const bytes = values.map((list) => new Bytes(list));
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });
const text = fc.oneof(
  textOf(...'ab'),
  textOf(...'09afAFg '),
  textOf(...'aZ9+/-_= \n'),
  textOf(...'ašé語😀\0', '\ud83d', '\ude00', '\ufeff'),
);
const encoding = mostly(fc.constantFrom(...NAMES.split(' '), 'utf32'));
const index = mostly(fc.oneof(fc.nat(8), fc.integer({ min: -30, max: 30 })));
const nearPowerOfTwo = fc
  .tuple(
    fc.constantFrom(1n, -1n),
    fc.constantFrom(7n, 8n, 15n, 16n, 23n, 24n, 31n, 32n, 39n, 40n, 47n, 48n, 63n, 64n),
    fc.bigInt(-1n, 1n),
  )
  .map(([sign, bits, step]) => sign * 2n ** bits + step);
const number = mostly(fc.oneof(fc.integer({ min: -300, max: 300 }), nearPowerOfTwo.map(Number), fc.double()));
const view = values.chain((list) =>
  fc.constantFrom(Uint8Array.from(list), Uint16Array.from(list), new DataView(Uint8Array.from(list).buffer)),
);
const needle = mostly(
  fc.oneof(
    text,
    text.map((all) => all.slice(0, 2)),
    values.map((list) => new Bytes(list.slice(0, 3))),
    byte,
    number,
  ),
);
/** Node aborts on a search for some strings that have a lone surrogate. */
const searchable = needle.filter((value) => typeof value !== 'string' || value.isWellFormed());
const source = fc.oneof(
  text,
  text,
  bytes,
  values,
  view,
  odd,
  number,
  values.map((list) => Uint8Array.from(list).buffer),
  values.map((data) => ({ type: 'Buffer', data })),
  values.map((list) => ({ ...list, length: list.length })),
  text.map((value) => Object(value)),
  text.map((value) => ({ [Symbol.toPrimitive]: () => value })),
);
const size = index.filter((value) => value !== 2 ** 32);
const either = fc.oneof(index, encoding);
/** The methods that Node does not document are compared only on ordinary positions. */
const inside = fc.nat(3);

const STATICS = {
  from: [source, either, index],
  of: [number, number],
  alloc: [size, needle, encoding],
  byteLength: [source, encoding],
  compare: [mostly(bytes), mostly(fc.oneof(bytes, view))],
  concat: [mostly(fc.array(fc.oneof(bytes, bytes, bytes, view), { maxLength: 3 })), size],
  copyBytesFrom: [mostly(view), index, index],
  isBuffer: [source],
  isEncoding: [encoding],
};

const METHODS = [
  [/^read/, [index, index]],
  [/^writeBig/, [mostly(nearPowerOfTwo), index]],
  [/^write./, [number, index, mostly(fc.nat(7))]],
  [/^write$/, [mostly(text), either, either, encoding]],
  [/^to(Locale)?String$/, [encoding, index, index]],
  [/^(indexOf|lastIndexOf|includes)$/, [searchable, either, encoding]],
  [/^fill$/, [fc.oneof(needle, view), either, either, encoding]],
  [/^(copy|compare|equals)$/, [mostly(fc.oneof(bytes, bytes, view)), index, index, index, index]],
  [/^(slice|subarray)$/, [index, index]],
  [/^(swap\d+|toJSON|inspect)$/, []],
  [/Slice$/, [inside, inside]],
  [/Write$/, [text, inside]],
];

/** Usually gives every argument, and sometimes only the first few. */
const argumentsOf = (list) =>
  fc.tuple(fc.tuple(...list), fc.nat(2 * list.length)).map(([all, count]) => all.slice(0, count));

/** Node's search for UTF-16 text can hang unless the bytes are whole, aligned code units. */
function alignedForSearch(args) {
  if (!args.some((value) => typeof value === 'string' && /ucs|16/i.test(value))) return args;
  return args.map((arg) => (arg instanceof Bytes ? new Bytes(arg.values.slice(arg.values.length % 2), 2) : arg));
}

/** Calls `act` with fresh copies of the arguments, and describes its outcome and what became of them. */
function observe(type, args, act) {
  const build = (value) => {
    // The bytes have others on both sides, which must not be touched.
    if (value instanceof Bytes)
      return type.from(
        Uint8Array.of(...Array(value.offset).fill(7), ...value.values, 7).buffer,
        value.offset,
        value.values.length,
      );
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return structuredClone(value);
    return Array.isArray(value) ? value.map(build) : value;
  };
  const built = args.map(build);
  const after = () => built.map((value) => (ArrayBuffer.isView(value) ? new Uint8Array(value.buffer).join() : ''));
  try {
    const value = act(...built);
    return { value: type.isBuffer(value) ? { buffer: [...value] } : value, after: after() };
  } catch ({ name, code }) {
    return { name, code, after: after() };
  }
}

function expectSameAsNode(label, args, act) {
  const property = fc.property(args, (given) => {
    const [ours, nodes] = [GuestBuffer, Buffer].map((type) => observe(type, given, (...built) => act(type, ...built)));
    expect(ours, label).toEqual(nodes);
  });
  return fc.assert(property, { seed: SEED, numRuns: RUNS });
}

test("it has Node's members, and they can be listed", () => {
  expect(Object.keys(GuestBuffer).sort()).toEqual(Object.keys(Buffer).sort());
  expect(Object.keys(GuestBuffer.prototype).sort()).toEqual(Object.keys(Buffer.prototype).sort());
  expect(
    [GuestBuffer('a'), new GuestBuffer(2), GuestBuffer.allocUnsafe(1), GuestBuffer.allocUnsafeSlow(1)].map((made) =>
      inspect(made),
    ),
  ).toEqual(['<Buffer 61>', '<Buffer 00 00>', '<Buffer 00>', '<Buffer 00>']);
});

test.for(Object.keys(STATICS))('Buffer.%s gives what it gives in Node', (name) => {
  return expectSameAsNode(name, argumentsOf(STATICS[name]), (type, ...args) => type[name](...args));
});

test.for(Object.keys(Buffer.prototype).filter((name) => typeof Buffer.alloc(0)[name] === 'function'))(
  'buffer.%s gives what it gives in Node',
  (name) => {
    const [, list] = METHODS.find(([pattern]) => pattern.test(name));
    const args = fc.tuple(bytes, argumentsOf(list)).map(([self, rest]) => [self, ...rest]);
    return expectSameAsNode(
      name,
      /ndexOf|includes/.test(name) ? args.map(alignedForSearch) : args,
      (_, self, ...rest) => self[name](...rest),
    );
  },
);

test('common mistakes have the messages that they have in Node', () => {
  const mistakes = [
    (type) => type.from(1),
    (type) => type.from(undefined),
    (type) => type.from('a', 'utf32'),
    (type) => type.alloc(-1),
    (type) => type.alloc('1'),
    (type) => type.alloc(1, 'zz', 'hex'),
    (type) => type.concat(['a']),
    (type) => type.alloc(4).readUInt32BE(1),
    (type) => type.alloc(1).readUInt32BE(),
    (type) => type.alloc(1).writeUInt8(256),
    (type) => type.alloc(8).writeIntBE(2 ** 47, 0, 6),
    (type) => type.alloc(8).writeBigUInt64BE(-1n),
    (type) => type.alloc(3).swap16(),
  ];
  for (const mistake of mistakes) {
    const [ours, nodes] = [GuestBuffer, Buffer].map((type) => {
      try {
        return mistake(type);
      } catch (error) {
        return error.message;
      }
    });
    expect.soft(ours).toBe(nodes);
  }
});
