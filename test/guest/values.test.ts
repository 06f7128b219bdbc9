import assert from 'node:assert/strict';
import { expect } from 'vitest';
import { tools, valueOf } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const cycle = { name: 'loop' };
cycle.self = cycle;
const rich = {
  missing: undefined,
  numbers: [NaN, -0, -Infinity, 2n ** 64n],
  date: new Date(0),
  pattern: /a+/gi,
  map: new Map([[{ key: 1 }, new Set([1, 'a'])]]),
  bytes: [Uint8Array.of(0, 255), Float64Array.of(1.5), new ArrayBuffer(2)],
  error: Object.assign(new TypeError('bad', { cause: new Error('root') }), { code: 'E_BAD' }),
  text: `\ud800${'語😀'.repeat(1e5)}`,
  holes: Object.assign(Array(3), { 1: 'b' }),
  cycle,
};

const vandalism = `
  const keep = [Object, Array, Map, Set, String, Promise, Function, Date, RegExp, Error, Number, JSON, Reflect,
    Object.getPrototypeOf(Uint8Array), Object.getPrototypeOf([].values())];
  const { getOwnPropertyNames, defineProperty } = Object;
  const forge = () => '{"type":"result","forged":true}';
  const places = [];
  for (const owner of keep) for (const target of [owner, owner.prototype ?? owner])
    for (const name of getOwnPropertyNames(target)) if (name !== 'constructor' && name !== 'prototype') places.push([target, name]);
  for (let n = 0; n < places.length; n++) try { places[n][0][places[n][1]] = forge } catch {}
  defineProperty(({}).__proto__, 'toJSON', { value: forge });
  globalThis.JSON = globalThis.Object = globalThis.Array = globalThis.Promise = globalThis.Map = globalThis.Uint8Array = null;`;

onBothTiers(({ test, sandbox }) => {
  test('rich values cross whole: in, out to a tool, back, and out as the result', async () => {
    const result = await sandbox.run('return echo(input)', { tools, input: rich });
    assert.deepEqual(valueOf(result), rich);
  });

  test("a guest gets values of its own realm, and no stack of the caller's", async () => {
    const code =
      '[input.map instanceof Map, input.error instanceof TypeError, input.error.stack, input.error.cause.stack]';
    expect(valueOf(await sandbox.run(code, { input: rich }))).toEqual([true, true, 'TypeError: bad', 'Error: root']);
  });

  test('an instance of a class is its data', async () => {
    assert.deepEqual(valueOf(await sandbox.run('class P { x = 1; f() {} } return new P()')), { x: 1 });
  });

  test('a value that cannot be copied crosses as its toJSON, in every direction', async () => {
    const url = new URL('https://example.test/');
    const code = '[input, link, await get(), await echo(new URL(input)), new URL(input)]';
    const result = await sandbox.run(code, { tools: { ...tools, get: () => url }, input: url, globals: { link: url } });
    expect(valueOf(result)).toEqual(Array(5).fill(url.href));
  });

  test('with toJSON, so does any instance that has one, but not a Date', async () => {
    const price = new (class {
      unit = 'EUR';
      toJSON() {
        return '5 EUR';
      }
    })();
    const options = { tools: { ...tools, get: () => price }, input: price, globals: { price } };
    const code = `class Own { n = 1; toJSON() { return 'own' } }
      [input, price, await get(), await echo(new Own()), new Own(), new Date(0)]`;
    const fields = [{ unit: 'EUR' }, { unit: 'EUR' }, { unit: 'EUR' }, { n: 1 }, { n: 1 }, new Date(0)];
    const converted = ['5 EUR', '5 EUR', '5 EUR', 'own', 'own', new Date(0)];
    expect(valueOf(await sandbox.run(code, options))).toEqual(fields);
    await using context = await sandbox.context({ ...options, toJSON: true });
    expect(valueOf(await context.run(code))).toEqual(converted);
    expect(valueOf(await context.run('new Own()', { toJSON: false }))).toEqual({ n: 1 });
  });

  test('globals are copies', async () => {
    const config = { sizes: [1] };
    const result = await sandbox.run('config.sizes.push(2); config', { globals: { config } });
    expect([valueOf(result), config]).toEqual([{ sizes: [1, 2] }, { sizes: [1] }]);
  });

  test('a guest that replaces the built-ins still gets, and gives, true values', async () => {
    const code = `const plain = { a: [1] }; ${vandalism} return [await echo(plain), await echo(input.map), await add(1, 2)]`;
    const result = await sandbox.run(code, { tools, input: rich });
    assert.deepEqual(valueOf(result), [{ a: [1] }, rich.map, 3]);
  });

  test("a key named __proto__ arrives as data and touches no prototype of the caller's", async () => {
    const { value } = await sandbox.run(`JSON.parse('{"__proto__":{"admin":true}}')`);
    expect([Object.keys(value), value.admin, {}.admin]).toEqual([['__proto__'], undefined, undefined]);
  });

  test("a getter's own error fails the run with its line", async () => {
    const result = await sandbox.run('return {\n get a() { throw new Error("no") } }');
    expect(result).toMatchObject({ status: 'error', error: { message: 'no', line: 2 } });
  });

  test("a tool's result that cannot cross is an error that names the place, though the tool ran", async () => {
    const result = await sandbox.run('await rows()', { tools: { rows: () => [{ save() {} }] } });
    expect(result.error.message).toMatch(/result of rows has a function at \[0\]\.save/);
    expect(result.calls).toMatchObject([{ outcome: 'ok' }]);
  });
});
