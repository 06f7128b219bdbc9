// A real process, and a real container, whose runner says whatever the test tells it to.

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { watchCaller } from '../../packages/verify/src/watch/caller.js';
import { containerTest } from '../support/engine.js';
import { copyOfPackage } from './support.js';

const copy = copyOfPackage();
copyFileSync(new URL('liar.cjs', import.meta.url), join(copy.root, 'dist/runner/main.cjs'));
const { createSandbox } = await import(join(copy.root, 'dist/index.js'));
afterAll(() => copy[Symbol.dispose]());

const violation = { status: 'policy-violation' };
const timeout = { status: 'timeout' };
const hurried = { timeoutMs: 500 };
const many = (count, piece) => `...Array.from({ length: ${count} }, (_, n) => ${piece})`;
const flood = (piece) => `await write(started); for (let id = 0; id < 1e7; ) await write(${many(100, piece)})`;
const ERRORS = `"!" + JSON.stringify([4, ...Array(14000).fill([12, "Error", "", null])])`;

/** Its name, its script, what the caller gets, the limits, and whether a container tries it too. */
const LIES = [
  ['an oversized payload', 'write(started, lengths(2, 0xffffffff))', violation, {}, true],
  ['an oversized header', 'write(started, lengths(0xffffffff, 0))', violation],
  ['a truncated frame, then silence', 'write(started, result("1").subarray(0, 30))', timeout, hurried],
  [
    'a truncated frame, then its end',
    'await write(started, call(1, "ping"), result("1").subarray(0, 30)); process.exit()',
    { code: 'WORKER_CRASHED', retryable: false },
    {},
    true,
  ],
  ['a header that is not JSON', 'write(started, frame("{"))', violation],
  ['a header that nests', 'write(started, frame("[".repeat(1e5) + "]".repeat(1e5)))', violation],
  [
    'an output whose path climbs',
    `write(started, frame({ type: "outputs" }, packed('![4,[4,"../a",[11,"Uint8Array",0]]]')), result("1"))`,
    violation,
  ],
  ['a package that nobody listed', 'write(started, frame({ type: "import", bundleId: "a", key: "b" }))', violation],
  ['an unknown message', 'write(started, frame({ type: "exec" }))', violation],
  [
    'lengths that do not add up',
    'write(started, frame({ type: "call", call: 1, service: "tool", name: "ping" }, lengths(9, 9)))',
    violation,
  ],
  ['a malformed value', 'write(started, result("![99]"))', violation],
  ['a function that nobody asked for', 'write(started, result("![14,0]"))', violation],
  [
    'a status that only the caller may give',
    'write(started, result("", { failure: { status: "ok", error: { name: "", message: "" } } }))',
    violation,
  ],
  ["another run's id", 'write(started, result("1", { run: run + 1 }))', violation],
  ['a result before its start', 'write(result("1"))', violation],
  ['a cancel of an unknown call', 'write(started, frame({ type: "cancel", call: 7 }))', violation],
  ['one call id twice', 'write(started, call(1, "never"), call(1, "never"))', violation],
  ['two results', 'write(started, result("1"), result("2"))', { status: 'ok', value: 1 }, {}, true],
  ['a call after its result', 'write(started, result("1"), call(1, "forbidden"))', { status: 'ok', calls: [] }],
  [
    'undeclared and inherited tools, and a fetch',
    `write(started, ...["hidden", "constructor", "__proto__", "ping.call"].map((name, n) => call(n, name)),
      frame({ type: "call", call: 9, service: "fetch", name: "fetch" }, packed("[]")), result("1"))`,
    { calls: Array.from({ length: 5 }, () => ({ outcome: 'denied' })) },
  ],
  ['silence', '', timeout, hurried, true],
  ['a flood of logs', flood('frame({ type: "log", level: "log", cut: false })'), violation, {}, true],
  ['a flood of calls', flood('call(id++, "never")'), violation],
  [
    'a flood on stderr',
    'for (let n = 0; n < 1e4; n++) await new Promise((done) => process.stderr.write(Buffer.alloc(1e5), done))',
    timeout,
    hurried,
    true,
  ],
  [
    'never reading',
    `process.stdin.pause(); setInterval(() => {}, 1e3); write(started, ${many(128, 'call(n, "large")')})`,
    timeout,
    { timeoutMs: 1500 },
    true,
  ],
  [
    'arguments that expand',
    `write(started, ${many(128, 'call(n, "keep", "![4,[5,1600000]]")')}, result("1"))`,
    { status: 'ok' },
  ],
  [
    'arguments that are slow to decode',
    `write(started, ${many(12, `call(n, "ping", ${ERRORS})`)}); setTimeout(() => write(result("1")), 500)`,
    { status: 'ok' },
  ],
  [
    'objects whose one index is far out',
    'write(started, result("!" + JSON.stringify([4, ...Array(2e5).fill([6, "1000", 0])])))',
    { status: 'ok' },
  ],
];

describe.for(['semi-trusted', 'untrusted'])('%s', (trust) => {
  const sandbox = createSandbox({ trust, pool: { isolates: 2, containers: 2 } });
  afterAll(() => sandbox.close());
  const lies = LIES.filter((lie) => trust === 'semi-trusted' || lie[4]);

  (trust === 'untrusted' ? containerTest : test).for(lies)(
    'the caller survives %s, and another run goes on',
    { timeout: 180_000 },
    async ([, script, outcome, limits]) => {
      // Loading the Docker client is no doing of the runner's.
      await sandbox.run('write(started, result("1"))', { tenant: 'other' });
      const { promise: over, resolve: end } = Promise.withResolvers();
      const honest = `write(started, call(1, "wait")); process.stdin.once("data", () => write(result("42")))`;
      const other = sandbox.run(honest, {
        tenant: 'other',
        tools: { wait: () => over },
        limits: { timeoutMs: 180_000 },
      });

      const kept = [];
      const never = () => new Promise(() => {});
      const forbidden = vi.fn();
      const tools = {
        ping() {},
        never,
        forbidden,
        large: () => 'x'.repeat(8e6),
        keep: (value) => {
          kept.push(value);
          return never();
        },
      };
      Object.defineProperty(tools, 'hidden', { value: forbidden });
      const [result, strain] = await watchCaller(() => sandbox.run(script, { tools, limits }).catch((error) => error));
      end();

      expect(await other).toMatchObject({ status: 'ok', value: 42 });
      expect(result).toMatchObject(outcome);
      expect(forbidden).not.toHaveBeenCalled();
      expect(strain.stallMs).toBeLessThan(250);
      expect(strain.growthBytes).toBeLessThan(384 * 2 ** 20);
    },
  );
});
