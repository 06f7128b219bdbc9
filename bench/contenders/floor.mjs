// The `floor` contender measures the cost of a process boundary alone, which no tuning of Hardwall can remove. The only
// tools that it supports are `next` and `rows`.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('floor-runner.mjs', import.meta.url));

/** @import { Contender, BenchTools } from '../workloads.mjs' */

/**
 * @typedef {object} Runner
 * @property {(...args: unknown[]) => void} send
 * @property {BenchTools} [tools] The tools of the run in progress.
 * @property {(value: unknown) => void} [resolve] Settles the run in progress.
 */

function start() {
  const child = spawn(process.execPath, ['--no-node-snapshot', script, ...process.argv.slice(3)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  /** @type {Runner} */
  const runner = { send: (...args) => child.stdin.write(`${JSON.stringify(args)}\n`) };
  createInterface({ input: child.stdout }).on('line', async (line) => {
    const message = JSON.parse(line);
    const name = 'next' in message ? 'next' : 'rows';
    if (name in message) return runner.send('', await runner.tools?.[name]?.(message[name]));
    idle.push(runner);
    runner.resolve?.(message.value);
  });
  return runner;
}

const idle = Array.from({ length: 4 }, start);

/** @type {Contender} */
export default (code, tools) =>
  new Promise((resolve) => {
    const runner = idle.pop();
    if (!runner) throw new Error('The floor contender has no idle runner.');
    Object.assign(runner, { resolve, tools }).send(code.replaceAll('$', ''));
  });
