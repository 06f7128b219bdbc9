import { posix } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputMatcher } from '../../packages/protocol/src/globs.js';

const joined = (parts, separator, maxLength) =>
  fc.array(parts, { minLength: 1, maxLength }).map((chosen) => chosen.join(separator));
const TEXT = ['a', 'b', '1', '10', '.csv', ' ', '(2)', '(', ')', '+', '$', '^', '#', '!', ',', '{', '}', 'é'];
const MAGIC = ['*', '*', '**', '?', '{a,b}', '{1..10}', '{a,b/a}', '@(a)', '+(a)', '!(a)', '*(b)', '?(1)'];
const EXTENDED = ['[ab]', '[!a]', '[^a]', '@(a|b)', '!(a|b)', '+(a|1)'];
const pathOf = (pieces) => joined(joined(fc.constantFrom(...pieces), '', 3), '/', 2);
// Node's wildcards skip dot files, and those of `outputs` do not.
const path = pathOf(TEXT).filter((text) => !/(^|\/)\./.test(text));
const paths = fc.array(path, { minLength: 12, maxLength: 12 });
const settings = { seed: 14, numRuns: 600 };

test('a glob matches what path.matchesGlob does, and its own literal name', async () => {
  const glob = pathOf([...TEXT, ...MAGIC, ...MAGIC]).filter((text) => !/\)[?+]|(^|[./])\(|\*\*\./.test(text));
  let matched = 0;
  const property = fc.property(glob, paths, (pattern, names) => {
    const expected = names.filter((name) => posix.matchesGlob(name, pattern) || `${name}/`.startsWith(`${pattern}/`));
    matched += expected.length;
    expect(names.filter(outputMatcher([pattern]))).toEqual(expected);
  });
  await fc.assert(property, settings);
  expect(matched).toBeGreaterThan(100);
});

test('a glob with brackets or a choice matches all that path.matchesGlob does', async () => {
  const property = fc.property(pathOf([...TEXT, ...MAGIC, ...EXTENDED, ...EXTENDED]), paths, (pattern, names) => {
    const expected = names.filter((name) => posix.matchesGlob(name, pattern));
    expect(expected.filter(outputMatcher([pattern]))).toEqual(expected);
  });
  await fc.assert(property, settings);
});

test.for([
  ['run (2)/*.csv', 'run (2)/a.csv', 'run 2/a.csv'],
  ['run (2)/[ab].csv', 'run (2)/a.csv', 'run 2/a.csv'],
  ['**/* (copy).*', 'a/b (copy).txt', 'a/b copy.txt'],
  ['f{8..11}', 'f10', 'f1'],
  ['f{1..5000}', 'f4999', 'f5001'],
  ['{a,b}'.repeat(30), 'ab'.repeat(15), 'ab'],
  ['*', '.hidden', 'a/b'],
  ['**/*.txt', '.a/line\nbreak/b.txt', 'b.csv'],
  ['run \\(2\\)/*.csv', 'run (2)/a.csv', 'run 2/a.csv'],
  ['a\\*', 'a*', 'ab'],
  ['*.(csv|json)', 'a.json', 'a.txt'],
  ['*.(csv)', 'a.csv', 'a.txt'],
  ['(out)/*.csv', 'out/a.csv', 'a.csv'],
  ['(out)/*.csv', '(out)/a.csv', 'a.csv'],
  ['**.csv', 'out/a.csv', 'out/a.txt'],
  ['f[0-9]+.txt', 'f12.txt', 'f.txt'],
  ['b[1]/*.csv', 'b[1]/a.csv', 'b2/a.csv'],
  ['{a,b}', '{a,b}', 'c'],
  ['out (2)', 'out (2)/deep/a', 'out 2'],
  ['a-[[:digit:]]', 'a-1', 'a-b'],
  ['!a*', '!ab', 'b'],
])('%j matches %j and not %j', ([glob, wanted, other]) => {
  expect([wanted, other].filter(outputMatcher([glob]))).toEqual([wanted]);
});
