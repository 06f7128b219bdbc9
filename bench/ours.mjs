// What has no peer: other kinds of program, memory at rest, and how cost grows with the work.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createSandbox } from '../dist/index.js';
import { docker, runningContainer } from './containers.mjs';
import { interleave, sleep, time, unseen, valueOf } from './measure.mjs';
import { workerMib } from './worker-memory.mjs';

const MIB = 2 ** 20;
const entry = new URL('../dist/index.js', import.meta.url);

async function inNewProcess(source) {
  const script = `const start = performance.now(); const { createSandbox } = await import(${JSON.stringify(entry)}); ${source}`;
  return JSON.parse((await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script])).stdout);
}

function firstRun(trust) {
  return inNewProcess(`const sandbox = createSandbox({ trust: '${trust}' });
    if ((await sandbox.run('return 1 + 1')).value !== 2) throw new Error('wrong answer');
    console.log(performance.now() - start);
    await sandbox.close();`);
}

export async function measurePrograms(hasEngine) {
  await using sandbox = createSandbox();
  await sandbox.warm();
  const fresh = (code, answer, options) => () =>
    time(async () => valueOf(await sandbox.run(unseen(code))), answer, options);
  const programs = {
    '`return 1 + 1`': fresh('return 1 + 1', 2),
    TypeScript: fresh('enum E { A = 2 }\nconst n: number = E.A; return n', 2),
    '`URL` and `console`': fresh(
      'const url = new URL("https://a.test/?q=1"); console.log({ q: url.search }); url.host',
      'a.test',
    ),
  };
  const slower = {
    'A burst of 100 runs at once': fresh('return 1 + 1', 2, { runs: 100, concurrency: 100 }),
    'Import and first run in a new process': () => firstRun('semi-trusted'),
    ...(hasEngine && { 'The same in a container, image built': () => firstRun('untrusted') }),
  };
  return { ...(await interleave(programs, 60)), ...(await interleave(slower, 10, () => sleep(200))) };
}

function workerRow(title) {
  const mib = workerMib('VmRSS');
  assert.ok(mib > 0, 'No worker was found.');
  return { title, mib, target: 70 };
}

/** In MiB. Linux only. */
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
  return [
    ...rows,
    { title: 'An idle container, by `docker stats`', mib: Number(/^([\d.]+)MiB/.exec(usage)[1]), target: 30 },
  ];
}

/** The usual `n`, and source that defines a `work()` which gives `n`. */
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

/** In a process of its own, so that its peak memory is this work's alone. */
function grow(n, source) {
  return inNewProcess(`const sandbox = createSandbox(), n = ${n};
    await sandbox.warm();
    const before = process.resourceUsage().maxRSS;
    ${source};
    const samples = [];
    for (let round = 0; round < 3; round++) {
      const since = performance.now();
      if ((await work()) !== n) throw new Error('wrong answer');
      samples.push(performance.now() - since);
    }
    const mib = ((process.resourceUsage().maxRSS - before) * 1024) / ${MIB};
    const { peakWorkerMib } = await import(${JSON.stringify(import.meta.resolve('./worker-memory.mjs'))});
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
