// A container serves one run, so that run would otherwise pay for compiling each function on its path.

import { DEFAULT_LIMITS } from '@hardwall/protocol/limits';
import type { RunMessage } from '@hardwall/protocol/messages';
import { unpackValue } from '@hardwall/protocol/payload';
import { GuestIsolate } from './isolate.js';
import { IsolateRun, type Conclusion, type Send } from './run.js';
import { moveIn } from './tenancy.js';

const { memoryMb, payloadBytes, logBytes, timeoutMs } = DEFAULT_LIMITS;

const request: RunMessage = {
  type: 'run',
  run: 0,
  code: `const [rows] = await space.echo(input.map((id) => ({ id, name: \`row \${id}\` })));
    function sum(all) { let total = 0; for (const { id } of all) if (id > 0) total += id * 2; return total; }
    try { sum(rows) + 1 } catch (error) { error.message }`,
  modules: {},
  globals: ['input'],
  tools: [{ keys: ['space'], members: [{ keys: ['echo'], name: 'space.echo' }] }],
  fetch: false,
  freezeIntrinsics: false,
  lifetime: 'run',
  last: true,
  limits: { memoryMb, payloadBytes, logBytes, cpuMs: timeoutMs },
};

/** Runs a program of our own, in an isolate that is then thrown away. It also proves that this runner works. */
export async function rehearse(): Promise<void> {
  const isolate = new GuestIsolate(memoryMb);
  const { outcome } = await new Promise<Conclusion>((resolve) => {
    const echo: Send = (message, payload = []) => {
      if (message.type === 'call') run.reply(message.call, true, unpackValue(Buffer.concat(payload)));
    };
    const run = new IsolateRun(moveIn(isolate, request), echo, resolve);
    run.start([{ text: '[1,2]' }]);
  });
  if ('failure' in outcome) throw new Error(`The runner failed its own trial: ${outcome.failure.error.message}`);
  isolate.shareCompiledCore();
  isolate.dispose();
}
