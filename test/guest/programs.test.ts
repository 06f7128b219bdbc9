import { expect } from 'vitest';
import { fence, logsOf, tools, valueOf } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const forms = [
  ['await and return', 'const x = await 5; return x', 5],
  ['a last expression', 'const n = 2;\n({ n });', { n: 2 }],
  ['a last expression that is a promise', '(async () => { await slow(5); return 9 })();', 9],
  ['a last expression that is a string', '"hello"', 'hello'],
  ['a last expression in a branch', 'if (input > 1) { "big" } else "small"', 'big'],
  ['a last expression in try or catch', 'try { await fail() } catch (e) { e.code } finally { 0 }', 'NOT_FOUND'],
  ['a last expression above a hoisted function', 'twice(4)\nfunction twice(n) { return n * 2 }', 8],
  ['a last assignment', 'let total = 1\ntotal += 2', 3],
  ['a last assignment of a function', 'const o = {}; o.f = () => { throw 1 }', undefined],
  ['a last statement that sets a timer', 'setTimeout(() => {}, 1)', undefined],
  ['a comment at the end', 'return 1 // done', 1],
  ['a bare object', '{ a: 1, b: input }', { a: 1, b: 7 }],
  ['an arrow function', 'async () => { return 3 };', 3],
  ['a nameless function', 'async function () { return add(1, 2) };', 3],
  ['a lone function, given the input', 'function half(n) { return n / 2 }', 3.5],
  ['a lone function in a constant', 'const go = async () => 2', 2],
  ['a lone recursive function', 'function f(n) { return n ? n + f(n - 1) : 0 }', 28],
  ['main among helpers', 'const k = 2; function helper() { return k }\nasync function main() { return helper() }', 2],
  ['a function named last', 'function go() { return 1 }\ngo', 1],
  ['a function that the program calls itself', 'let n = 0; function main() { return ++n }\nmain()', 1],
  ['two functions that nothing calls', 'function a() { throw 1 } function b() { throw 2 }', undefined],
  ['a default export', 'export default async (n) => n + 1', 8],
  ['a default export that is data', 'const a = 1\nexport default ({ a })\nconsole.log(a)', { a: 1 }],
  ['a nameless default function', 'export default function () { return 4 }\n[1].length', 4],
  ['a default export that the program calls', 'let n = 0; export default function go() { return ++n }\ngo()', 1],
  ['a default export by name', 'const go = () => 5; export { go as default }', 5],
  [
    'named exports',
    'export function f() {}\nexport const a = 1, { b } = { b: 2 }; const c = 3; export { c as d }',
    { a: 1, b: 2, d: 3 },
  ],
  ['module.exports', 'module.exports = async (n) => n * 2', 14],
  ['exports', 'exports.a = 1; exports.b = 2', { a: 1, b: 2 }],
  ['sloppy mode', 'x = 010; with ({ y: 1 }) return x + y', 9],
  ['strict mode', '"use strict"; return (function () { return this })()', undefined],
  ['using', 'const seen = []; { using a = { [Symbol.dispose]: () => seen.push(1) } }\nusing b = null; seen', [1]],
  ['import.meta', 'if (import.meta.main) return 1', 1],
  [
    'local names that hide ours',
    'const input = 2, crypto = 3, echo = 4, module = 5; input * crypto * echo * module',
    120,
  ],
  ['a BOM, a shebang and CRLF', '\uFEFF#!/usr/bin/env node\r\nconst a = 1\r\na\r\n', 1],
  ['nothing', ' \n', undefined],
  ['TypeScript', 'interface P { n: number }\nenum C { A, B }\nconst p: P = { n: C.B as number } satisfies P;\np.n', 1],
  ['a namespace', 'namespace U { export const a = 1 }\nU.a', 1],
  ['a parameter property', 'class A { constructor(private n: number) {} get() { return this.n! } }\nnew A(2).get()', 2],
  ['an import of types alone', 'import type { T } from "types"; import { U } from "more"; const a: T | U = 1; a', 1],
  ['type arguments that parse as comparisons', 'return new Set<string>(["a"]).size', 1],
  ['two of them', 'let m; m = new Map<string, number>([["a", 1]]); m.size', 1],
  ['nested ones', 'new Array<Array<number>>(3).length', 3],
  ['a union of them', 'await echo<string | null>("x")', 'x'],
  ['comparisons that look like them', 'const a = 1, b = 2, c = 3; [a<b, c>(a)]', [true, true]],
  ['a fence', fence('js', 'export default async () => 4'), 4],
  ['a fence among prose', `Here it is:\n\n${fence('JavaScript', 'return 7')}\n\nThat's all.`, 7],
  ['a fence after a word that parses as a label', `Solution:\n${fence('ts', 'const n: number = 1\nn')}`, 1],
  ['a fence beside others', `${fence('sh', 'npm i')}\n${fence('js', '2')}\n${fence('', 'output: 2')}`, 2],
  ['a fence with no language', fence('', 'return 1'), 1],
  ['a fence of tildes, with CRLF', fence('js', 'return 1', '~~~').replaceAll('\n', '\r\n'), 1],
  ['a longer fence around a shorter', fence('js', '/*\n```\n*/ 3', '````'), 3],
  ['a fence that is never closed', '```js\nreturn 1', 1],
  ['a fence closed on the last line of code', '```js\nreturn 1```\n', 1],
  ['a fence in a string', 'return "```js\\n1\\n```"', '```js\n1\n```'],
  ['a fence in a comment', `/*\n${fence('python', 'x')}\n*/\nreturn 1`, 1],
  ['one that calls its default export, above it', 'let n = 0; const go = () => ++n; go()\nexport default go', 1],
  ['one that calls its default export, below it', 'let n = 0; const go = () => ++n; export { go as default }; go()', 1],
  [
    'one that calls its default export in a declaration',
    'let n = 0; export default function go() { return ++n }\nexport const r = go()',
    { r: 1 },
  ],
  [
    'one that calls its CommonJS export',
    'let n = 0; const go = () => ++n, all = () => go(); all()\nmodule.exports = go',
    1,
  ],
  [
    'one that logs a call of its CommonJS export',
    'const f = (s) => s.trim(); console.log(f(""))\nmodule.exports = f',
    undefined,
  ],
  [
    'a default export that only its own helper calls',
    'const odd = (n) => !even(n - 1); export default function even(n) { return !n || odd(n) }\nconsole.log(1)',
    false,
  ],
  ['one that asks whether it is the main module', 'const main = () => 3\nif (require.main === module) main()', 3],
  [
    'one that offers its functions to an importer',
    'const f = () => 1, g = () => 2; f() + g()\nif (typeof module !== "undefined") { module.exports = { f, g } }',
    3,
  ],
  ['a lone function among CommonJS exports', 'function f(n) { return n + 1 }\nmodule.exports = { f }', 8],
  ['CommonJS exports of functions and data', 'module.exports = { f() {}, a: 1 }', { a: 1 }],
  ['a lone handler', 'const k = 2; exports.handler = async (n) => n * k', 14],
  ['one that leaves a helper unused', 'function wipe() { throw 1 }\nconst total = await add(1, 2)', undefined],
  ['a bare object with one key', '{ a: 1 }', { a: 1 }],
  ['a bare object at the end', 'const a = 1\n{ total: a }', { total: 1 }],
  ['a bare object of shorthands at the end', 'const a = 1, b = 2;\n{ a, b };', { a: 1, b: 2 }],
  [
    'a bare object at the end of TypeScript',
    'const a: number = 1\nconsole.log(a)\n{ a, s: `${a}}`, ...{ b: 2 } } // done',
    { a: 1, s: '1}', b: 2 },
  ],
  ['a block at the end', 'const a = 1\n{ if (a) { 5 } }', 5],
  ['a nameless function and a comment', 'async function () { return 1 }; // done', 1],
  ['code with only a closing fence', 'const a = 1;\nreturn a\n```\n', 1],
  ['a fence that opens after prose', 'Here: ```js\nreturn 1\n```', 1],
  ['a fence after prose that mentions one', `In a \`\`\`js block:\n${fence('js', '1')}`, 1],
  ['a fence on one line', '```js const a = 1; a```', 1],
  ['a fence that closes before prose', '```js\nreturn 1\n``` That is all.', 1],
  ['a fence closed on the last line of code, above prose', '```js\nreturn 1```\nThat is all.', 1],
  ['type arguments that are numbers', 'new Set<1 | 2>([1]).size', 1],
  ['type arguments before a space', 'new Array<number> (3).length', 3],
  ['one that awaits a signal', 'await new Promise((r) => AbortSignal.timeout(10).addEventListener("abort", r)); 1', 1],
  ['a lone function above the data that it uses', 'function solve() { return sum }\nconst sum = await add(1, 2)', 3],
  [
    'a default export that is only inspected',
    'const f = (n) => n * 2; Object.freeze(f); console.log(f)\nexport default f',
    14,
  ],
  ['a fence that is never closed, with one in a comment', '```js\n// no ```\nreturn 1', 1],
];

