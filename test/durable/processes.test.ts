// Real processes that are killed and stopped. A hold takes 20 seconds to lapse, so `npm run test:slow` runs this.

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSandbox, tool } from 'hardwall';
import { expect, test } from 'vitest';
import { runScript } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { STORE_KINDS, useStores } from '../support/stores.js';

const newStore = useStores();
const CODE = `await effect('email'); await effect('refund'); await effect('receipt'); 'finished'`;

test.for(STORE_KINDS)(
  'a dead or sleeping holder is taken over, and no effect repeats: %s',
  { timeout: 180_000 },
  async (kind, context) => {
    const { option, source } = await newStore(kind, context);
    await using sandbox = createSandbox({ store: option });
    const folder = scratchFolder();

    /** Starts a process that gets this signal just after the refund, and resumes its run as soon as that is allowed. */
    async function takeOver(signal) {
      const file = join(folder, signal);
      const owner = runScript(
        `import { appendFileSync } from 'node:fs';
      import { createSandbox } from 'hardwall';
      const effect = (name) => {
        appendFileSync(${JSON.stringify(file)}, name + ' ');
        if (name === 'refund') process.stdout.write('refunded '), process.kill(process.pid, '${signal}');
      };
      const sandbox = createSandbox({ store: ${source} });
      const options = { tools: { effect }, durable: true, runId: '${signal}', limits: { timeoutMs: 170_000 } };
      await sandbox.run(${JSON.stringify(CODE)}, options).catch(({ code }) => console.log(code));
      await sandbox.close();`,
        { timeout: 170_000, killSignal: 'SIGKILL' },
      );
      const ended = owner.catch((error) => error);
      await once(owner.child.stdout, 'data');

      const tools = { effect: tool({ run: (name) => writeFileSync(file, `${name} `, { flag: 'a' }) }) };
      const resume = (answers) => sandbox.resume(signal, { tools, answers });
      await expect(resume()).rejects.toMatchObject({ code: 'RUN_BUSY', retryable: true });
      await sleep(21_000);
      const { pending } = await resume();
      expect(pending).toMatchObject([{ args: ['refund'], needs: 'review' }]);
      owner.child.kill('SIGCONT');
      const { stdout } = await ended;
      expect(await resume({ [pending[0].id]: { value: undefined } })).toMatchObject({ value: 'finished' });
      expect(readFileSync(file, 'utf8')).toBe('email refund receipt ');
      return stdout;
    }

    expect(await Promise.all(['SIGKILL', 'SIGSTOP'].map(takeOver))).toEqual(['refunded ', 'refunded RUN_BUSY\n']);
  },
);

test.for(STORE_KINDS)('of several processes that resume at once, one does the effect: %s', async (kind, context) => {
  const { option, source } = await newStore(kind, context);
  await using sandbox = createSandbox({ store: option });
  const tools = { send: tool({ needsApproval: true, run: () => {} }) };
  const { runId, pending } = await sandbox.run(`await send()`, { tools, durable: true });
  const script = `import { createSandbox, tool } from 'hardwall';
    const sandbox = createSandbox({ store: ${source} });
    const tools = { send: tool({ needsApproval: true, run: () => console.log('sent') }) };
    const resume = () => sandbox.resume('${runId}', { tools, answers: { '${pending[0].id}': true } })
      .catch((error) => error.code === 'RUN_BUSY' ? new Promise((done) => setTimeout(done, 20)).then(resume) : Promise.reject(error));
    console.log((await resume()).status);
    await sandbox.close();`;
  const outputs = await Promise.all([1, 2, 3, 4].map(() => runScript(script)));
  expect(outputs.map(({ stdout }) => stdout).sort()).toEqual(['ok\n', 'ok\n', 'ok\n', 'sent\nok\n']);
});
