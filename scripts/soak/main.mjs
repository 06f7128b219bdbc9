// A soak test: many runs on each tier, a tenth of which misbehave. Every answer must be right, and this process's
// memory must not grow.

import assert from 'node:assert/strict';
import { createSandbox } from 'hardwall';

const MIB = 2 ** 20;
const AT_ONCE = 4;
const READINGS = 10;
/** How much memory may grow after the second reading. By then the code has been compiled and the pools are full. */
const ALLOWED_GROWTH = { heap: 4 * MIB, resident: 64 * MIB };

/** @type {[status: string, code: string, limits?: import('hardwall').RunOptions['limits']][]} */
const MISBEHAVING = [
  ['timeout', 'for (;;);', { cpuMs: 20 }],
  ['out-of-memory', 'const all = []; for (let n = 0; n < 200; n++) all.push(Array(1e6).fill(n))'],
  ['out-of-memory', 'new Uint8Array(1e9)'],
  ['timeout', 'await new Promise(() => {})'],
  ['error', 'throw new Error("x".repeat(1e5))'],
  ['error', 'for (;;) await echo(1)', { toolCalls: 5 }],
  ['error', 'Promise.reject(1); await echo(1)'],
  ['output-too-large', 'return "x".repeat(1e5)', { payloadBytes: 1000 }],
  ['ok', 'for (let n = 0; n < 1000; n++) console.log("flood")', { logBytes: 1000 }],
  ['ok', 'globalThis.left = Object.prototype.left = 1; setInterval(() => {}, 1); return'],
];

/**
 * Makes run number `n`. Returns a description of what went wrong, or undefined if the result was right.
 * @param {import('hardwall').Sandbox} sandbox
 * @param {number} n
 */
async function runOne(sandbox, n) {
  if (n % 10 === 9) {
    const program = MISBEHAVING[Math.floor(n / 10) % MISBEHAVING.length];
    assert.ok(program);
    const [status, code, limits] = program;
    const result = await sandbox.run(code, { limits });
    return result.status === status ? undefined : `${code} gave ${result.status}`;
  }
  const result = await sandbox.run('return typeof left === "undefined" && (await echo(input))', { input: n });
  return result.status === 'ok' && result.value === n && result.calls.length === 1 ? undefined : JSON.stringify(result);
}

function reading() {
  assert.ok(globalThis.gc, 'Run this with `npm run soak`, which passes --expose-gc to Node.');
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heap: heapUsed + external, resident: rss };
}

/**
 * @param {'semi-trusted' | 'untrusted'} trust
 * @param {number} runs
 */
async function soak(trust, runs) {
  await using sandbox = createSandbox({ trust, tools: { echo: (value) => value }, limits: { memoryMb: 32 } });
  /** @type {string[]} */
  const faults = [];
  const readings = [];
  let next = 0;
  for (let part = 1; part <= READINGS; part++) {
    const work = async () => {
      while (next < (runs * part) / READINGS) {
        const n = next++;
        const fault = await runOne(sandbox, n).catch(String);
        if (fault) faults.push(`run ${n}: ${fault}`);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    const { heap, resident } = reading();
    readings.push({ heap, resident });
    const memory = `heap ${(heap / MIB).toFixed(1)} MiB, resident ${(resident / MIB).toFixed(0)} MiB`;
    console.log(`${trust}: ${next} runs, ${faults.length} wrong, ${memory}`);
  }
  const [baseline, last] = [readings[1], readings.at(-1)];
  assert.ok(baseline && last);
  for (const kind of /** @type {const} */ (['heap', 'resident'])) {
    const growth = last[kind] - baseline[kind];
    if (growth > ALLOWED_GROWTH[kind]) faults.push(`${kind} memory grew by ${(growth / MIB).toFixed(1)} MiB`);
  }
  return faults.map((fault) => `${trust}: ${fault}`);
}

const [isolates = 50_000, containers = 1000] = process.argv.slice(2).map(Number);
if (![isolates, containers].every((count) => Number.isInteger(count) && count >= 0)) {
  console.error('Usage: npm run soak -- [ISOLATE_RUNS [CONTAINER_RUNS]]');
  process.exit(2);
}
const faults = [
  ...(isolates > 0 ? await soak('semi-trusted', isolates) : []),
  ...(containers > 0 ? await soak('untrusted', containers) : []),
];
console.log(faults.length > 0 ? faults.slice(0, 50).join('\n') : 'Every answer was right, and memory stayed flat.');
process.exitCode = faults.length > 0 ? 1 : 0;
