import { createSandbox } from 'hardwall';
import { expect, vi } from 'vitest';
import { NODE_COMMAND } from '../../packages/protocol/src/container.js';
import { sweep } from '../../packages/docker/src/reap/sweep.js';
import { containerTest } from '../support/engine.js';
import { childrenOf, isRunning } from '../support/processes.js';
import { containersOf, dockerAt, engineOfFile, openEngine, patiently, startOwner, untrusted } from './support.js';

const SPINNER = `
  const sandbox = createSandbox({ trust: 'untrusted', pool: { containers: 2 } });
  await sandbox.warm('container');
  await sandbox.run('await up(); for (;;);', { tools: { up: () => console.log('up') }, limits: { timeoutMs: 120_000 } });`;

const reapersOf = (pid) => childrenOf(pid, 'reaper.js');

/** An owner whose runners are stopped, and so cannot notice the end of their stdin. */
async function ownerOfDeafRunners(host) {
  const owner = startOwner(SPINNER, { DOCKER_HOST: host });
  expect(await owner.nextLine()).toBe('up');
  const running = await containersOf(owner.child.pid, { host, all: false });
  expect(running.length).toBeGreaterThan(0);
  for (const { Id } of running) await (await dockerAt(host)).getContainer(Id).kill({ signal: 'SIGSTOP' });
  return owner;
}

// On the engine that all files share, another test's start could do the sweeping.
const ownEngine = engineOfFile();

containerTest(
  'five seconds after a SIGKILL of the owner, none of its containers runs, though they ignore EOF',
  async ({ skip }) => {
    const { host } = await ownEngine(skip);
    const { child } = await ownerOfDeafRunners(host);
    const [reaper] = reapersOf(child.pid);
    child.kill('SIGKILL');
    await expect.poll(() => containersOf(child.pid, { host, all: false }), { timeout: 5000 }).toEqual([]);
    await expect.poll(() => containersOf(child.pid, { host }), patiently).toEqual([]);
    await vi.waitUntil(() => !isRunning(reaper), patiently);
  },
);

containerTest(
  "when the reaper dies too, the next start removes what is left, and not a live owner's",
  async ({ skip }) => {
    const { host } = await ownEngine(skip);
    const dead = await ownerOfDeafRunners(host);
    const live = await ownerOfDeafRunners(host);
    const idsOf = async ({ child }) => (await containersOf(child.pid, { host, all: false })).map(({ Id }) => Id);
    const kept = await idsOf(live);
    process.kill(reapersOf(dead.child.pid)[0], 'SIGKILL');
    dead.child.kill('SIGKILL');
    await dead.exited;
    expect(await idsOf(dead)).not.toEqual([]);

    await using sandbox = createSandbox({ ...untrusted, docker: { host } });
    expect((await sandbox.run('return 1')).status).toBe('ok');
    expect(await containersOf(dead.child.pid, { host })).toEqual([]);
    expect(await idsOf(live)).toEqual(expect.arrayContaining(kept));
    live.child.kill('SIGKILL');
  },
);

containerTest("another machine's container is removed only when it has long been stopped", async ({ skip }) => {
  const { host } = await ownEngine(skip);
  const docker = await dockerAt(host);
  const Image = await openEngine({ host }).use(async ({ runnerImage }) => runnerImage);
  const Cmd = [...NODE_COMMAND, '-e', 'process.stdin.resume()'];
  const Labels = { 'hardwall.owner': 'x', 'hardwall.owner.scope': 'elsewhere', 'hardwall.owner.pid': '4194305' };
  const create = (name, Labels) =>
    docker.createContainer({ name, Image, Cmd, Labels, OpenStdin: true, StopSignal: 'SIGKILL', NetworkDisabled: true });
  await Promise.all([create('stopped', Labels), create('unrelated', {}), (await create('running', Labels)).start()]);
  const namesAfterSweep = async (now) => {
    await sweep(docker, now);
    const names = (await docker.listContainers({ all: true })).map(({ Names }) => Names[0]);
    return names.filter((name) => !name.startsWith('/hardwall-')).sort();
  };
  expect(await namesAfterSweep(Date.now())).toEqual(['/running', '/stopped', '/unrelated']);
  expect(await namesAfterSweep(Date.now() + 11 * 60_000)).toEqual(['/running', '/unrelated']);
});

containerTest('a program that never closes its sandbox exits by itself, and its warm containers go', async () => {
  const owner = startOwner(`
    const sandbox = createSandbox({ trust: 'untrusted' });
    await sandbox.warm('container');
    console.log((await sandbox.run('return 6 * 7')).value);`);
  expect(await owner.nextLine()).toBe('42');
  expect(await owner.exited).toEqual([0, null]);
  await expect.poll(() => containersOf(owner.child.pid), patiently).toEqual([]);
});

containerTest('a reaper that dies is replaced at the next start, and close() ends it', async () => {
  const engine = openEngine();
  await engine.startRunner({ memoryBytes: 128 << 20 });
  const [first] = reapersOf(process.pid);
  process.kill(first, 'SIGKILL');
  await vi.waitFor(() => expect(() => process.kill(first, 0)).toThrow('ESRCH'), patiently);
  await engine.startRunner({ memoryBytes: 128 << 20 });
  expect(reapersOf(process.pid)).toHaveLength(1);
  await engine.close();
  expect(reapersOf(process.pid)).toEqual([]);
  expect(await containersOf()).toEqual([]);
});
