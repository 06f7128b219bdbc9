// Imitates what users' engines and systems do, and the tests' own does not.

import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { checkCapabilities } from '../../packages/docker/src/connect/capabilities.js';
import { agentFor } from '../../packages/docker/src/connect/transport.js';
import { assertOnlyLoopback } from '../../packages/verify/src/probe/status.js';
import { mayStartEngine } from '../../scripts/engine/private.mjs';
import { folderWith } from '../support/cli.js';
import { docker, useCommands } from '../support/commands.js';
import { engineProxy } from '../support/engine-proxy.js';
import { containerTest } from '../support/engine.js';
import { runScript } from '../support/processes.js';
import { privateRegistry } from '../support/registry.js';
import { containersOf, dockerAt, openEngine, startScript } from './support.js';

const box = useCommands();
const pretendWindows = () => vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

containerTest("an image is found while Docker Desktop's Resource Saver denies having it", async () => {
  using folder = folderWith({});
  const version = { ...(await (await dockerAt()).version()), Platform: { Name: 'Docker Desktop 4.41.2' } };
  let asleep = false;
  using desktop = await engineProxy(join(folder.path, 'docker.sock'), (head, client) => {
    if (head.startsWith('POST')) asleep = false;
    if (head.startsWith('GET /version'))
      return Boolean(client.end(`HTTP/1.1 200 OK\r\n\r\n${JSON.stringify(version)}`));
    return asleep && /^GET \S+\/images\/\S+\/json/.test(head) && Boolean(client.end('HTTP/1.1 404 Not Found\r\n\r\n'));
  });
  await using sandbox = box.create({ docker: { host: desktop.host }, pool: { containers: 1 } });
  await expect(sandbox.exec({ image: 'hardwall-test-absent', command: 'true' })).rejects.toThrow('IMAGE_MISSING');
  asleep = true;
  expect((await sandbox.exec({ command: 'true' })).status).toBe('ok');
  expect(await docker('ps', '--all', '--quiet', '--filter', 'name=hardwall-wake')).toBe('');
});

containerTest('an image of another architecture is refused, with the way to get the right one', async () => {
  const native = await docker('version', '--format', '{{.Server.Arch}}');
  const foreign = native === 'amd64' ? 'arm64' : 'amd64';
  const image = `${(await privateRegistry([], foreign)).host}/public`;
  await docker('pull', image);
  onTestFinished(() => docker('rmi', '--force', image));
  await expect(box.sandbox.exec({ image, command: 'true' })).rejects.toMatchObject({
    code: 'IMAGE_MISSING',
    retryable: false,
    message: expect.stringMatching(`is for ${foreign}, and the engine runs on ${native}[^]*--platform linux/${native}`),
  });
});

containerTest("an engine that refuses to run a container's first program, as the snap does, is named", async () => {
  const seccomp = { defaultAction: 'SCMP_ACT_ALLOW', syscalls: [{ names: ['execve'], action: 'SCMP_ACT_ERRNO' }] };
  const error = await box.sandbox.exec({ command: 'true', seccomp }).catch((thrown) => thrown);
  expect(error.message).toMatch(/operation not permitted\n.*snap of Docker.*install Docker from apt/);
  expect(error.message).not.toContain('installed whole');
});

containerTest("under systemd's cgroup driver, a SIGKILL that the engine did not send is the kernel's", async () => {
  using folder = folderWith({});
  const info = JSON.stringify({ ...(await (await dockerAt()).info()), CgroupDriver: 'systemd' });
  let restarted = false;
  using systemd = await engineProxy(join(folder.path, 'docker.sock'), (head, client) => {
    if (restarted && /^GET \S+\/events/.test(head)) return Boolean(client.end('HTTP/1.1 200 OK\r\n\r\n'));
    return /^GET \S+\/info/.test(head) && Boolean(client.end(`HTTP/1.1 200 OK\r\n\r\n${info}`));
  });
  const engine = openEngine({ host: systemd.host });
  async function causeAfter(kill) {
    const container = await startScript(engine, 'setInterval(() => {}, 1000) // doomed');
    container.output.resume();
    await kill((await containersOf(process.pid, { all: false })).find(({ Command }) => Command.includes('doomed')).Id);
    return (await container.ended).cause;
  }
  expect(await causeAfter((id) => docker('kill', id))).toBe('crashed');
  // The engine sees this just as it sees an OOM kill that it has missed.
  const killBehindItsBack = async (id) =>
    process.kill(Number(await docker('inspect', '-f', '{{.State.Pid}}', id)), 'SIGKILL');
  if (mayStartEngine()) expect(await causeAfter(killBehindItsBack)).toBe('out-of-memory');
  // An engine that restarts kills its containers, and then has no record of that.
  restarted = true;
  expect(await causeAfter((id) => docker('kill', id))).toBe('crashed');
  await engine.close();
});

