import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { docker, firstOutput, PRINT_ID, useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();
const SLEEP = { command: 'sh', args: ['-c', 'echo up; sleep 600'] };
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

/** What the engine has of one process's, running or not. */
async function containersOf(pid = process.pid) {
  const ids = await docker('ps', '--all', '--quiet', '--no-trunc', '--filter', `label=hardwall.owner.pid=${pid}`);
  return ids.split('\n').filter(Boolean);
}

test('no container survives its command, however that ends, and none serves twice', async () => {
  await using sandbox = box.create();
  const limits = { memoryMb: 32, timeoutMs: 3000 };
  const endings = {
    ok: 'ls; test ! -e mark && touch mark',
    error: 'exit 1',
    timeout: 'sleep 600',
    'out-of-memory': 'python3 -c "b\'x\' * (300 << 20)"',
    'policy-violation': 'exec unshare --user true',
  };
  const results = await Promise.all(
    Object.values(endings).map((code) => sandbox.exec({ language: 'shell', code: `${PRINT_ID}; ${code}`, limits })),
  );
  expect(results.map(({ status }) => status)).toEqual(Object.keys(endings));
  const used = results.map(({ stdout }) => stdout.trim());
  expect(new Set(used.filter((id) => id.length === 64)).size).toBe(5);
  await eventually(async () => expect((await containersOf()).filter((id) => used.includes(id))).toEqual([]));
});

test('a cancelled command keeps its place until its container is gone, and a queued one never starts', async () => {
  await using sandbox = box.create({ pool: { containers: 1 } });
  const [running, queued] = [new AbortController(), new AbortController()];
  const { printed, onOutput } = firstOutput();
  const first = sandbox.exec({ ...SLEEP, onOutput, signal: running.signal });
  const second = sandbox.exec({ ...SLEEP, signal: queued.signal });
  await printed;
  queued.abort();
  expect(await second).toMatchObject({ status: 'cancelled', stdout: '', exitCode: null });

  const [held] = await containersOf();
  const third = sandbox.exec({ command: 'true' });
  running.abort();
  expect((await first).status).toBe('cancelled');
  expect((await sandbox.stats()).containers).toMatchObject({ stopping: 1, starting: 0, queued: 1 });
  expect((await third).status).toBe('ok');
  expect(await containersOf()).not.toContain(held);
});

test('warm() has a container waiting', async () => {
  await using sandbox = box.create({ pool: { containers: 1 } });
  await sandbox.warm({ language: 'shell', limits: { memoryMb: 64 } });
  const waiting = await containersOf();
  const result = await sandbox.exec({ language: 'shell', code: PRINT_ID, limits: { memoryMb: 64 } });
  expect([result.stdout.trim()]).toEqual(waiting);
});

test('closing ends commands, workspaces and half-finished starts', async () => {
  const sandbox = box.create();
  const workspace = await sandbox.workspace();
  const { printed, onOutput } = firstOutput();
  const calls = [workspace.exec(SLEEP), sandbox.exec({ ...SLEEP, onOutput })];
  await printed;
  calls.push(sandbox.exec({ ...SLEEP, limits: { pids: 9 } }), sandbox.workspace({ limits: { pids: 9 } }));
  const outcomes = Promise.allSettled(calls);
  await eventually(async () => expect((await sandbox.stats()).containers.starting).toBeGreaterThan(0));
  await sandbox.close();
  // The last may have opened in time.
  expect((await outcomes).slice(0, 3).map(({ reason }) => reason?.code)).toEqual(Array(3).fill('SANDBOX_CLOSED'));
  expect(await containersOf()).toEqual([]);
  await expect(workspace.list()).rejects.toMatchObject({ code: 'SANDBOX_CLOSED' });
});

test('a start that fails says why, and leaves nothing', async () => {
  await using sandbox = box.create();
  const request = { command: 'true', seccomp: { defaultAction: 'SCMP_ACT_NONSENSE' } };
  await expect(sandbox.exec(request)).rejects.toThrow(/SCMP_ACT_NONSENSE/);
  await expect(sandbox.exec({ command: 'true', limits: { cpus: 1000 } })).rejects.toThrow(/INVALID_OPTIONS.*cpus/);
  expect(await containersOf()).toEqual([]);
});

test('if the runner dies, its command still has a result, and only its own container ends', async () => {
  await using sandbox = box.create();
  const [doomed, other] = await Promise.all([sandbox.workspace(), sandbox.workspace()]);
  const command = await doomed.spawn({ language: 'shell', code: `${PRINT_ID}; sleep 600` });
  const id = Buffer.from((await command.stdout.getReader().read()).value).toString();
  await docker('kill', id.trim());
  expect(await command.result).toMatchObject({ status: 'error', stdout: id, error: { name: 'ContainerLostError' } });
  await expect(doomed.list()).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  expect((await other.exec({ command: 'true' })).status).toBe('ok');
});

function owner(body) {
  const script = `import { createSandbox } from 'hardwall';
    const sandbox = createSandbox({ exec: { image: ${JSON.stringify(box.image)} }, docker: { pull: false } }); ${body}`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('an idle workspace does not keep its owner alive, or outlive it', async () => {
  const child = owner(
    "await (await sandbox.workspace()).exec({ command: 'true' }); await sandbox.exec({ command: 'true' });",
  );
  expect(await once(child, 'exit')).toEqual([0, null]);
  await eventually(async () => expect(await containersOf(child.pid)).toEqual([]));
});

test('a running command does not outlive an owner that is killed', async () => {
  const child = owner(`await sandbox.exec({ ...${JSON.stringify(SLEEP)}, onOutput: () => console.log('up') });`);
  await once(child.stdout, 'data');
  expect(await containersOf(child.pid)).not.toEqual([]);
  child.kill('SIGKILL');
  await eventually(async () => expect(await containersOf(child.pid)).toEqual([]));
});

test('queueMs bounds the wait for a container', async () => {
  await using sandbox = box.create({ pool: { containers: 1 } });
  const { printed, onOutput } = firstOutput();
  const holder = new AbortController();
  const held = sandbox.exec({ language: 'shell', code: 'echo; sleep 60', onOutput, signal: holder.signal });
  await printed;
  const limits = { queueMs: 20 };
  const waits = [
    sandbox.exec({ command: 'true', limits }),
    sandbox.workspace({ limits }),
    sandbox.run('1', { language: 'python', limits }),
    sandbox.context({ language: 'python', limits }),
  ];
  await Promise.all(waits.map((wait) => expect(wait).rejects.toMatchObject({ code: 'QUEUE_TIMEOUT' })));
  holder.abort();
  await held;
});
