import { expect, test } from 'vitest';
import { toolOutput } from '../src/tool-output.js';

class User {
  hash = 'secret';
  toJSON() {
    return { site: new URL('https://a.example/') };
  }
}

test('toJSON is obeyed at any depth, and functions are left out', () => {
  const user = new User();
  const shown = { site: 'https://a.example/' };
  const output = toolOutput({ list: [user, user], map: new Map([[1, user]]), set: new Set([user]), save() {} });
  expect(output).toEqual({ list: [shown, shown], map: new Map([[1, shown]]), set: new Set([shown]) });
});

test('values that the guest can receive are kept, with their cycles and keys', () => {
  const value = { date: new Date(0), bytes: Buffer.from('a'), big: 1n, odd: JSON.parse('{"__proto__":1}') };
  value.self = value;
  const output = toolOutput(value);
  expect(output).toEqual(value);
  expect([output.self === output, Object.keys(output.odd)]).toEqual([true, ['__proto__']]);
});
