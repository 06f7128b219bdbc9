import { expect, test } from 'vitest';
import { z } from 'zod';
import { isStandardSchema, validate } from '../../src/tools/schema.js';

const order = z.object({ items: z.array(z.object({ sku: z.string(), count: z.number().min(1) })) }).strict();
const asJson = (schema) => JSON.parse(JSON.stringify(z.toJSONSchema(schema)));
const kinds = [
  ['zod', order],
  ['JSON Schema', asJson(order)],
];

test.for(kinds)('a mismatch names its field: %s', async ([, schema]) => {
  const good = { items: [{ sku: 'a', count: 1 }] };
  expect(await validate(schema, good)).toEqual({ ok: true, value: good });
  expect((await validate(schema, { items: [{ sku: 'a', count: 0 }] })).reason).toMatch(/^items\[0\]\.count: /);
  expect((await validate(schema, { items: [{ count: 1 }] })).reason).toMatch(/items\[0\].*sku/);
  expect((await validate(schema, { items: [], 'a/b é': 1 })).reason).toContain('a/b é');
});

test.for(kinds)('the reason stays short whatever the value: %s', async ([, schema]) => {
  for (const value of [{ items: Array(50_000).fill(1) }, { items: [], ['k'.repeat(1e6)]: 1 }]) {
    const verdict = await validate(schema, value);
    expect(verdict.ok).toBe(false);
    expect(verdict.reason.length).toBeLessThan(2000);
  }
});

test('a Standard Schema gives its own output, and may be async or a function', async () => {
  const schema = z.object({ n: z.number().default(2) }).transform(async ({ n }) => n * 2);
  expect(await validate(schema, {})).toEqual({ ok: true, value: 4 });
  const issues = [{ message: 'no', path: [{ key: 'a' }, 0] }];
  const callable = Object.assign(() => {}, { '~standard': { validate: () => ({ issues }) } });
  expect(await validate(callable, 1)).toEqual({ ok: false, reason: 'a[0]: no' });
  expect([callable, {}, null, () => {}].map(isStandardSchema)).toEqual([true, false, false, false]);
});

test('under a JSON Schema, an undefined property is absent and a Date is its ISO string', async () => {
  const schema = Object.freeze({ type: 'object', properties: { a: { type: 'string' }, at: { type: 'string' } } });
  expect(await validate(schema, { a: undefined, at: new Date(0) })).toStrictEqual({
    ok: true,
    value: { at: '1970-01-01T00:00:00.000Z' },
  });
});

const cycle = {};
cycle.a = cycle.b = cycle;
test.for([
  [NaN, 'n: expected JSON data, received NaN'],
  [1n, 'n: expected JSON data, received BigInt'],
  [new Map(), 'n: expected JSON data, received Map'],
  [Object.assign([], { length: 2 ** 32 - 1 }), 'n[0]: expected JSON data, received undefined'],
  [cycle, 'a cycle'],
])('a JSON Schema refuses what JSON cannot hold: %#', async ([n, reason]) => {
  expect((await validate({ properties: { n: { maximum: 5 } } }, { n })).reason).toContain(reason);
});

test('inherited names satisfy nothing, and __proto__ stays a key', async () => {
  expect((await validate({ required: ['constructor'] }, {})).ok).toBe(false);
  const { value } = await validate({ type: 'object' }, JSON.parse('{"__proto__":{"admin":true}}'));
  expect(value.admin).toBeUndefined();
  expect(Object.keys(value)).toEqual(['__proto__']);
});

test('a value that makes a pattern backtrack is refused, and the next one is checked', async () => {
  const schema = { type: 'string', pattern: '^(a+)+$' };
  expect((await validate(schema, `${'a'.repeat(40)}!`)).reason).toContain('took over 1000 ms');
  expect((await validate(schema, 'aaa')).ok).toBe(true);
});

test('a schema that cannot be used passes nothing', async () => {
  expect((await validate({ $ref: '#/$defs/missing' }, 1)).reason).toContain('Unresolved $ref');
});