const errors = [
  ['a throw', 'const a = 1;\nconst b = null;\nreturn b.x', { name: 'TypeError', line: 3, column: 10 }],
  ['a throw in the last expression', 'const b = null; b.x', { line: 1, column: 19 }],
  ['a syntax error', 'const a = 1;\nconst = 2', { name: 'SyntaxError', line: 2, column: 7 }],
  ['an attempt to leave the wrapper', '}); (function () {', { name: 'SyntaxError', line: 1, column: 1 }],
  ['a syntax error in TypeScript', 'let a: number = 1;\nlet b = ;', { name: 'SyntaxError', line: 2, column: 9 }],
  ['a throw in TypeScript', 'type A = {\n  n: number\n};\nconst a: A | null = null; a!.n', { line: 4, column: 30 }],
  ['a throw in a fence', `Try:\n\n${fence('js', '1;\n  missing()')}`, { name: 'ReferenceError', line: 5, column: 3 }],
  ['a thrown object', '\nthrow { reason: "quota" }', { message: '{"reason":"quota"}', line: 2 }],
  ['a thrown string', 'if (input) throw `no ${input}`\n2', { message: 'no 7', line: 1 }],
  ['a thrown undefined', 'throw undefined', { message: 'undefined' }],
  [
    'a thrown proxy that refuses everything',
    'const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); throw proxy',
    {},
  ],
  ['a failed tool', '1;\nawait Promise.all([echo(1),\n  fail()])', { name: 'RangeError', line: 3, column: 3 }],
  ['a throw in a timer', 'setTimeout(() => {\n  null.x }, 1); await slow(500)', { name: 'TypeError', line: 2 }],
  ['a throw in a microtask', 'queueMicrotask(() => null.x); await slow(500)', { name: 'TypeError', line: 1 }],
  ['a throw inside our library', '\n\nnew URL("nowhere")', { name: 'TypeError', line: 3 }],
  ['a full stack', 'function f() { f() }\nf()', { name: 'RangeError', line: 1 }],
  ['a refused import', '\nimport fs from "node:fs"; fs', { name: 'ModuleNotAllowedError', line: 2 }],
  ['a throw in a bare object', 'const b = null; { a: 1, c: b.x }', { name: 'TypeError', line: 1, column: 30 }],
  ['an object as the body of an if', 'if (!input)\n{ a: 1, b: 2 }', { name: 'SyntaxError', line: 2 }],
  [
    'a mistake below a fence in a comment',
    `/*\n${fence('js', 'return 5')}\n*/\nreturn 1 +;`,
    { name: 'SyntaxError', line: 6 },
  ],
  ['an error that is thrown again', 'try { await fail() } catch (e) {\nthrow e }', { line: 1, column: 13 }],
  [
    'a mistake above a comment that mentions a fence',
    'const = 1 // as in ```js\nreturn 2',
    { name: 'SyntaxError', line: 1 },
  ],
  ['an object on the line after return', 'return\n{ a: 1, b: 2 }', { name: 'SyntaxError', line: 2 }],
];

