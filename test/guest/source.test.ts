import { expect } from 'vitest';
import { fence, valueOf } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const functions = [
  'function f(n) { if (n < 0) throw "negative"; if (n) throw{ n }\n throw`a${n}` }',
  'async () => (await import("counter")).count + import . meta.main',
  'class A { static m() { throw [1] } get g() { throw 1 + 2 } }',
  '() => count',
];

const modules = {
  counter: 'export let count = 0; export function bump() { count++ }',
  user: `import * as all from "counter"; import { count } from "counter";
    export const read = () => count, holder = { get n() { return all.count } }
    export class B { static  m() { return import("counter"), count } }`,
};

const namespaces = [
  [
    'namespace A.B { export const n = 1 }\nnamespace A { export namespace C { export const m = B.n + 1 } }\nA',
    { B: { n: 1 }, C: { m: 2 } },
  ],
  [
    'namespace N { export let n = 0, m = n + 1; export function up() { return { n: ++n, m } } }\nN.n = 5; [N.up(), N.n]',
    [{ n: 6, m: 1 }, 6],
  ],
  [
    '"use strict"; namespace N { export const f = () => g({ k }) }\nnamespace N { export const k = 2; export function g(o) { return o } }\nN.f()',
    { k: 2 },
  ],
  ['namespace N { export enum E { A, B } export enum E { C = 5 } export const e = E.B + E.C }\nN.e', 6],
  [
    'enum E { A = 1 }\nnamespace E { export const b = 2 }\nclass C {}\nnamespace C { export class C {} }\n[E.A, E.b, C.C.name]',
    [1, 2, 'C'],
  ],
  [
    'namespace N { export const { a, b = 2 } = { a: 1 }; const c = 3; export const d = [(a => a)(9), c >> 1]; for (const a of [7]) d.push(a) }\nN',
    { a: 1, b: 2, d: [9, 1, 7] },
  ],
  [
    'declare namespace D { namespace I { const a: 1 } }\nnamespace T { export type A = 1; export interface I {} }\n[typeof D, typeof T]',
    ['undefined', 'undefined'],
  ],
  ['export namespace N { export const a = 1 }\nexport namespace N { export const b = a }', { N: { a: 1, b: 1 } }],
  ['const s: string = "namespace A {" // namespace B {\nmodule M { export const t = s }\nM.t', 'namespace A {'],
  ['function main() { return N.a }\nnamespace N { namespace P { export const p = 4 } export const a = P.p }', 4],
  ['async () => { namespace N { export const a = 1 } return N.a }', 1],
  ['import { N } from "spaces"; N.up(); N.n', 1],
];

const fenced = [
  [fence('js', '/*\n```\ndouble(4)\n```\n*/\nreturn 42'), 42],
  [fence('ts', '/**\n```ts\nf()\n```\n*/\nconst n: number = 1; n'), 1],
  [fence('', '/*\n```\n*/ 2'), 2],
  [fence('js', 'return `${1}\n~~~\n`', '~~~'), '1\n~~~\n'],
  [fence('js', 'return "a\\\n``` b"'), 'a``` b'],
  [fence('js', 'return ["/*", /[/*]/.source] // /*'), ['/*', '[/*]']],
  [`${fence('', 'ls src/*')}\n${fence('js', '/* one */ 1')}`, 1],
];

onBothTiers(({ test, sandbox }) => {
  test("a function's text is as it was written, and can be built into a function again", async () => {
    const code = `import { count } from "counter"; [${functions.join(',\n')}].map(String)`;
    for (const freezeIntrinsics of [false, true])
      expect(valueOf(await sandbox.run(code, { modules, freezeIntrinsics }))).toEqual(functions);

    await using context = await sandbox.context({ modules });
    await context.run(functions[0]);
    const rebuilt = 'try { new Function(`return ${f}`)()(-1) } catch (thrown) { [`${f}`, thrown, `${f.toString}`] }';
    expect(valueOf(await context.run(rebuilt))).toEqual([
      functions[0],
      'negative',
      expect.stringContaining('[native code]'),
    ]);
    const ofModule =
      'import { read, holder, B } from "user"; [read, Object.getOwnPropertyDescriptor(holder, "n").get, B.m].map(String)';
    expect(valueOf(await context.run(ofModule))).toEqual([
      '() => count',
      'get n() { return all.count }',
      'm() { return import("counter"), count }',
    ]);
    expect((await context.run('import.meta.glob()')).error.message).toBe('import.meta.glob is not a function');
    expect((await context.run('function g() {\n  throw "no" }\ng()')).error).toMatchObject({ line: 2, column: 8 });
  });

  test('TypeScript namespaces run, and their errors keep their places', async () => {
    const spaces = 'export namespace N { export let n = 0; export const up = (): number => n++ }';
    for (const [code, value] of namespaces)
      expect(valueOf(await sandbox.run(code, { modules: { spaces } })), code).toEqual(value);
    const thrown = await sandbox.run(
      'namespace A.B {\n  export const a: any = null\n  export const b: number = a.x\n}',
    );
    expect(thrown.error).toMatchObject({ name: 'TypeError', line: 3, column: 30 });
    expect((await sandbox.run('\nnamespace A { const = 1 }')).error).toMatchObject({
      name: 'SyntaxError',
      line: 2,
      column: 21,
    });
  });

  test('a fence inside a comment, a template or a string does not end the block', async () => {
    for (const [code, value] of fenced)
      expect(valueOf(await sandbox.run(`Here:\n${code}\nThat's all.`)), code).toEqual(value);
    for (const open of ['`', '/*'])
      expect((await sandbox.run(`${fence('js', `1\n${open}a`)}\nDone.`)).error).toMatchObject({
        message: expect.stringMatching(/^Unterminated/),
        line: 3,
      });
  });

  test('a syntax error is placed in a long program, and a repeated declaration is still one', async () => {
    expect((await sandbox.run(`${'a;'.repeat(200_000)}\n)`)).error).toMatchObject({ name: 'SyntaxError', line: 2 });
    expect((await sandbox.run('let a, b\n{ var b }')).error).toMatchObject({ name: 'SyntaxError', line: 2 });
    expect(valueOf(await sandbox.run('try { throw 1 } catch (e) { var e; e }'))).toBe(1);
  });

  test('a context does not keep the source of its earlier runs', async () => {
    await using context = await sandbox.context();
    const mib = [];
    for (let n = 10; n < 60; n++) {
      const result = await context.run(`const text = "${n}".repeat(5e5); new Function(\`return "\${text}"\`)().length`);
      expect(valueOf(result)).toBe(1e6);
      mib.push(result.usage.memoryBytes / 2 ** 20);
    }
    // Garbage comes and goes, so the lowest reading counts. Kept source would be over 50 MiB by then.
    expect(Math.min(...mib.slice(25))).toBeLessThan(20);
  });
});
