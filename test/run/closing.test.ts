import { expect, test } from 'vitest';
import { startDaemon } from '../support/daemon.js';
import { gate } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';

test.for(['local', 'remote'])('closing a %s sandbox interrupts a pending check', async (where) => {
  await using daemon = await startDaemon();
  const sandbox = where === 'local' ? leakChecked() : await daemon.client();
  const check = gate();
  const running = sandbox.run('console.log("a"); await ping()', { tools: { ping() {} }, check: check.run });
  const rejection = running.catch((error) => error);
  const [, { signal }] = await check.called;
  await sandbox.close();
  expect(signal.reason).toMatchObject({ code: 'SANDBOX_CLOSED' });
  expect(await rejection).toMatchObject({
    code: 'SANDBOX_CLOSED',
    retryable: false,
    logs: [{ text: 'a' }],
    calls: [{ name: 'ping', outcome: 'ok' }],
  });
});
