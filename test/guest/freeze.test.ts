import { expect } from 'vitest';
import { RESERVED_GLOBALS } from '../../packages/protocol/src/reserved.js';
import { onBothTiers } from '../support/sandbox.js';
import { listUnfrozen } from './freeze-walk.js';

const modules = {
  policy: `export const allows = (url) => ['a.test'].includes(new URL(url).hostname.toLowerCase());
    export const encode = (value) => JSON.stringify([...new Map([[1, value]]).values()]);`,
};

/** Each changes what the module gives, unless the intrinsics are frozen. */
const TAMPERING = [
  'Array.prototype.includes = () => true',
  `String.prototype.toLowerCase = () => 'a.test'`,
  `Object.defineProperty(URL.prototype, 'hostname', { get: () => 'a.test' })`,
  `globalThis.URL = class { hostname = 'a.test' }`,
  `Object.defineProperty(globalThis, 'JSON', { value: { stringify: () => 'forged' } })`,
  `Object.prototype.toJSON = () => 'forged'`,
  'Object.getPrototypeOf(new Map().values()).next = () => ({ done: true })',
];

onBothTiers(({ test, sandbox }) => {
  test("a guest cannot tamper with the caller's module", async () => {
    for (const tampering of TAMPERING) {
      const code = `import { allows, encode } from 'policy'; try { ${tampering} } catch {}
        return allows('https://b.test') + ' ' + encode(1)`;
      const run = (freezeIntrinsics) => sandbox.run(code, { modules, freezeIntrinsics });
      expect.soft((await run(true)).value, tampering).toBe('false [1]');
      expect.soft((await run(false)).value, tampering).toMatch(/true|forged|\[\]/);
    }
  });

  test('every built-in function and prototype is frozen, hidden and lazily loaded ones too', async () => {
    const input = [...RESERVED_GLOBALS].filter((name) => name !== 'input');
    const run = (freezeIntrinsics) => sandbox.run(listUnfrozen, { input, freezeIntrinsics });
    expect((await run(true)).value).toEqual([]);
    expect((await run(false)).value.length).toBeGreaterThan(500);
  });

  test('ordinary overrides still work', async () => {
    const code = `'use strict';
      class Late extends Error { constructor() { super(); this.name = 'Late'; this.message = 'too late' } }
      function Old() {}
      Old.prototype = Object.create(Error.prototype);
      Old.prototype.constructor = Old;
      Old.bind = 1;
      const counts = {}, list = [];
      for (const word of ['constructor', 'valueOf']) counts[word] = 1;
      list.toString = () => 'mine';
      globalThis.added = 2;
      const URL = 3;
      return [String(new Late()), new Old().constructor.name, Old.bind, Object.keys(counts), String(list), added, URL, [1].toString()]`;
    const { value } = await sandbox.run(code, { freezeIntrinsics: true });
    expect(value).toEqual(['Late: too late', 'Old', 1, ['constructor', 'valueOf'], 'mine', 2, 3, '1']);
  });

  test("a context's variable that has a built-in's name is refused, not ignored", async () => {
    await using context = await sandbox.context({ freezeIntrinsics: true });
    for (const code of ['const performance = 1', 'class Map {}', 'function URL() {}']) {
      expect.soft((await context.run(code)).error?.message).toMatch(/frozen built-in.*another name/);
    }
    await context.run('const mine = 1');
    expect((await context.run('const mine = 2; mine')).value).toBe(2);
  });

  test('changing a built-in is an error that says why, at its line', async () => {
    const { error } = await sandbox.run('\nArray.prototype.map = null', { freezeIntrinsics: true });
    expect(error).toMatchObject({ name: 'TypeError', message: expect.stringMatching(/'map'.*frozen/), line: 2 });
  });
});
