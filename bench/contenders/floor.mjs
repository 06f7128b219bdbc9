// What the machine charges for a process boundary at all, which no tuning of ours can remove. Its one tool is `next`.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('floor-runner.mjs', import.meta.url));

function start() {
  const child = spawn(process.execPath, ['--no-node-snapshot', script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const runner = { send: (...args) => child.stdin.write(`${JSON.stringify(args)}\n`) };
  createInterface({ input: child.stdout }).on('line', async (line) => {
    const message = JSON.parse(line);
    if ('call' in message) return runner.send('', await runner.tools.next(message.call));
    idle.push(runner);
    runner.resolve(message.value);
  });
  return runner;
}

const idle = Array.from({ length: 4 }, start);

export default (code, tools) =>
  new Promise((resolve) => Object.assign(idle.pop(), { resolve, tools }).send(code.replaceAll('$', '')));
