// What it costs to begin: a first run in a new process, a tool call from the shell, and a command beside bubblewrap.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { which } from '../scripts/command.mjs';
import { createSandbox, entry } from './built-package.mjs';
import { docker } from './containers.mjs';
import { interleave, sleep, time } from './measure.mjs';
import { programTable } from './report.mjs';
import { shellImage } from './shell-image.mjs';

/** @import { ComparisonRow } from './report.mjs' */

const CALLS = 200;
const SUSTAINED = { runs: 40, concurrency: 4 };
const run = promisify(execFile);
const cwd = fileURLToPath(new URL('..', import.meta.url));

/**
 * Gives the time that a new process takes over `source`, which leaves out its own start.
 * @param {string} source
 */
async function insideNewProcess(source) {
  const script = `const start = performance.now(); ${source}; console.log(performance.now() - start); process.exit(value === 2 ? 0 : 1)`;
  return Number((await run(process.execPath, ['--input-type=module', '-e', script], { cwd })).stdout);
}

/** @returns {Promise<ComparisonRow[]>} */
export async function measureFirstRun() {
  const bare =
    "process.stdout.write(`${new (require('isolated-vm').Isolate)().createContextSync().evalSync('1 + 1')}`)";
  const contenders = {
    hardwall: () =>
      insideNewProcess(`const { createSandbox } = await import(${JSON.stringify(entry)});
        const { value } = await createSandbox().run('return 1 + 1')`),
    floor: () =>
      insideNewProcess(`const child = process.getBuiltinModule('node:child_process')
          .spawn(process.execPath, ['--no-node-snapshot', '-e', ${JSON.stringify(bare)}]);
        const value = Number(await new Promise((resolve) => child.stdout.once('data', resolve)))`),
    node: () => time(async () => (await run(process.execPath, ['-e', '0'])).stdout, ''),
  };
  const times = await interleave(contenders, 20, () => sleep(300));
  return [{ title: 'Import and first run in a new process', times, target: ['node', 2.5] }];
}

export async function measureShellCalls() {
  const image = shellImage();
  await using sandbox = createSandbox();
  await using workspace = await sandbox.workspace({ image });
  const args = ['-c', `n=0; while [ $n -lt ${CALLS} ]; do n=$(hardwall-tool next $n); done; echo $n`];
  /** @type {import('hardwall').Tools} */
  const tools = { next: (n) => n + 1 };
  const calls = async () => (await workspace.exec({ command: 'sh', args, tools })).stdout;
  const title = 'A tool call from the shell';
  const times = await interleave({ [title]: async () => (await time(calls, `${CALLS}\n`)) / CALLS }, 10);
  return programTable(times, { [title]: { ms: 5, text: '5' } });
}

/** @returns {Promise<ComparisonRow[]>} */
export async function measureCommands() {
  const image = shellImage();
  const bwrap = which('bwrap');
  await using sandbox = createSandbox({ pool: { containers: SUSTAINED.concurrency } });
  const full = async () => {
    while ((await sandbox.stats()).containers.idle < SUSTAINED.concurrency) await sleep(10);
  };
  /** @type {(call: () => Promise<string>, then?: () => Promise<void>) => () => Promise<number>} */
  const each = (call, then) => async () => {
    const start = performance.now();
    await time(call, 'done\n', SUSTAINED);
    await then?.();
    return (performance.now() - start) / SUSTAINED.runs;
  };
  const args = ['-c', 'echo done'];
  const isolated = [
    '--unshare-all',
    '--ro-bind',
    '/',
    '/',
    '--tmpfs',
    '/tmp',
    '--proc',
    '/proc',
    '--dev',
    '/dev',
    'sh',
  ];
  assert(bwrap, 'Install bubblewrap, which this part compares with.');
  await sandbox.warm({ image });
  const contenders = {
    hardwall: each(async () => (await sandbox.exec({ image, command: 'sh', args })).stdout, full),
    docker: each(async () => `${await docker('run', '--rm', image, 'sh', ...args)}\n`),
    bubblewrap: each(async () => (await run(bwrap, [...isolated, ...args])).stdout),
  };
  const times = await interleave(contenders, 5, full);
  return [{ title: 'Single-use commands, sustained: each, four at a time', times, target: ['docker', 1 / 1.2] }];
}
