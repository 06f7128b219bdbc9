import { readFileSync } from 'node:fs';
import { createSandbox } from 'hardwall';
import { extract } from 'tar-stream';
import { expect, test } from 'vitest';
import { containerTest } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import {
  containersOf,
  dockerAt,
  openEngine,
  outcomeOf,
  ownEngine,
  profile,
  startScript,
  untrusted,
} from './support.js';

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
    PidsLimit: 64,
    SecurityOpt: ['no-new-privileges', `seccomp=${JSON.stringify(JSON.parse(profile))}`],
  });
});

containerTest("the host's kernel reports them too", async ({ skip }) => {
  const { host } = await ownEngine(skip);
  const seen = await duringRun({ docker: { host } }, ({ State, HostConfig }) => {
    const read = (file) => readFileSync(`/proc/${State.Pid}/${file}`, 'utf8');
    const groups = read('cgroup');
    const cgroup = (controller, v1, v2) => {
      const old = new RegExp(`^\\d+:(?:\\w+,)*${controller}(?:,\\w+)*:(.*)$`, 'm').exec(groups)?.[1];
      const path = old ? `${controller}${old}/${v1}` : `${/^0::(.*)$/m.exec(groups)[1]}/${v2}`;
      return Number.parseInt(readFileSync(`/sys/fs/cgroup/${path}`, 'utf8'));
    };
    return {
      asked: HostConfig.Memory,
      status: read('status'),
      limits: read('limits'),
      interfaces: read('net/dev').match(/\w+(?=:)/g),
      memory: cgroup('memory', 'memory.limit_in_bytes', 'memory.max'),
      withSwap: cgroup('memory', 'memory.memsw.limit_in_bytes', 'memory.swap.max') || HostConfig.Memory,
      pids: cgroup('pids', 'pids.max', 'pids.max'),
      quota: cgroup('cpu', 'cpu.cfs_quota_us', 'cpu.max'),
    };
  });
  expect(seen).toMatchObject({
    memory: seen.asked,
    withSwap: seen.asked,
    pids: 64,
    quota: 100_000,
    interfaces: ['lo'],
  });
  for (const set of ['Inh', 'Prm', 'Eff', 'Bnd', 'Amb'])
    expect(seen.status).toMatch(new RegExp(`^Cap${set}:\t0+$`, 'm'));
  expect(seen.status).toMatch(/^Uid:(\t5000\d){4}\nGid:(\t5000\d){4}$/m);
  expect(seen.status).toMatch(/^Groups:\s*(5000\d)?\s*$/m);
  expect(seen.status).toMatch(/^NoNewPrivs:\t1\nSeccomp:\t2$/m);
  expect(seen.limits).toMatch(/^Max core file size +0 +0 /m);
  expect(seen.limits).toMatch(/^Max open files +64 +64 /m);
});

/** Runs in the container, with all of Node. */
function lookAround() {
  const fs = require('node:fs');
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      return error.code;
    }
  };
  const shows = (path) => (fs.statSync(path).isDirectory() ? fs.readdirSync(path) : fs.readFileSync(path)).length > 0;
  const mountPoints = fs
    .readFileSync('/proc/self/mounts', 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' ')[1]);
  const folders = ['/', '/tmp', '/hardwall', '/dev/shm', ...mountPoints];
  const report = {
    env: Object.keys(process.env).sort(),
    sys: fs.readdirSync('/sys'),
    proc: fs.readdirSync('/proc').filter((name) => attempt(() => shows(`/proc/${name}`)) === true),
    sysctl: fs.readdirSync('/proc/sys').filter((name) => shows(`/proc/sys/${name}`)),
    bootId: attempt(() => fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')),
    resolver: attempt(() => fs.readFileSync('/etc/resolv.conf', 'utf8')),
    writable: folders.filter((folder) => typeof attempt(() => fs.openSync(`${folder}/new`, 'w')) === 'number'),
    root: attempt(() => fs.openSync('/new', 'w')),
  };
  console.log(JSON.stringify(report));
}

containerTest('code that left its isolate would find nothing of the host, and nowhere to write', async () => {
  const { stdout } = await outcomeOf(startScript(openEngine(), `(${lookAround})()`));
  const { proc, resolver, ...seen } = JSON.parse(stdout);
  expect(seen).toEqual({
    env: ['HOME', 'HOSTNAME', 'PATH'],
    sys: [],
    sysctl: ['kernel'],
    bootId: 'ENOENT',
    writable: [],
    root: 'EROFS',
  });
  expect(['', 'ENOENT']).toContain(resolver);
  // Apart from sys, each of these is the container's own.
  expect(proc.sort()).toEqual(['1', 'mounts', 'net', 'self', 'sys', 'sysvipc', 'thread-self']);
});

containerTest('the image holds Node, the addon and the runner, and no other program', async () => {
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
    'hardwall/node_modules/isolated-vm/addon.node',
    'hardwall/node_modules/isolated-vm/index.js',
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
