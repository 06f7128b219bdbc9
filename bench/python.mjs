// Python cells beside ipykernel. Both use one image, and ipykernel and its client share an ordinary container.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { dataScienceImage } from '../scripts/presets/test-image.mjs';
import { createSandbox } from './built-package.mjs';
import { interleave, sleep, time, valueOf } from './measure.mjs';
import { comparisonTable, figure } from './report.mjs';

const RESIDENT_MIB = "int(open('/proc/self/statm').read().split()[1]) * __import__('mmap').PAGESIZE / 2**20";

/** @param {string} image */
function startJupyter(image) {
  const source = readFileSync(new URL('jupyter.py', import.meta.url), 'utf8');
  const args = ['run', '--rm', '-i', '--network=none', image, 'python3', '-c', source];
  const child = spawn('docker', args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    /** @param {'cell' | 'start'} kind */
    sample: (kind) => async () => {
      child.stdin.write(`${kind}\n`);
      return Number((await lines.next()).value ?? assert.fail('the client of ipykernel has ended'));
    },
    stop: () => Promise.all([once(child, 'exit'), child.stdin.end()]),
  };
}

/** @param {import('hardwall').PythonContext} python */
async function measureGrowth(python) {
  const readings = [];
  for (let cells = 1; cells <= 11_000; cells++) {
    assert.equal(valueOf(await python.run(`def f(): return ${cells}\nprint(f())\nf()`)), cells);
    if (cells !== 1000 && cells !== 11_000) continue;
    const { usage, ...cell } = await python.run(RESIDENT_MIB);
    const sizes = [Number(valueOf({ usage, ...cell })), Number(usage.memoryBytes) / 2 ** 20];
    readings.push(sizes.map(figure));
  }
  const [before = [], after = []] = readings;
  return `Over 10,000 cells, the interpreter went from ${before[0]} to ${after[0]} MiB, and usage.memoryBytes from ${before[1]} to ${after[1]} MiB.`;
}

export async function measurePython() {
  const image = await dataScienceImage();
  const jupyter = startJupyter(image);
  const sandbox = createSandbox({ images: { python: image }, pool: { containers: 1 } });
  async function firstCell() {
    const start = performance.now();
    const python = await sandbox.context({ language: 'python' });
    assert.equal(valueOf(await python.run('1 + 1')), 2);
    const elapsed = performance.now() - start;
    await python.close();
    return elapsed;
  }
  const refill = () => sandbox.warm({ language: 'python' }).then(() => sleep(300));

  try {
    const starts = await interleave({ hardwall: firstCell, ipykernel: jupyter.sample('start') }, 15, refill);
    const python = await sandbox.context({ language: 'python' });
    await refill();
    const cell = () => time(async () => valueOf(await python.run('1 + 1')), 2);
    const cells = await interleave({ hardwall: cell, ipykernel: jupyter.sample('cell') }, 200);
    const table = comparisonTable([
      { title: '`1 + 1`, 30 ms apart', times: cells, target: ['ipykernel', 0.5] },
      {
        title: "The first cell from a warm pool, against the kernel's start",
        times: starts,
        target: ['ipykernel', 0.1],
      },
    ]);
    return `${table}\n\n${await measureGrowth(python)}`;
  } finally {
    await Promise.all([sandbox.close(), jupyter.stop()]);
  }
}
