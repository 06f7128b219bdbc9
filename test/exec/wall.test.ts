import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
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

/** Builds `./call NAME [ARGUMENT]`, which makes one system call and prints its errno. */
async function buildCaller(names) {
  const cases = names.map((name) => `#ifdef SYS_${name}\nif (!strcmp(v[1], "${name}")) n = SYS_${name};\n#endif`);
  const source = `#include <errno.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/syscall.h>\n#include <unistd.h>
    int main(int c, char **v) { long n = -1;\n${cases.join('\n')}
      if (n < 0) return 9;
      printf("%d", syscall(n, c > 2 ? strtol(v[2], 0, 0) : -1L, 0L, 0L, 0L, 0L, 0L) < 0 ? errno : 0); }`;
  const built = await workspace.exec({ command: 'gcc', args: ['-o', 'call', 'call.c'], files: { 'call.c': source } });
  expect(built.stderr).toBe('');
  return (...args) => workspace.exec({ command: './call', args });
}
const NOT_ON_THIS_ARCHITECTURE = 9;
const namesWith = (action) =>
  profile.syscalls.filter((rule) => rule.action === action && !rule.args).flatMap((rule) => rule.names);

test('the shipped profile is the one that the traces and the policy give', () => {
  expect(profile).toEqual(deriveProfile());
});

test('each dangerous call kills the command, as a policy-violation', async () => {
  const names = namesWith('SCMP_ACT_KILL_PROCESS');
  expect(names).toEqual(
    expect.arrayContaining(['mount', 'ptrace', 'bpf', 'keyctl', 'init_module', 'unshare', 'setns']),
  );
  const call = await buildCaller([...names, 'clone']);
  const namespaces = ['0x20000', '0x2000000', '0x4000000', '0x8000000', '0x10000000', '0x20000000', '0x40000000'];
  for (const args of [...names.map((name) => [name]), ...namespaces.map((flag) => ['clone', flag])]) {
    const result = await call(...args);
    if (result.exitCode === NOT_ON_THIS_ARCHITECTURE && /^io(perm|pl)$/.test(args[0])) continue;
    expect(result, args.join(' ')).toMatchObject({ status: 'policy-violation', signal: 'SIGSYS' });
  }
});

test('other calls get ENOSYS, and other kinds of socket are refused', async () => {
  const names = ['clone3', 'io_uring_setup', 'personality', 'shmget', 'seccomp', 'splice'];
  const call = await buildCaller([...names, 'socket']);
  for (const name of names) expect((await call(name)).stdout, name).toBe('38');
  expect((await call('socket', '16')).stdout).toBe('97');
  expect((await call('socket', '40')).stdout).toMatch(/^(1|38)$/);
});

test('a command has no privilege, no extra group, and nothing of the runner', async () => {
  const status = await sh('cat /proc/self/status');
  for (const set of ['Inh', 'Prm', 'Eff', 'Bnd', 'Amb']) expect(status).toMatch(new RegExp(`^Cap${set}:\\s+0+$`, 'm'));
  expect(status).toMatch(/^NoNewPrivs:\s+1$/m);
  expect(status).toMatch(/^Seccomp:\s+2$/m);
  expect(await sh('id -G')).toMatch(/^5\d{4}\n$/);
  // The fourth is the listing's own.
  expect((await workspace.exec({ command: 'ls', args: ['/proc/self/fd'] })).stdout).toBe('0\n1\n2\n3\n');
  const names = (await workspace.exec({ command: 'env' })).stdout.match(/^\w+/gm).sort().join(' ');
  expect(names).toBe(
    'GOMAXPROCS HOME LANG OMP_NUM_THREADS OPENBLAS_NUM_THREADS PATH PYTHONUNBUFFERED PYTHON_CPU_COUNT USER',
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

test('only three mounts can be written, each nosuid and nodev', async () => {
  const writable = await sh(
    `while read -r _ path _ options _; do [ -d "$path" ] && [ -w "$path" ] && echo "$path $options"; done < /proc/mounts`,
  );
  const mounts = writable.trim().split('\n').sort();
  expect(mounts.map((line) => line.split(' ')[0])).toEqual(['/dev/shm', '/tmp', '/workspace']);
  for (const line of mounts) expect(line).toContain('nosuid,nodev');
});

test("/sys has only the container's own counters, and the host's part of /proc is empty", async () => {
  const files = (await sh('find /sys -type f')).trim().split('\n');
  expect(
    files.filter((path) => !/^\/sys\/fs\/cgroup\/((memory|pids|cpu|cpuacct|cpu,cpuacct)\/)?[^/]+$/.test(path)),
  ).toEqual([]);
  expect(await sh('cat /proc/{meminfo,cpuinfo,version,cmdline,kallsyms} /etc/resolv.conf')).toBe('');
});

test("loopback works by name, and is the container's own", async ({ onTestFinished }) => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const result = await python(`
import errno, socket
print(errno.errorcode[socket.socket().connect_ex(("127.0.0.1", ${server.address().port}))])
own = socket.create_server(("localhost", 0))
socket.create_connection(("localhost", own.getsockname()[1]))
socket.create_connection((socket.gethostname(), own.getsockname()[1]))`);
  expect(result).toMatchObject({ status: 'ok', stdout: 'ECONNREFUSED\n' });
  expect(await sh('tail -n +2 /proc/net/route')).toBe('');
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
