import { runVerified } from 'hardwall';
import { resultToText } from 'hardwall/text';
import { expect, test } from 'vitest';
import { tools as usual, valueOf } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const refused = Object.assign(new TypeError('refused'), { code: 111 });
const tools = {
  ...usual,
  query: () => ({ rows: [1] }),
  wrapped: (cause = refused) => {
    throw Object.assign(new Error('lookup failed', { cause }), { code: 'LOOKUP' });
  },
};
const details = { code: 'LOOKUP', cause: { name: 'TypeError', message: 'refused', code: 111 } };
const made =
  'Object.assign(new Error("a", { cause: Object.assign(new TypeError("refused"), { code: 111 }) }), { code: "LOOKUP" })';
const chainOf = (error) => (error.cause ? [error.cause.message, ...chainOf(error.cause)] : []);

test("runVerified gives an error's code and cause, and resultToText shows only the code", async () => {
  const result = await runVerified(() => tools.wrapped());
  expect(result.error).toMatchObject(details);
  expect(resultToText(result)).toContain('lookup failed (code LOOKUP)');
  expect(resultToText(result)).not.toContain('refused');
});

onBothTiers(({ test, sandbox }) => {
  const errorOf = async (code) => (await sandbox.run(code, { tools })).error;

  test("an error keeps its code and cause, whether it is thrown, left rejected or a tool's", async () => {
    for (const code of [`throw ${made}`, `Promise.reject(${made}); 1`, 'await wrapped()', 'wrapped(); await slow(20)'])
      expect(await errorOf(code), code).toMatchObject(details);
    expect(Object.keys(await errorOf('null.x'))).toEqual(['name', 'message', 'line', 'column', 'stack']);
  });

  test("a guest does not see the cause of a tool's error, and the caller is not given a wrong one", async () => {
    expect(valueOf(await sandbox.run('wrapped().catch((e) => "cause" in e)', { tools }))).toBe(false);
    const rethrown = await errorOf('await wrapped().catch((cause) => { throw new Error("mine", { cause }) })');
    expect(chainOf(rethrown)).toEqual(['lookup failed', 'refused']);
    expect(chainOf(await errorOf('throw (await Promise.allSettled([wrapped("a"), wrapped("b")]))[0].reason'))).toEqual(
      [],
    );
  });

  test('a chain of causes is bounded, whatever is in it', async () => {
    const huge = '\0'.repeat(1023) + '…';
    for (const [code, chain] of [
      ['throw new Error("a", { cause: { status: 404 } })', ['{"status":404}']],
      ['const a = new Error("a"); a.cause = new Error("b", { cause: a }); throw a', ['b']],
      ['throw { get code() { throw 1 }, get cause() { throw 2 } }', []],
      ['Object.prototype.toJSON = () => 1; throw new Error("a", { cause: "b" })', ['b']],
      [
        'const s = "\\0".repeat(1e5), make = () => ({ __proto__: Error(), name: s, message: s, code: s.slice(-256), get cause() { return make() } }); throw make()',
        Array(6).fill(huge),
      ],
    ]) {
      const result = await sandbox.run(code);
      expect([result.status, chainOf(result.error)], code).toEqual(['error', chain]);
    }
  });

  test("a missing await on a tool's promise gets a hint, and no other error does", async () => {
    for (const code of [
      'const rows = query(); rows.map(String)',
      'for (const row of query());',
      'const [first] = query()',
      'await query().rows.length',
      'const { rows } = query(); await slow(1); [...rows]',
      'const first = (list) => list[0].id; first(query())',
      'async function main() { query().filter(Boolean) }\nvoid main(); 1',
    ])
      expect((await errorOf(code)).message, code).toMatch(/the promise that query returned. Await it/);
    for (const code of [
      '(await query()).map(String)',
      'const pending = query(); undefined.x',
      'const pending = query(); pending.cancel?.(); (await pending).missing.x',
      'query().rows; ({}).map()',
    ])
      expect((await errorOf(code)).message, code).not.toMatch(/promise/);
  });
});
