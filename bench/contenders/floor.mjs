// What the machine charges for a process boundary at all, which no tuning of ours can remove. Its one tool is `next`.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('floor-runner.mjs', import.meta.url));
const child = spawn(process.execPath, ['--no-node-snapshot', script], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (...args) => child.stdin.write(`${JSON.stringify(args)}\n`);
let current;

createInterface({ input: child.stdout }).on('line', async (line) => {
  const message = JSON.parse(line);
  if ('value' in message) current.resolve(message.value);
  else send('', await current.tools.next(message.call));
});

export default (code, tools) =>
  new Promise((resolve) => {
    current = { resolve, tools };
    send(code.replaceAll('$', ''));
  });
