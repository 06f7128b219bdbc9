import { expect, test } from 'vitest';
import { runScript } from '../support/processes.js';
import { tools, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

const modules = {
  counter: 'export let count = 0; export function bump() { count++ } export default "counter"',
  'all/of': 'export * from "counter"; export { default as name } from "counter"',
  common: 'legacy = 1; module.exports = Object.assign(() => "called", { extra: 2 })',
  typed: 'export enum Size { S = 1 }\nexport const grow = (n: Size): number => n + 1',
  lazy: 'exports.load = () => import("counter")',
  even: 'import { odd } from "odd"; export function even(n) { return n === 0 || odd(n - 1) }',
  odd: 'import { even } from "even"; export function odd(n) { return n !== 0 && even(n - 1) }',
  'data.json': '\uFEFF{ "a": 1 }\r\n',
  broken: '\nexport const = 1',
  throws: 'export function boom() {\n  throw new Error("inside") }',
  sneaky: 'require("node:fs")',
};

onBothTiers(({ test, sandbox }) => {
  const run = (code) => sandbox.run(code, { modules, tools });

  test.for([
    ['import name, { count, bump } from "counter"; bump(); bump(); [name, count]', ['counter', 2]],
    ['import * as all from "all/of"; all.bump(); [all.name, all.count]', ['counter', 1]],
    ['const early = grow(Size.S)\nimport { grow, Size } from "typed"\nearly', 2],
    ['import f, { extra } from "common"; [f(), extra, require("common") === f]', ['called', 2, true]],
    ['(await import("count" + "er")).default', 'counter'],
    ['(await require("lazy").load()) === require("counter")', true],
    ['import { even } from "even"; even(10)', true],
    ['import data from "data.json" with { type: "json" }; data', { a: 1 }],
    ['import "common"; legacy', 1],
    ['export { count } from "counter"', { count: 0 }],
  ])('%s', async ([code, value]) => {
    expect(valueOf(await run(code))).toEqual(value);
  });

  test.for([
    'fs',
    'node:fs',
    './counter',
    '/etc/passwd',
    'https://example.test/a.js',
    'constructor',
    '__proto__',
    '"\n`',
  ])('anything outside the map is refused, in each form: %j', async (specifier) => {
    const quoted = JSON.stringify(specifier);
    for (const code of [`import ${quoted}`, `await import(${quoted})`, `require(${quoted})`]) {
      expect(await run(code)).toMatchObject({ status: 'error', error: { name: 'ModuleNotAllowedError', line: 1 } });
    }
  });

  test('a module has no more reach than the program', async () => {
    expect((await run('import "sneaky"')).error.name).toBe('ModuleNotAllowedError');
  });

  test('a refused import stops the program before any of it runs', async () => {
    expect(await run('await echo(1)\nimport "fs"')).toMatchObject({ calls: [], error: { line: 2 } });
  });

  test('a missing export, a broken module and a throw in one are each named', async () => {
    expect((await run('import { nope } from "counter"; nope')).error.message).toMatch(/no export named "nope".*bump/);
    expect((await run('import "broken"')).error.message).toMatch(/"broken" does not parse at 2:14/);
    const { error } = await run('import { boom } from "throws"\n\nboom()');
    expect(error).toMatchObject({ line: 3, stack: expect.stringContaining('at boom (module:throws:2:9)') });
  });
});

test('the example runs a bundled npm library', async () => {
  expect((await runScript("import './examples/npm-library.mjs'")).stdout).toBe('[ 1 ]\n');
});

test('importing the same name in each run of a context does not keep those runs alive', async () => {
  await using sandbox = leakChecked({ modules: { m: 'export let n = 0; export default () => ++n' } });
  await using context = await sandbox.context({ limits: { memoryMb: 16 } });
  for (let n = 1; n <= 120; n++) {
    const result = await context.run(
      `import add, { n } from 'm'; const text = '${String(n % 10).repeat(200_000)}${n}'; add(); n`,
    );
    expect(result).toMatchObject({ status: 'ok', value: n });
  }
});
