// A soak test: many runs of many kinds on each tier, with faults among them. Every answer must be right, and this
// process's memory must not grow. On Linux every runner must be sealed.

import assert from 'node:assert/strict';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSandbox } from 'hardwall';
import { workerMib } from '../../bench/worker-memory.mjs';
import { testImage } from '../presets/test-image.mjs';
import { expectHogs, killContainers, killWorkers, leftBehind, unexpectedEnds, workersStarted } from './faults.mjs';
import * as work from './work.mjs';

const MIB = 2 ** 20;
const AT_ONCE = 4;
const READINGS = 10;
/** Every runner is killed after this many runs, and before each reading. */
const BATCH = { local: 5000, inContainers: 100 };
/**
 * Faults end a worker within some dozens of runs, so every other local batch has none that would, and its workers
 * reach their last run. A leak would make one retire early, with no other sign, so their size is checked. So is
 * their number, which may be one for each lane and one for every `runsPerStart` runs.
 */
const OLD_WORKERS = { runsPerStart: 800, maxResidentMib: 120, measureEvery: 200 };
/** After each batch, this many runs come one at a time with pauses, in which a worker prepares its next isolate. */
const PAUSED = { runs: 24, ms: 20 };
/** How much memory may grow after the second reading. By then the code has been compiled and the pools are full. */
const ALLOWED_GROWTH = { heap: 4 * MIB, resident: 64 * MIB };
const linux = process.platform === 'linux';

/** Each round of twenty runs has these, and plain runs for the rest. */
const ROUND = 20;
const RUNS = [
  work.typescript,
  work.misbehaving,
  work.nodeModules,
  work.packages,
  work.durable,
  work.exhausting,
  work.quickCalls,
];
/** A cancel costs a worker, so only one round in ten has one. */
const ROUNDS_TO_A_CANCEL = 10;
/** In containers, a round has these as well as its runs. */
const COMMANDS = [work.tenantCommand, work.tenantCommand, work.pythonCells, work.tenantCommand, work.forkedWorkspace];

/**
 * @param {number} n
 * @param {boolean} inContainers
 * @param {boolean} withFaults
 */
function workFor(n, inContainers, withFaults) {
  const at = n % ROUND;
  const run = n % (ROUND * ROUNDS_TO_A_CANCEL) === ROUND - 1 ? work.cancelled : (RUNS[at] ?? work.plain);
  if (!withFaults && (run === work.cancelled || run === work.exhausting)) return [work.misbehaving];
  const command = inContainers && COMMANDS[at];
  return command ? [run, command] : [run];
}

function reading() {
  assert.ok(globalThis.gc, 'Run this with `npm run soak`, which passes --expose-gc to Node.');
  // The buffers that one collection finds dead are still counted until the next.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heap: heapUsed + external, resident: rss };
}

/**
 * @param {'semi-trusted' | 'untrusted'} trust
 * @param {number} runs
 */
async function soak(trust, runs) {
  const inContainers = trust === 'untrusted';
  using store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-soak-'));
  await using sandbox = createSandbox({
    trust,
    requireSeal: linux,
    store: store.path,
    pool: { isolates: AT_ONCE },
    tools: { echo: (value) => value },
    exec: inContainers ? { image: await testImage() } : {},
  });
  /** @type {string[]} */
  const faults = [];
  /** @type {Record<string, number>} */
  const counts = {};
  /** @param {work.Work} kind */
  async function attempt(kind) {
    const count = counts[kind.name] ?? 0;
    counts[kind.name] = count + 1;
    await kind(sandbox, count).catch((error) => faults.push(`${kind.name} ${count}: ${error.message}`));
  }

  const readings = [];
  let largestMib = 0;
  let next = 0;
  let batches = 0;
  for (let part = 1; part <= READINGS; part++) {
    while (next < (runs * part) / READINGS) {
      const end = Math.min(next + BATCH[inContainers ? 'inContainers' : 'local'], (runs * part) / READINGS);
      const withFaults = inContainers || batches++ % 2 === 0;
      const maxWorkers = AT_ONCE + (end - next) / OLD_WORKERS.runsPerStart;
      const startedBefore = workersStarted();
      expectHogs(withFaults);
      const lane = async () => {
        while (next < end) {
          const n = next++;
          for (const kind of workFor(n, inContainers, withFaults)) await attempt(kind);
          if (linux && !withFaults && (end - 1 - n) % OLD_WORKERS.measureEvery === 0) {
            largestMib = Math.max(largestMib, workerMib('VmRSS'));
          }
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, lane));
      const used = workersStarted() - startedBefore;
      if (!withFaults && used > maxWorkers) faults.push(`the batch before run ${end} used ${used} workers`);
      for (let run = 0; !inContainers && run < PAUSED.runs; run++) {
        await attempt(run % 2 === 0 ? work.typescript : work.nodeModules);
        await sleep(PAUSED.ms);
      }
      await attempt(inContainers ? killContainers : killWorkers);
    }
    const { heap, resident } = reading();
    readings.push({ heap, resident });
    const memory = `heap ${(heap / MIB).toFixed(1)} MiB, resident ${(resident / MIB).toFixed(0)} MiB`;
    console.log(`${trust}: ${next} runs, ${faults.length} wrong, ${memory}`);
  }
  console.log(`${trust}: ${JSON.stringify(counts)}`);
  const [baseline, last] = [readings[1], readings.at(-1)];
  assert.ok(baseline && last);
  for (const kind of /** @type {const} */ (['heap', 'resident'])) {
    const growth = last[kind] - baseline[kind];
    if (growth > ALLOWED_GROWTH[kind]) faults.push(`${kind} memory grew by ${(growth / MIB).toFixed(1)} MiB`);
  }
  if (largestMib > 0) console.log(`${trust}: the largest old worker had ${largestMib.toFixed(0)} MiB resident`);
  else if (linux && !inContainers) faults.push('no old worker was measured');
  if (largestMib > OLD_WORKERS.maxResidentMib) faults.push('an old worker grew too large');
  await sandbox.close();
  const left = await leftBehind(inContainers);
  if (left > 0) faults.push(`${left} runners were left behind`);
  return [...faults, ...unexpectedEnds.splice(0)].map((fault) => `${trust}: ${fault}`);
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
