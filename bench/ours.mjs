// Measurements of Hardwall alone: other kinds of program, memory when idle, and how cost grows with the size of the
// work.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createSandbox, entry } from './built-package.mjs';
import { docker, runningContainer } from './containers.mjs';
import { interleave, sleep, time, uniqueSource, valueOf } from './measure.mjs';
import { programTable } from './report.mjs';
import { workerMib } from './worker-memory.mjs';

const TRIVIAL = '`return 1 + 1`';
const URL_PROGRAM = 'const url = new URL("https://a.test/?q=1"); console.log({ q: url.search }); url.host';
const NODE_PROGRAM = `const fs = require('fs'), file = require('path').join('/tmp', 'a'); fs.writeFileSync(file, 'x');
  require('crypto').createHash('sha256').update(fs.readFileSync(file)).digest('hex').slice(0, 4)`;

/** @param {string} source */
async function inNewProcess(source) {
  const script = `const start = performance.now(); const { createSandbox } = await import(${JSON.stringify(entry)}); ${source}`;
  return JSON.parse((await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script])).stdout);
}

/** @returns {Promise<number>} */
function firstContainerRun() {
  return inNewProcess(`const sandbox = createSandbox({ trust: 'untrusted' });
    if ((await sandbox.run('return 1 + 1')).value !== 2) throw new Error('wrong answer');
    console.log(performance.now() - start);
    await sandbox.close();`);
}

/** @param {boolean} hasEngine */
export async function measurePrograms(hasEngine) {
  await using sandboxes = new AsyncDisposableStack();
  /**
   * Each row has a sandbox of its own, since a worker prepares what its recent runs have used.
   * @type {(code: string, answer: unknown, options?: import('hardwall').RunOptions, many?: Parameters<typeof time>[2]) => () => Promise<number>}
   */
  const fresh = (code, answer, options, many) => {
    const sandbox = sandboxes.use(createSandbox());
    return () => time(async () => valueOf(await sandbox.run(uniqueSource(code), options)), answer, many);
  };
  const programs = {
    [TRIVIAL]: fresh('return 1 + 1', 2),
    TypeScript: fresh('enum E { A = 2 }\nconst n: number = E.A; return n', 2),
    '`URL` and `console`': fresh(URL_PROGRAM, 'a.test'),
    '`return 1 + 1` with `node: true`': fresh('return 1 + 1', 2, { node: true }),
    '`fs`, `path` and `crypto`': fresh(NODE_PROGRAM, '2d71', { node: true }),
    lodash: fresh('import _ from "lodash"; _.sum([1, 1])', 2, { packages: ['lodash'] }),
  };
  /** @type {Record<string, () => Promise<number>>} */
  const slower = {
    'A burst of 100 runs at once': fresh('return 1 + 1', 2, {}, { runs: 100, concurrency: 100 }),
    'The same with `URL` and `console`': fresh(URL_PROGRAM, 'a.test', {}, { runs: 100, concurrency: 100 }),
    ...(hasEngine && { 'Import and first run in a container, image built': firstContainerRun }),
  };
  const times = await interleave(programs, 60);
  const trivialMs = times[TRIVIAL].p50;
  /** @type {(share: number) => import('./report.mjs').Target} */
  const trivialTimes = (share) => ({ ms: share * trivialMs, text: `${share} × the first row` });
  return programTable(
    { ...times, ...(await interleave(slower, 10, () => sleep(200))) },
    {
      '`URL` and `console`': trivialTimes(3),
      '`fs`, `path` and `crypto`': trivialTimes(5),
      lodash: { ms: trivialMs + 15, text: 'The first row + 15' },
    },
  );
}

/** @param {string} title */
function workerRow(title) {
  const mib = workerMib('VmRSS');
  assert.ok(mib > 0, 'No worker was found.');
  return { title, mib, target: 70 };
}

/**
 * Measures the memory of an idle worker and an idle container, in MiB. It works only on Linux.
 * @param {boolean} hasEngine
 */
export async function measureMemory(hasEngine) {
  await using sandbox = createSandbox({ pool: { isolates: 1, containers: 1 } });
  await sandbox.warm();
  const rows = [workerRow('An idle worker, resident')];
  for (let n = 0; n < 200; n++) valueOf(await sandbox.run('return 1 + 1'));
  await sleep(500);
  rows.push(workerRow('The same after 200 runs'));
  if (!hasEngine) return rows;
  await sandbox.warm('container');
  const usage = await docker('stats', '--no-stream', '--format', '{{.MemUsage}}', (await runningContainer()).id);
  const mib = /^([\d.]+)MiB/.exec(usage)?.[1];
  assert.ok(mib, `\`docker stats\` did not report MiB: ${usage}`);
  return [...rows, { title: 'An idle container, by `docker stats`', mib: Number(mib), target: 30 }];
}

/**
 * Each kind of work has a typical size `n`, and source code that defines a function `work()` which returns `n`.
 * @type {Record<string, [n: number, source: string]>}
 */
const GROWTH = {
  'Rows in and out': [
    10_000,
    `const input = Array.from({ length: n }, (_, id) => ({ id, name: 'row ' + id }));
     const work = async () => (await sandbox.run('input', { input })).value.length`,
  ],
  'Log entries': [
    5000,
    `const work = async () => (await sandbox.run('for (let n = 0; n < input; n++) console.log(n)', { input: n })).logs.length`,
  ],
  'Lines of source': [
    4000,
    `const work = async () => (await sandbox.run('let n = 0;\\n' + 'n = Math.abs(n) + 1;\\n'.repeat(n) + 'n // ' + Math.random())).value`,
  ],
  'Top-level declarations': [
    4000,
    `const code = Array.from({ length: n }, (_, id) => 'const a' + id + ' = ' + (id + 1)).join('\\n');
     const work = async () => (await sandbox.run(code + '\\na' + (n - 1) + ' // ' + Math.random())).value`,
  ],
  'Tools declared': [
    100,
    `const api = Object.fromEntries(Array.from({ length: n }, (_, id) => ['tool' + id, () => id]));
     const work = async () => (await sandbox.run('Object.keys(api).length', { tools: { api } })).value`,
  ],
  'Runs queued': [
    300,
    `const work = async () => (await Promise.all(Array.from({ length: n }, () => sandbox.run('1')))).reduce((sum, { value }) => sum + value, 0)`,
  ],
};

/**
 * Measures one kind of work at size `n`. It uses a new process, so that the peak memory reflects only this work.
 * @param {number} n
 * @param {string} source
 * @returns {Promise<import('./report.mjs').GrowthSample>}
 */
function grow(n, source) {
  return inNewProcess(`const sandbox = createSandbox(), n = ${n};
    await sandbox.warm();
    const { ownPeakMib, peakWorkerMib } = await import(${JSON.stringify(import.meta.resolve('./worker-memory.mjs'))});
    const before = ownPeakMib();
    ${source};
    const samples = [];
    for (let round = 0; round < 3; round++) {
      const since = performance.now();
      if ((await work()) !== n) throw new Error('wrong answer');
      samples.push(performance.now() - since);
    }
    const mib = ownPeakMib() - before;
    const workerMib = process.platform === 'linux' ? await peakWorkerMib(work) : undefined;
    console.log(JSON.stringify({ n, ms: samples.sort((a, b) => a - b)[1], mib, workerMib }));
    await sandbox.close();`);
}

export async function measureGrowth() {
  const rows = [];
  for (const [title, [n, source]] of Object.entries(GROWTH)) {
    rows.push({ title, usual: await grow(n, source), tenfold: await grow(n * 10, source) });
  }
  return rows;
}
