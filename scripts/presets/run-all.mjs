// Builds an image with every language, and runs each preset's sample, its cases and the chart example in it.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createSandbox } from 'hardwall';
import { asError } from '../error.mjs';
import { cases, runCase } from './cases.mjs';
import { samples, STDIN, STDOUT } from './samples.mjs';
import { buildImage } from './test-image.mjs';

console.error('Building the image. The first time takes a few minutes.');
const image = await buildImage(...samples.map(({ language }) => language), '--apt', 'python3-matplotlib', 'strace');
console.log(image);

const count = { passed: 0, failed: 0 };
/**
 * @param {string} name
 * @param {boolean} passed
 * @param {string} detail
 */
function report(name, passed, detail) {
  count[passed ? 'passed' : 'failed']++;
  console.log(`${passed ? 'ok  ' : 'FAIL'}  ${name.padEnd(10)}  ${detail}`);
}

const sandbox = createSandbox({ exec: { image }, docker: { pull: false } });
for (const { language, code } of samples) {
  const started = performance.now();
  const result = await sandbox.exec({ language, code, stdin: STDIN });
  const passed = result.status === 'ok' && result.stdout === STDOUT && result.stderr === '';
  const times = `ran for ${Math.round(result.usage.wallMs)} ms, ${Math.round(performance.now() - started)} ms in all`;
  report(language, passed, passed ? times : JSON.stringify(result, null, 2));
}
const workspace = await sandbox.workspace();
for (const chosen of cases) {
  const problem = await runCase(workspace, chosen).catch((error) => asError(error).message);
  report(String(chosen.request.language), !problem, `in a workspace, ${chosen.name}${problem ? `: ${problem}` : ''}`);
}
await sandbox.close();

const cwd = mkdtempSync(join(tmpdir(), 'hardwall-chart-'));
try {
  execFileSync(process.execPath, [resolve('examples/chart.mjs'), image], {
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const chart = readFileSync(join(cwd, 'chart.png'));
  report('chart', chart.toString('latin1', 1, 4) === 'PNG', `${chart.length} bytes`);
} catch (error) {
  report('chart', false, asError(error).message);
}
rmSync(cwd, { recursive: true });

console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
