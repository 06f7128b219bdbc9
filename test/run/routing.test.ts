import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { containerTest } from '../support/engine.js';
import { runnersOf } from '../support/processes.js';
import { gate, logsOf, tools } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';

const noEngine = { host: `unix://${join(tmpdir(), `hardwall-absent-${process.pid}.sock`)}` };
const route = async ({ code }) => (code.includes('risky') ? 'container' : 'isolate');

containerTest('the first rule that holds sends a run to a container, and is named', async () => {
  const hook = vi.fn(route);
  await using sandbox = leakChecked({ route: hook, localMemoryMb: 200 });
  const large = { memoryMb: 201 };
  const results = await Promise.all([
    sandbox.run('1', { trust: 'untrusted', limits: large }),
    sandbox.run('"risky"', { limits: large }),
    sandbox.run('"risky"', { tools, input: 5 }),
    sandbox.run('1', { limits: { memoryMb: 200 } }),
  ]);
  expect(results.map(({ status, tier, escalation }) => [status, tier, escalation])).toEqual([
    ['ok', 'container', 'trust'],
    ['ok', 'container', 'limits'],
    ['ok', 'container', 'route'],
    ['ok', 'isolate', undefined],
  ]);
  expect(hook).toHaveBeenCalledTimes(2);
  expect(hook.mock.calls[0][0]).toMatchObject({ input: 5, tools: expect.arrayContaining(['shop.delete']) });
});

test.for([[{ trust: 'untrusted' }], [{ limits: { memoryMb: 513 } }], [{}]])(
  'with no engine a run that needs a container never gets the isolate: %j',
  async ([options]) => {
    await using sandbox = leakChecked({ docker: noEngine, route });
    await expect(sandbox.run('"risky"', options)).rejects.toMatchObject({ code: 'DOCKER_UNAVAILABLE' });
    expect((await sandbox.stats()).isolates).toMatchObject({ idle: 0, starting: 0 });
  },
);

test.for([() => null.x, () => 'docker'])('a hook that fails or is unclear stops the run: %s', async (hook) => {
  await using sandbox = leakChecked({ route: hook });
  await expect(sandbox.run('1')).rejects.toMatchObject({ code: 'INVALID_OPTIONS' });
});

test('a run that needs a container is refused by a context that is not in one', async () => {
  await using sandbox = leakChecked({ route });
  await using context = await sandbox.context();
  await expect(context.run('"risky"')).rejects.toThrow(/needs a container/);
  await expect(context.run('1', { trust: 'untrusted' })).rejects.toThrow(/needs a container/);
  await expect(context.run('1', { limits: { memoryMb: 64 } })).rejects.toThrow(/fixed/);
  expect((await context.run('1')).value).toBe(1);
});

describe.runIf(process.platform === 'linux')('a worker that dies', () => {
  const program = 'console.log("begun"); await new Promise((done) => setTimeout(done, 1000)); return 1';
  const crash = () => runnersOf().forEach((pid) => process.kill(pid, 'SIGKILL'));
  const pool = { isolates: 1 };

  containerTest('before any call has its run repeated once, in a container', async () => {
    await using sandbox = leakChecked({ pool });
    const result = await sandbox.run(program, { onLog: vi.fn().mockImplementationOnce(crash) });
    expect(result).toMatchObject({ value: 1, tier: 'container', escalation: 'crash' });
    expect(logsOf(result)).toEqual(['begun']);
  });

  containerTest('does not win its run a new deadline', async () => {
    await using sandbox = leakChecked({ pool });
    const onLog = vi.fn().mockImplementationOnce(() => setTimeout(crash, 600));
    const result = await sandbox.run(program, { onLog, limits: { timeoutMs: 1500 } });
    expect(result).toMatchObject({ status: 'timeout', escalation: 'crash' });
  });

  test('with no engine gives an error that may be retried', async () => {
    await using sandbox = leakChecked({ pool, docker: noEngine });
    const error = await sandbox.run(program, { onLog: crash }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'WORKER_CRASHED', retryable: true, logs: [{ text: 'begun' }], calls: [] });
  });

  test('after a call has left gives an error that may not, and the tool runs once', async () => {
    await using sandbox = leakChecked({ pool });
    const wait = gate();
    const pay = vi.fn(wait.run);
    const running = sandbox.run('await pay()', { tools: { pay } }).catch((thrown) => thrown);
    await wait.called;
    crash();
    expect(await running).toMatchObject({ code: 'WORKER_CRASHED', retryable: false, calls: [{ outcome: 'unknown' }] });
    expect(pay).toHaveBeenCalledOnce();
  });

  test('while idle costs no run anything', async () => {
    await using sandbox = leakChecked({ pool, docker: noEngine });
    await sandbox.warm();
    crash();
    expect(await sandbox.run('1')).toMatchObject({ value: 1, tier: 'isolate' });
  });
});