const messages = [
  [`${fence('js', '1')}\nor\n${fence('ts', '2')}`, /two or more code blocks/],
  [fence('python', 'def f():\n  return 1'), /is python, but this sandbox runs JavaScript/],
  ['process.env.KEY', /not Node.*The tools are echo, add/],
  ['require("fs")', /"fs" is not available.*no modules.*The tools are echo/],
  ['await fetch("https://example.test")', /fetch is off.*The tools are echo/],
  ['shop.findOrder({ id: 1 })', /shop\.find_order, shop\.delete/],
  ['findOrder(1)', /findOrder is not defined.*shop\.find_order/],
  ['return { a: [echo(1)] }', /a promise at a\[0\].*await/],
  ['await echo({ f() {} })', /argument list of echo has a function at \[0\]\.f/],
  ['('.repeat(100_000), /nested too deeply|stack space/],
  [`const page = \`\n${fence('js', 'return 5')}\n\`; page`, /inside a template literal. Escape/],
  ['[1].map((n) => await add(n, 1))', /function around this await must be async/],
  ['function f() {\n  if (1) {\n}\n', /ends too soon/],
  ['const a = [1, 2;\na', /Unexpected token.* at ";"/],
  ['def f(x):\n  return x', /not Python/],
  ['crypto.createHash("sha256")', /crypto\.subtle/],
  ['document.title', /not Node or a browser/],
  ['const handlers = new Map()\nhandlers.set("a", () => 1)', /last expression is the result/],
  ['await Promise.any([fail("first"), fail("second")])', /All promises were rejected.*first.*second/],
  ['return { body: new ReadableStream() }', /an object of type ReadableStream at body/],
  ['new TransformStream()', /an object of type TransformStream/],
  ['new WritableStream().getWriter()', /an object of type WritableStreamDefaultWriter/],
];

