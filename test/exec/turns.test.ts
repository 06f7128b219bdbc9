import { expect } from 'vitest';
import { firstOutput, useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();
const sh = (script: string, options = {}) => ({ command: 'sh', args: ['-c', script], ...options });
const times = <T>(count: number, start: (at: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, at) => start(at)));
const outputs = (results) => results.map(({ status, stdout }) => (status === 'ok' ? stdout.trim() : status));
const numbers = (count: number) => Array.from({ length: count }, (_, at) => String(at));

test('more commands than there are pids all run, and commands that need each other run at once', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { pids: 256 } });
  const echoes = await times(300, (at) => workspace.exec({ command: 'echo', args: [String(at)] }));
  expect(outputs(echoes)).toEqual(numbers(300));

  // None of these ends until all have started.
  const meet = (at) => sh(`touch ${at}; until set -- *; [ $# = 36 ]; do sleep 0.2; done; echo ${at}`);
  expect(outputs(await times(36, (at) => workspace.exec(meet(at))))).toEqual(numbers(36));
});

test('in a small limit, pipelines share what spawned commands leave, and a server gets its client', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { pids: 16 } });
  await times(8, () => workspace.spawn({ command: 'sleep', args: ['600'] }));
  const pipelines = await times(30, (at) => workspace.exec(sh(`echo ${at} | cat | cat | cat`)));
  expect(outputs(pipelines)).toEqual(numbers(30));

  await workspace.exec({ command: 'mkfifo', args: ['pipe'] });
  const pair = [workspace.exec({ command: 'cat', args: ['pipe'] }), workspace.exec(sh('echo hello > pipe'))];
  expect(outputs(await Promise.all(pair))).toEqual(['hello', '']);
});

test('a small command that others wait for is not held back by a large spawned one', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { pids: 32 } });
  await workspace.exec({ command: 'mkfifo', args: ['pipe'] });
  const reader = workspace.exec({ command: 'cat', args: ['pipe'] });
  const large = await workspace.spawn(sh('for i in $(seq 22); do sleep 600 & done; echo up; wait'));
  await large.stdout.getReader().read();
  expect(outputs(await Promise.all([reader, workspace.exec(sh('echo hello > pipe'))]))).toEqual(['hello', '']);
});

test('a tool may run a command while others wait', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { pids: 12 } });
  const tools = { echo: async (at) => (await workspace.exec({ command: 'echo', args: [String(at)] })).stdout };
  const call = (at) => ({ language: 'python', code: `from hardwall import tools\nprint(tools.echo(${at}))`, tools });
  expect(outputs(await times(14, (at) => workspace.exec(call(at))))).toEqual(numbers(14));
});

test('a waiting command has no files and no clock yet, and can be cancelled', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { pids: 2 } });
  const [stop, cancel] = [new AbortController(), new AbortController()];
  const { printed, onOutput } = firstOutput();
  const blocker = workspace.exec(sh('echo up; exec sleep 600', { onOutput, signal: stop.signal }));
  await printed;
  const patient = workspace.exec({ command: 'cat', args: ['a'], files: { a: 'A' }, limits: { timeoutMs: 1000 } });
  const cancelled = workspace.exec({ command: 'true', files: { b: 'B' }, signal: cancel.signal });
  await new Promise((resolve) => setTimeout(resolve, 1200));
  expect(await workspace.list('.')).toEqual([]);
  cancel.abort();
  expect(await cancelled).toMatchObject({ status: 'cancelled', exitCode: null });
  stop.abort();
  await blocker;
  expect(await patient).toMatchObject({ status: 'ok', stdout: 'A' });
  expect((await patient).usage.queueMs).toBeGreaterThan(1000);

  const closed = times(5, () => workspace.exec({ command: 'sleep', args: ['600'] }));
  await workspace.list('.');
  await workspace.close();
  expect(outputs(await closed)).toEqual(Array(5).fill('cancelled'));
});
