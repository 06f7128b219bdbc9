// What SECURITY.md admits to. If one of these fails because a risk is gone, take it off that page.

import { readFileSync } from 'node:fs';
import { createSandbox } from 'hardwall';
import { expect, test } from 'vitest';
import { containersOf, dockerAt, openEngine, outcomeOf, startScript, untrusted } from '../docker/support.js';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';
import { runnersOf } from '../support/processes.js';
import { verify } from './support.js';

const box = useCommands();

function lookAround() {
  const [fs, os] = [require('node:fs'), require('node:os')];
  const shows = (path) => fs.readdirSync(path).length > 0;
  const seen = {
    kernel: os.release(),
    memory: os.totalmem(),
    uptime: os.uptime() > 0,
    settings: fs.readdirSync('/proc/sys').filter((name) => shows(`/proc/sys/${name}`)),
    bootId: fs.existsSync('/proc/sys/kernel/random/boot_id'),
    mounts: fs.readFileSync('/proc/self/mountinfo', 'utf8'),
  };
  console.log(JSON.stringify(seen));
}

containerTest("a container can learn the kernel's version and settings, and the engine's paths", async () => {
  const { KernelVersion, MemTotal, DockerRootDir } = await (await dockerAt()).info();
  expect(JSON.parse((await outcomeOf(startScript(openEngine(), `(${lookAround})()`))).stdout)).toEqual({
    kernel: KernelVersion,
    memory: MemTotal,
    uptime: true,
    settings: ['kernel'],
    bootId: false,
    mounts: expect.stringContaining(DockerRootDir),
  });
});

containerTest("a command can learn the host's memory, load, uptime and cores from system calls", async () => {
  const { MemTotal, NCPU } = await (await dockerAt()).info();
  const code = `
import ctypes, os, struct
info = ctypes.create_string_buffer(128)
ctypes.CDLL(None).sysinfo(info)
uptime, *loads, memory = struct.unpack_from("5q", info)
print(memory, len(os.sched_getaffinity(0)), uptime > 0, any(loads))`;
  // The shared sandbox would keep spare containers, which the next test would count.
  await using sandbox = box.create();
  const { stdout } = await sandbox.exec({ language: 'python', code, limits: { memoryMb: 64, cpus: 1 } });
  expect(stdout).toBe(`${MemTotal} ${NCPU} True True\n`);
});

containerTest('two sandboxes with one uidBase use the same uids', async () => {
  const options = { ...untrusted, pool: { containers: 1 }, docker: { uidBase: 43_000 } };
  await using first = createSandbox(options);
  await using second = createSandbox(options);
  await Promise.all([first.warm(), second.warm()]);
  const docker = await dockerAt();
  const details = await Promise.all((await containersOf()).map(({ Id }) => docker.getContainer(Id).inspect()));
  expect(details.map(({ Config }) => Config.User)).toEqual(['43000:43000', '43000:43000']);
});

test.runIf(process.platform === 'linux')("a local worker has the caller's uid, and serves every tenant", async () => {
  await using sandbox = createSandbox({ pool: { isolates: 1 }, tools: { pid: () => runnersOf()[0] } });
  const { value: pid } = await sandbox.run('pid()', { tenant: 'a' });
  expect(await sandbox.run('pid()', { tenant: 'b' })).toMatchObject({ value: pid });
  expect(readFileSync(`/proc/${pid}/status`, 'utf8')).toContain(`Uid:\t${process.getuid()}\t`);
});

test('a guest can tell the time to the millisecond, and can claim to have run out of memory', async () => {
  await using sandbox = createSandbox();
  const before = Date.now();
  const { value } = await sandbox.run('Date.now()');
  expect(before <= value && value <= Date.now()).toBe(true);
  expect((await sandbox.run('throw new RangeError("Array buffer allocation failed")')).status).toBe('out-of-memory');
});

containerTest('gVisor applies neither the profile nor the masks, and allows device nodes', async ({ skip }) => {
  skip(!(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
  await using sandbox = box.create({ docker: { runtime: 'runsc' }, pool: { containers: 1 } });
  const code = 'mknod null c 1 3 && echo made; chroot / true; echo $?; head -c 5 /proc/version';
  // 125 is chroot's own refusal; the profile would have killed it.
  expect((await sandbox.exec({ language: 'shell', code })).stdout).toBe('made\n125\nLinux');
});

containerTest(
  'under gVisor, verify tries what is known not to hold, and calls it a known risk',
  { timeout: 300_000 },
  async ({ skip }) => {
    skip(!(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
    async function unmet(...args) {
      const { code, promises, checks } = await verify(['--runtime', 'runsc', ...args]);
      expect([code, promises[0].verdict]).toEqual([0, 'known risk']);
      return checks.filter(({ verdict }) => verdict === 'known risk').map(({ detail }) => detail);
    }
    const both = [
      expect.stringContaining("devices: [ '/dev/fuse', '/dev/net/tun' ]"),
      expect.stringContaining('entries of /proc'),
    ];
    expect(await unmet('files')).toEqual([
      "writable folders: [ '/tmp' ], and not []",
      ...both,
      expect.stringContaining("not such a tmpfs: [ '/dev/shm', '/tmp', '/workspace' ]"),
      ...both,
    ]);
    expect(await unmet('--match', 'threads past')).toEqual([expect.stringContaining("the status: 'ok'")]);
    if (process.arch === 'x64')
      expect(await unmet('--in', 'command', '--match', 'making a device fails,')).toEqual([
        expect.stringContaining('mknod: 0'),
      ]);
  },
);

containerTest("under gVisor a command can open its runner's output, and kill it", async ({ skip }) => {
  skip(!(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
  await using sandbox = box.create({ docker: { runtime: 'runsc' }, pool: { containers: 1 } });
  const sh = (code) => sandbox.exec({ language: 'shell', code });
  expect((await sh('true >/proc/1/fd/1 && echo opened')).stdout).toBe('opened\n');
  expect(await sh('kill -9 1; sleep 5')).toMatchObject({ error: { name: 'ContainerLostError' } });
});
