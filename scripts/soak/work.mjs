// The kinds of work that the soak test mixes. Each takes a number that its answer must reflect, and throws if it is wrong.

import assert from 'node:assert/strict';
import { tool } from 'hardwall';

/** @import { RunOptions, Sandbox } from 'hardwall' */
/** @typedef {(sandbox: Sandbox, n: number) => Promise<void>} Work */

/** @typedef {[status: string, code: string, options?: RunOptions]} Case */

/** These may cost the worker that runs them. @type {Case[]} */
const EXHAUSTING = [
  ['timeout', 'for (;;);', { limits: { cpuMs: 20 } }],
  [
    'out-of-memory',
    'const all = []; for (let n = 0; n < 200; n++) all.push(Array(1e6).fill(n))',
    { limits: { memoryMb: 32 } },
  ],
  ['out-of-memory', 'new Uint8Array(1e9)'],
  ['error', 'for (;;) await echo(1)', { limits: { toolCalls: 5 } }],
];

/** A worker outlives these. @type {Case[]} */
const MISBEHAVING = [
  ['timeout', 'await new Promise(() => {})'],
  ['error', 'throw new Error("x".repeat(1e5))'],
  ['error', 'Promise.reject(1); await echo(1)'],
  ['output-too-large', 'return "x".repeat(1e5)', { limits: { payloadBytes: 1000 } }],
  ['ok', 'for (let n = 0; n < 1000; n++) console.log("flood")', { limits: { logBytes: 1000 } }],
  ['ok', 'globalThis.left = Object.prototype.left = 1; setInterval(() => {}, 1); return'],
  ['error', 'require("fs").readFileSync("missing")', { node: true }],
];

/**
 * A local crash is tried again in a container, where it could give the right answer and so go unnoticed.
 * @param {object} result
 * @param {object} expected
 */
function expect(result, expected) {
  const seen = JSON.stringify(result).slice(0, 500);
  assert.ok(!('escalation' in result && result.escalation === 'crash'), `its worker crashed: ${seen}`);
  assert.partialDeepStrictEqual(result, expected, `expected ${JSON.stringify(expected)}, and got ${seen}`);
}

/** @type {Work} */
export async function plain(sandbox, n) {
  const result = await sandbox.run('return typeof left === "undefined" && (await echo(input))', { input: n });
  expect(result, { status: 'ok', value: n });
  assert.equal(result.calls.length, 1);
}

/** A local worker polls between these calls. @type {Work} */
export async function quickCalls(sandbox, n) {
  const code = 'let n = input; for (let call = 0; call < 10; call++) n = await echo(n + 1); n';
  expect(await sandbox.run(code, { input: n }), { status: 'ok', value: n + 10 });
}

/**
 * @param {Sandbox} sandbox
 * @param {Case[]} cases
 * @param {number} n
 */
async function runCase(sandbox, cases, n) {
  const [status, code, options] = cases[n % cases.length] ?? assert.fail();
  expect(await sandbox.run(code, options), { status });
}

/** @type {Work} */
export const misbehaving = (sandbox, n) => runCase(sandbox, MISBEHAVING, n);

/** @type {Work} */
export const exhausting = (sandbox, n) => runCase(sandbox, EXHAUSTING, n);

/** The text differs each time, so that the transpiler runs. @type {Work} */
export async function typescript(sandbox, n) {
  const code = `const url: URL = new URL('http://localhost/${n}');
    return [url.pathname, (await crypto.subtle.digest('SHA-256', new Uint8Array(1))).byteLength]`;
  expect(await sandbox.run(code), { status: 'ok', value: [`/${n}`, 32] });
}

/** @type {Work} */
export async function nodeModules(sandbox, n) {
  const code = `import fs from 'node:fs'; import path from 'node:path';
    fs.appendFileSync(path.join('.', 'n.txt'), String(input));
    fs.readFileSync('n.txt', 'utf8')`;
  expect(await sandbox.run(code, { node: true, input: n }), { status: 'ok', value: String(n) });
}

/** @type {Work} */
export async function packages(sandbox, n) {
  const result = await sandbox.run('import _ from "lodash"; _.sum([input, 1])', { packages: ['lodash'], input: n });
  expect(result, { status: 'ok', value: n + 1 });
}

/** Pauses for approval and is resumed. The call before the pause must not be repeated. @type {Work} */
export async function durable(sandbox, n) {
  let effects = 0;
  const tools = { effect: () => ++effects, pay: tool({ description: 'Pays.', needsApproval: true, run: () => n }) };
  const first = await sandbox.run('(await effect()) + (await pay())', { tools, durable: true });
  expect(first, { status: 'paused' });
  assert.ok(first.status === 'paused');
  const answers = Object.fromEntries(first.pending.map(({ id }) => [id, true]));
  expect(await sandbox.resume(first.runId, { tools, answers }), { status: 'ok', value: n + 1 });
  assert.equal(effects, 1);
}

/** @type {Work} */
export async function cancelled(sandbox) {
  const controller = new AbortController();
  const options = { tools: { cancel: () => controller.abort() }, signal: controller.signal };
  expect(await sandbox.run('await cancel(); for (;;);', options), { status: 'cancelled' });
}

/** Leaves a file and a process for the wipe, and sometimes overruns its deadline. @type {Work} */
export async function tenantCommand(sandbox, n) {
  const overruns = n % 7 === 6;
  const code = `ls; grep -lx sleep /proc/[0-9]*/comm; touch left; sleep 60 >/dev/null 2>&1 &
    hardwall-tool echo ${n}; ${overruns ? 'wait' : ''}`;
  const limits = overruns ? { timeoutMs: 500 } : {};
  const result = await sandbox.exec({
    language: 'shell',
    code,
    tenant: `tenant-${n % 2}`,
    limits,
    tools: { echo: (value) => value },
  });
  expect(result, overruns ? { status: 'timeout' } : { status: 'ok', stdout: `${n}\n` });
}

/** Fetches a file through the proxy, and reads it in a fork and from a snapshot. @type {Work} */
export async function forkedWorkspace(sandbox, n) {
  const network = { allow: ['https://example.invalid'], fetch: () => new Response(String(n)) };
  await using workspace = await sandbox.workspace({ network });
  const code = 'import urllib.request as http; http.urlretrieve("https://example.invalid", "n")';
  expect(await workspace.exec({ language: 'python', code }), { status: 'ok' });
  const { id } = await workspace.snapshot();
  await using copy = await (n % 2 === 0 ? workspace.fork() : sandbox.workspace({ from: id }));
  expect(await copy.exec({ command: 'cat', args: ['n'] }), { status: 'ok', stdout: String(n) });
  await sandbox.snapshots.delete(id);
}

/** Several cells in one context, whose last sometimes kills the interpreter. @type {Work} */
export async function pythonCells(sandbox, n) {
  await using python = await sandbox.context({ language: 'python', limits: { memoryMb: 256 } });
  expect(await python.run(`n = await echo(${n})`), { status: 'ok' });
  expect(await python.run('1 / 0'), { status: 'error' });
  expect(await python.run('n + 1'), { status: 'ok', value: n + 1 });
  if (n % 3 === 2) expect(await python.run('import os; os._exit(1)'), { status: 'error' });
}
