// The probe in packages/verify tries the rest of the wall, and loops over the profile.

import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect } from 'vitest';
import { deriveProfile } from '../../scripts/seccomp/derive-program.mjs';
import { useCommands } from '../support/commands.js';
import { hasEngine, containerTest as test } from '../support/engine.js';

const box = useCommands();
const profile = JSON.parse(readFileSync('seccomp/program-v1.json', 'utf8'));

let workspace;
beforeAll(async () => {
  if (hasEngine) workspace = await box.sandbox.workspace();
});
afterAll(() => workspace?.close());
const sh = async (code) => (await workspace.exec({ language: 'shell', code })).stdout;
const python = (code) => workspace.exec({ language: 'python', code });

test('the shipped profile is the one that the traces and the policy give', () => {
  expect(profile).toEqual(deriveProfile());
});

test.for(['program-v1', 'isolate-v1'])('%s does not kill for the calls that runc tries under it', (name) => {
  const { syscalls } = JSON.parse(readFileSync(`seccomp/${name}.json`, 'utf8'));
  const fatal = syscalls.filter(({ action }) => action.includes('KILL')).flatMap(({ names }) => names);
  expect(fatal.filter((call) => ['fsopen', 'open_tree', 'mount'].includes(call))).toEqual(['mount']);
});

test('a command has no descriptor or variable of the runner', async () => {
  // The fourth is the listing's own.
  expect((await workspace.exec({ command: 'ls', args: ['/proc/self/fd'] })).stdout).toBe('0\n1\n2\n3\n');
  const names = (await workspace.exec({ command: 'env' })).stdout.match(/^\w+/gm).sort().join(' ');
  expect(names).toBe(
    'GOMAXPROCS HOME LANG LSAN_OPTIONS OMP_NUM_THREADS OPENBLAS_NUM_THREADS PATH PYTHONUNBUFFERED PYTHON_CPU_COUNT USER',
  );
});

test('a command cannot signal, limit, read or speak for the runner', async () => {
  const result = await python(`
import os, resource, signal
for number in range(1, 65): os.kill(1, number)
attempts = {
    "prlimit": lambda: resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0)),
    "renice": lambda: os.setpriority(os.PRIO_PROCESS, 1, 19),
    "renice all": lambda: os.setpriority(os.PRIO_USER, 0, 19),
    "affinity": lambda: os.sched_setaffinity(1, {0}),
    "scheduler": lambda: os.sched_setscheduler(1, os.SCHED_IDLE, os.sched_param(0)),
    "descriptors": lambda: os.listdir("/proc/1/fd"),
    **{name: lambda name=name: open("/proc/1/" + name, "rb") for name in ["environ", "mem", "fd/0"]},
    **{name: lambda name=name: open("/proc/1/" + name, "wb") for name in ["fd/1", "oom_score_adj"]},
}
for name, attempt in attempts.items():
    try: attempt(); print(name)
    except OSError: pass`);
  expect(result).toMatchObject({ status: 'ok', stdout: '', stderr: '' });
  expect(await sh('echo alive')).toBe('alive\n');
});

test('loopback works by name', async () => {
  const result = await python(`
import socket
own = socket.create_server(("localhost", 0))
socket.create_connection(("localhost", own.getsockname()[1]))
socket.create_connection((socket.gethostname(), own.getsockname()[1]))`);
  expect(result.status).toBe('ok');
});

test("a caller's own profile replaces ours, and needs only the runner's calls", async () => {
  const [runner] = profile.syscalls;
  const names = [...runner.names, 'clone', 'prlimit64', 'socket'];
  const seccomp = {
    defaultAction: 'SCMP_ACT_ERRNO',
    syscalls: [
      { names, action: 'SCMP_ACT_ALLOW' },
      { names: ['clone3'], action: 'SCMP_ACT_ERRNO', errnoRet: 38 },
      { names: ['sync'], action: 'SCMP_ACT_KILL_PROCESS' },
    ],
  };
  const copied = await box.sandbox.exec({
    command: 'head',
    args: ['a/b'],
    files: { 'a/b': 'hi' },
    outputs: ['a/*'],
    seccomp,
  });
  expect(copied).toMatchObject({ status: 'ok', stdout: 'hi', files: { 'a/b': expect.any(Uint8Array) } });
  expect((await box.sandbox.exec({ command: 'sync', seccomp: JSON.stringify(seccomp) })).status).toBe(
    'policy-violation',
  );
});

test('one command of a workspace can kill another', async () => {
  const other = await workspace.spawn({ language: 'shell', code: 'echo $$; exec sleep 60' });
  const { value } = await other.stdout.getReader().read();
  await sh(`kill -KILL ${Buffer.from(value)}`);
  expect(await other.result).toMatchObject({ signal: 'SIGKILL' });
});

test('a command can open a terminal of its own, and sees no other', async () => {
  const other = await box.sandbox.workspace();
  const command = await other.spawn({ language: 'shell', code: 'tty; exec sleep 60', tty: true });
  await command.stdout.getReader().read();
  const result = await python('import os; print(os.listdir("/dev/pts"), os.ttyname(os.openpty()[1]))');
  await other.close();
  expect(result.stdout).toBe("['ptmx'] /dev/pts/0\n");
});