const unhandled = [
  ['Promise.reject(new Error("lost")); return 1', /^lost.*never handled/],
  ['fail("lost"); await slow(30); 1', /^lost/],
  ['Promise.reject("lost"); await new Promise(() => {})', /^lost/],
  ['Promise.reject({ a: 1 }); 1', /no message/],
  ['const a = fail("x"), b = fail("x"); await slow(30); await a.catch(() => {}); await a.catch(() => {})', /^x/],
  ['fail("x"); await slow(30); try { await fail("x") } catch {}', /^x/],
  ['const p = Promise.reject(Error("x")); await slow(5); p.then(() => {}); await slow(5)', /^x/],
];

const handledLater = [
  'const p = Promise.reject(new Error("x")); await slow(5); try { await p } catch { return "caught" }',
  'const p = Promise.reject(Symbol()); await slow(5); p.catch(() => {}); "caught"',
  'const p = Promise.reject(404); await slow(5); p.catch(() => {}); "caught"',
  'const p = Promise.reject({}); await new Promise((r) => setTimeout(r)); await Promise.allSettled([p]); "caught"',
  'const all = [slow(30), fail("a"), fail("b")]; for (const p of all) try { await p } catch {}\n"caught"',
  'const all = Array.from({ length: 600 }, (_, n) => Promise.reject(n)); await slow(1); await Promise.allSettled(all); "caught"',
];

onBothTiers(({ test, sandbox }) => {
  const run = (code, options?) => sandbox.run(code, { tools, input: 7, ...options });

  test.for(forms)('a program may be %s', async ([, code, value]) => {
    expect(valueOf(await run(code))).toEqual(value);
  });

  test.for(errors)("%s is placed in the caller's text, with no frame of ours", async ([, code, error]) => {
    const result = await run(code);
    expect(result).toMatchObject({ status: 'error', error });
    for (const frame of result.error.stack?.split('\n').slice(1) ?? [])
      expect(frame).toMatch(/^ {4}at .*program\.js:\d+:\d+\)?$/);
  });

  test.for(messages)('an error says how to mend the program: %#', async ([code, message]) => {
    expect(await run(code)).toMatchObject({ status: 'error', error: { message: expect.stringMatching(message) } });
  });

  test("the stack that a guest reads has only the guest's frames", async () => {
    const result = await run('function inner() { return new Error("x").stack }\n[0].map(inner)[0]');
    expect(valueOf(result)).toMatch(/^Error: x\n {4}at inner \(program\.js:1:27\)\n {4}at program\.js:2:\d+$/);
  });

  test('a program that falls off its end waits for its timers and calls', async () => {
    const result = await run('setTimeout(() => slow(20).then(console.log), 20);\nconsole.log("early")');
    expect(logsOf(result)).toEqual(['early', '20']);
    expect(result.calls).toMatchObject([{ name: 'slow', outcome: 'ok' }]);
  });

  test.for([
    'setInterval(() => {}, 10); setTimeout(() => console.log("late"), 60000); return 1',
    'async () => { setInterval(() => {}, 10); return 1 }',
    'setInterval(() => {}, 10).unref(); 1',
    'AbortSignal.timeout(60000); 1',
    'const id = setInterval(() => clearInterval(+id), 1); 1',
  ])('a run does not wait for timers that it has left behind: %s', async (code) => {
    expect(await run(code)).toMatchObject({ status: 'ok', value: 1, logs: [] });
  });

  test('timers fire in order, with microtasks between them', async () => {
    const code = `const seen = [];
      for (const ms of [90, 30, 60, 30]) setTimeout((n) => { seen.push(n); Promise.resolve().then(() => seen.push('m')) }, ms * 10, ms);
      clearTimeout(setTimeout(() => seen.push('never'), 450));
      setImmediate(() => seen.push('now'));
      seen`;
    expect(valueOf(await run(code))).toEqual(['now', 30, 'm', 30, 'm', 60, 'm', 90, 'm']);
  });

  test('a promise that can never settle is a timeout long before the deadline', async () => {
    const result = await run('await slow(1); await new Promise(() => {})');
    expect(result).toMatchObject({ status: 'timeout', error: { message: expect.stringMatching(/never settle/) } });
    expect(result.usage.wallMs).toBeLessThan(10_000);
  });

  test.for(unhandled)('a rejection that nobody handles fails the run: %s', async ([code, message]) => {
    expect(await run(code)).toMatchObject({ status: 'error', error: { message: expect.stringMatching(message) } });
  });

  test.for(handledLater)('a rejection that is handled later does not: %s', async (code) => {
    expect(valueOf(await run(code))).toBe('caught');
  });
});
