import { expect } from 'vitest';
import { useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();
const SPIN = 'while :; do :; done';

test('wall time ends a command that only sleeps, and its outputs still come out', async () => {
  const result = await box.sh('trap "" TERM; echo part > out; sleep 60', {
    outputs: ['out'],
    limits: { timeoutMs: 1000 },
  });
  expect(result).toMatchObject({ status: 'timeout', signal: 'SIGKILL', exitCode: null, error: { limit: 'timeoutMs' } });
  expect(result.usage.wallMs).toBeGreaterThanOrEqual(990);
  expect(Object.keys(result.files)).toEqual(['out']);
});

test('CPU time counts the whole tree, even brief children that nobody waits for', async () => {
  const code = `
import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(200):
    if os.fork() == 0:
        while time.process_time() < 0.02: pass
        os._exit(0)
    time.sleep(0.05)`;
  const result = await box.python(code, { limits: { cpuMs: 400 } });
  expect(result).toMatchObject({ status: 'timeout', error: { limit: 'cpuMs' } });
  expect(result.usage.cpuMs).toBeGreaterThan(400);
});

test('CPU share holds the whole tree to its part of a core', async () => {
  const result = await box.sh(`(${SPIN}) & ${SPIN}`, { limits: { cpus: 0.25, timeoutMs: 2000 } });
  expect(result.error.limit).toBe('timeoutMs');
  expect(result.usage.cpuMs).toBeGreaterThan(20);
  expect(result.usage.cpuMs / result.usage.wallMs).toBeLessThan(0.33);
});

test('usage has the peak of memory, and a program may use what it was given', async () => {
  const result = await box.python('x = b"x" * (100 << 20)', { limits: { memoryMb: 112 } });
  expect(result.status).toBe('ok');
  expect(result.usage.memoryBytes).toBeGreaterThan(100 << 20);
  expect(result.usage.memoryBytes).toBeLessThan(144 << 20);
});

test.for([
  ['one large process', 'exec python3 -c "b\'x\' * (300 << 20)"'],
  ['a child, under a shell that exits 0', 'python3 -c "b\'x\' * (300 << 20)"; exit 0'],
  [
    'many small processes',
    'for i in $(seq 40); do (x=$(head -c 3000000 /dev/zero | tr "\\0" x); sleep 20) & done; wait',
  ],
  ['a command that lowers its OOM score again', 'echo 0 > /proc/self/oom_score_adj; head -c 200M /dev/zero > big'],
])('running out of memory is out-of-memory: %s', async ([, code]) => {
  const result = await box.sh(`echo started; ${code}`, { limits: { memoryMb: 32, pids: 256 } });
  expect(result).toMatchObject({ status: 'out-of-memory', stdout: 'started\n', error: { limit: 'memoryMb' } });
});

test('an exit code or a signal of its own making is only an error', async () => {
  await using workspace = await box.sandbox.workspace();
  const sh = (code) => workspace.exec({ language: 'shell', code });
  expect(await sh('exit 137')).toMatchObject({ status: 'error', exitCode: 137, signal: null });
  expect(await sh('exit 159')).toMatchObject({ status: 'error', exitCode: 159 });
  expect(await sh('kill -9 $$')).toMatchObject({ status: 'error', exitCode: null, signal: 'SIGKILL' });
});

test('pids is the number of processes that a command may have', async () => {
  const forks = (count) => `
import os, time
try:
    for _ in range(${count}):
        if os.fork() == 0: time.sleep(20); os._exit(0)
except OSError: pass`;
  expect((await box.python(forks(7), { limits: { pids: 8 } })).status).toBe('ok');
  expect(await box.python(forks(8), { limits: { pids: 8 } })).toMatchObject({
    status: 'too-many-processes',
    exitCode: 0,
    error: { limit: 'pids' },
  });
});

test('a command that keeps forking is stopped well before its deadline', async () => {
  const result = await box.sh('for i in $(seq 100); do sleep 60 & done; wait', { limits: { pids: 8 } });
  expect(result.status).toBe('too-many-processes');
  expect(result.usage.wallMs).toBeLessThan(10_000);
});

test('orphans are reaped, and so do not use up pids', async () => {
  const result = await box.sh('for i in $(seq 60); do (true &); sleep 0.01; done', { limits: { pids: 32 } });
  expect(result).toMatchObject({ status: 'ok', stderr: '' });
});

test('disk, file size, descriptors, stack and core dumps are bounded', async () => {
  await using workspace = await box.sandbox.workspace({ limits: { diskMb: 4 } });
  const sh = (code) => workspace.exec({ language: 'shell', code });
  expect((await sh('for x in n s c f; do ulimit -H$x; done')).stdout).toBe('4096\n262144\n0\n4096\n');
  expect(await sh('exec truncate -s 5M sparse')).toMatchObject({
    status: 'error',
    signal: 'SIGXFSZ',
    error: { limit: 'diskMb' },
  });
  for (const folder of ['/dev/shm', '/tmp', '.']) {
    const result = await sh(`cd ${folder}; head -c 3M /dev/zero > a && head -c 3M /dev/zero > b`);
    expect(result.stderr).toContain('No space left');
    expect(result.error.limit).toBe('diskMb');
    await workspace.exec({ command: 'rm', args: [`${folder}/a`, `${folder}/b`] });
  }
});

test("one command's OOM picks no victim in another container", async () => {
  await using workspace = await box.sandbox.workspace();
  const neighbour = await workspace.spawn({
    language: 'python',
    code: 'x = b"x" * (200 << 20); print("full"); input()',
  });
  await neighbour.stdout.getReader().read();
  expect((await box.python('b"x" * (300 << 20)', { limits: { memoryMb: 32 } })).status).toBe('out-of-memory');
  await neighbour.stdin.getWriter().write(Buffer.from('\n'));
  expect((await neighbour.result).status).toBe('ok');
});
