import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPlain } from '../../../src/stdlib/console/plain.js';

const word = fc.stringMatching(/^[a-z0-9 _$é語-]{0,12}$/);
const { plain } = fc.letrec((tie) => ({
  plain: fc.oneof(
    { maxDepth: 5, depthSize: 'xlarge' },
    fc.oneof(word, fc.integer(), fc.double(), fc.bigInt(-9n, 9n), fc.constantFrom(null, undefined, true, -0)),
    fc.array(tie('plain'), { maxLength: 6 }),
    fc.dictionary(word, tie('plain'), { maxKeys: 5, noNullPrototype: true }),
  ),
}));

test("small plain data is laid out as Node's inspector lays it out", async () => {
  const property = fc.property(plain, (value) => void expect(formatPlain(value)).toBe(inspect(value)));
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('anything else is either left to the inspector or the same as there', async () => {
  const cycle = { a: { b: {} } };
  cycle.a.b.c = cycle;
  const unusual = [
    cycle,
    Object.assign([1], { named: 1 }),
    Object.defineProperty({}, 'x', { get: () => 1, enumerable: true }),
    { [Symbol('key')]: 1 },
    JSON.parse('{"__proto__":1}'),
    Array(2),
    [1, 2, 3, 4, 5, 6, 7],
    ['x'.repeat(10_001)],
    ...Array.from({ length: 0x100 }, (_, code) => [String.fromCharCode(code)]),
  ];
  const anything = fc.anything({
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
    stringUnit: 'binary',
  });
  const property = fc.property(
    anything,
    (value) => void expect([undefined, inspect(value)]).toContain(formatPlain(value)),
  );
  await fc.assert(property, { seed: 1, numRuns: 1000, examples: unusual.map((value) => [value]) });
});