test("`verify` accepts the idle tunnel devices of Docker Desktop's kernel, and no other interface", () => {
  expect(() => assertOnlyLoopback(['lo', 'tunl0', 'ip6tnl0'])).not.toThrow();
  for (const other of ['eth0', 'tunl1', 'tap0']) expect(() => assertOnlyLoopback(['lo', other])).toThrow(other);
});

containerTest('a context that is lost with its engine is not to be tried again', async () => {
  using folder = folderWith({});
  const connections = [];
  using engine = await engineProxy(join(folder.path, 'docker.sock'), (_, client) => void connections.push(client));
  await using sandbox = box.create({ docker: { host: engine.host }, pool: { containers: 1 } });
  await using context = await sandbox.context({ trust: 'untrusted' });
  const onLog = () => connections.forEach((connection) => connection.destroy());
  const running = context.run('console.log(1); await new Promise((done) => setTimeout(done, 20_000))', { onLog });
  const error = await running.catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'WORKER_CRASHED', retryable: false });
  expect(error.message).toContain('its state is gone');
  expect(error.message).not.toContain('safe to try again');
});

containerTest('folders and scripts that are copied in from Windows can be used', async () => {
  using folder = folderWith({});
  mkdirSync(join(folder.path, 'bin'));
  writeFileSync(join(folder.path, 'bin/hello'), '#!/bin/sh\necho hello', { mode: 0o666 });
  // The tests' root can read a folder that has the mode which Windows reports.
  if (process.getuid() === 0) chmodSync(join(folder.path, 'bin'), 0o666);
  await using workspace = await box.sandbox.workspace();
  pretendWindows();
  await workspace.copyIn(folder.path);
  vi.restoreAllMocks();
  expect((await workspace.exec({ command: 'bin/hello' })).stdout).toBe('hello\n');
});

test("on Windows, ssh gets the ProgramData that an MCP host's environment lacks", async () => {
  using folder = folderWith({ ssh: '#!/bin/sh\nprintf %s "$ProgramData"' });
  chmodSync(join(folder.path, 'ssh'), 0o755);
  vi.stubEnv('PATH', folder.path).stubEnv('SystemDrive', 'D:');
  pretendWindows();
  const link = agentFor({ kind: 'ssh', args: [] }).createConnection();
  expect(await text(link.end())).toBe('D:\\ProgramData');
});

containerTest("a user with no home folder, such as systemd's DynamicUser, can use the engine", async () => {
  const { stdout } = await runScript(`
    import { syncBuiltinESMExports } from 'node:module';
    import os from 'node:os';
    os.homedir = () => { throw new Error('uv_os_homedir returned ENOENT') };
    syncBuiltinESMExports();
    const { run } = await import('hardwall');
    console.log((await run('6 * 7', { trust: 'untrusted' })).value);`);
  expect(stdout).toBe('42\n');
});

test('a socket that this user may not open is not blamed on a stopped engine', async () => {
  // Root can open any socket, so the refusal is imitated.
  vi.spyOn(Socket.prototype, 'connect').mockImplementation(function () {
    return this.destroy(Object.assign(new Error('connect EACCES'), { code: 'EACCES', syscall: 'connect' }));
  });
  await expect(dockerAt('unix:///nonexistent.sock')).rejects.toThrow(/permission denied\n.*usermod -aG docker/);
  pretendWindows();
  await expect(dockerAt('npipe:////./pipe/nonexistent')).rejects.toThrow(/permission denied\n.*docker-users/);
});

test('the advice for a missing limit suits the engine', () => {
  const able = {
    OSType: 'linux',
    MemoryLimit: true,
    PidsLimit: true,
    CpuCfsQuota: true,
    SecurityOptions: ['name=seccomp'],
  };
  const check = (info) => () => checkCapabilities({ ...able, SwapLimit: false, ...info }, undefined);
  expect(check({ CgroupVersion: '1' })).toThrow('swapaccount=1');
  expect(check({ CgroupVersion: '2' })).toThrow(/^(?!.*swapaccount).*a cgroup other than the root/);
  expect(check({ CgroupVersion: '2', MemoryLimit: false })).toThrow('cgroup.controllers');
  expect(check({ CgroupVersion: '2', SecurityOptions: ['name=seccomp', 'name=rootless'] })).toThrow('Delegate=');
});
