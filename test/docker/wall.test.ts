// The settings. What the kernel makes of them is for the probe in packages/verify.

import { availableParallelism } from 'node:os';
import { createSandbox } from 'hardwall';
import { extract } from 'tar-stream';
import { expect, test } from 'vitest';
import { runnerLimits } from '../../packages/docker/src/container/runner-limits.js';
import { containerTest } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import { containersOf, dockerAt, profile, untrusted } from './support.js';

/** Calls `look` with the container of a run that is under way. */
async function duringRun(options, look) {
  await using sandbox = createSandbox({ ...untrusted, pool: { containers: 1 }, ...options });
  const host = options.docker?.host;
  let seen;
  const tools = {
    look: async () => {
      const [{ Id }] = await containersOf(process.pid, { host, all: false });
      seen = await look(await (await dockerAt(host)).getContainer(Id).inspect());
    },
  };
  expect(await sandbox.run('await look(); return 1', { tools })).toMatchObject({ status: 'ok', tier: 'container' });
  return seen;
}

containerTest('the engine reports every setting of the wall', async () => {
  const options = { limits: { memoryMb: 64 }, docker: { uidBase: 42_000 } };
  const { Config, HostConfig, Mounts } = await duringRun(options, (details) => details);
  expect(Mounts).toEqual([]);
  expect(Config).toMatchObject({ User: expect.stringMatching(/^(4200\d):\1$/), NetworkDisabled: true });
  expect((Config.Env ?? []).filter((entry) => !entry.startsWith('PATH='))).toEqual([]);
  expect(HostConfig).toMatchObject({
    NetworkMode: 'none',
    ReadonlyRootfs: true,
    Privileged: false,
    CapDrop: ['ALL'],
    CapAdd: null,
    LogConfig: { Type: 'none' },
    Memory: (64 + 128) << 20,
    MemorySwap: (64 + 128) << 20,
    NanoCpus: 1e9,
    PidsLimit: availableParallelism() <= 32 ? 64 : runnerLimits(availableParallelism(), false).pids,
    SecurityOpt: ['no-new-privileges', `seccomp=${JSON.stringify(JSON.parse(profile))}`],
  });
});

containerTest('the image holds Node, the addons and the runners, and no other program', async () => {
  const names = await duringRun({}, async ({ Id }) => {
    const files = [];
    for await (const entry of (await (await dockerAt()).getContainer(Id).export()).pipe(extract())) {
      if (entry.header.size > 0) files.push(entry.header.name);
      entry.resume();
    }
    return files;
  });
  expect(names.filter((name) => !/^hardwall\/(lib\/[^/]+\.so[.\d]*|runner\/.+)$/.test(name)).sort()).toEqual([
    'hardwall/bin/node',
    'hardwall/koffi/linux.node',
    'hardwall/koffi/musl.node',
    'hardwall/lib:/hardwall/launch',
    'hardwall/node_modules/isolated-vm/addon.node',
    'hardwall/node_modules/isolated-vm/index.js',
    'hardwall/presets/line-buffer.c',
    'hardwall/presets/unbuffered.rb',
    'hardwall/python/hardwall.py',
    'hardwall/tools/hardwall-tool',
  ]);
});

containerTest('docker.runtime selects gVisor', async ({ skip }) => {
  skip(!(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
  expect(await duringRun({ docker: { runtime: 'runsc' } }, ({ HostConfig }) => HostConfig.Runtime)).toBe('runsc');
});

containerTest('a runtime that the engine lacks is named, with those it has', async () => {
  await using sandbox = createSandbox({ ...untrusted, docker: { runtime: 'gvisr' } });
  await expect(sandbox.run('return 1')).rejects.toThrow(/^DOCKER_UNAVAILABLE: .*no runtime "gvisr", only .*runc/);
});

test('with no engine, an untrusted run is refused and never runs in the isolate', async () => {
  const host = `unix://${scratchFolder()}/docker.sock`;
  await using sandbox = createSandbox({ docker: { host } });
  let ran = false;
  await expect(
    sandbox.run('await mark()', { ...untrusted, tools: { mark: () => (ran = true) } }),
  ).rejects.toMatchObject({
    code: 'DOCKER_UNAVAILABLE',
    message: expect.stringContaining(`${host}   no such socket`),
  });
  expect(ran).toBe(false);
  expect(await sandbox.run('return 1')).toMatchObject({ status: 'ok', tier: 'isolate' });
});
