import { dirname, normalize } from 'node:path';
import Docker from 'dockerode';
import { createSandbox } from 'hardwall';
import { afterEach, expect, vi } from 'vitest';
import { archive } from '../../packages/docker/src/image/archive.js';
import { followJob } from '../../packages/docker/src/image/progress.js';
import { containerTest } from '../support/engine.js';
import {
  dockerAt,
  openEngine,
  outcomeOf,
  ownEngine,
  patiently,
  startOwner,
  startScript,
  untrusted,
} from './support.js';

afterEach(() => void vi.unstubAllEnvs());

const runnerImages = (docker) => docker.listImages({ filters: { reference: ['hardwall-runner'] } });

containerTest('two processes build the image at once, and a third finds it', async ({ skip }) => {
  const { host } = await ownEngine(skip);
  const docker = await dockerAt(host);
  const runOnce = async () => {
    const program = `await using sandbox = createSandbox({ trust: 'untrusted' }); console.log((await sandbox.run('return 42')).value);`;
    const owner = startOwner(program, { DOCKER_HOST: host });
    return [await owner.nextLine(), (await owner.exited)[0]];
  };
  expect(await Promise.all([runOnce(), runOnce()])).toEqual([
    ['42', 0],
    ['42', 0],
  ]);
  const built = await runnerImages(docker);
  expect(built).toMatchObject([{ RepoTags: [expect.stringMatching(/^hardwall-runner:[\da-f]{16}$/)] }]);
  expect(await runOnce()).toEqual(['42', 0]);
  expect(await runnerImages(docker)).toEqual(built);
});

containerTest('closing in the middle of a build ends it, and the next one works', async ({ skip }) => {
  const { host } = await ownEngine(skip);
  const engine = openEngine({ host });
  using importing = vi.spyOn(Docker.prototype, 'importImage');
  const preparing = engine.prepare().catch((error) => error.code);
  await vi.waitUntil(() => importing.mock.calls.length > 0, { ...patiently, interval: 10 });
  await engine.close();
  expect(await preparing).toBe('SANDBOX_CLOSED');
  expect((await outcomeOf(startScript(openEngine({ host }), 'console.log(1)'))).stdout).toBe('1\n');
});

containerTest(
  'the Dockerfile takes Node from a base image, and nothing else',
  { timeout: 180_000 },
  async ({ skip }) => {
    const { host } = await ownEngine(skip);
    const docker = await dockerAt(host);
    const libraries = process.report.getReport().sharedObjects.filter((path) => /^\/.*\.so/.test(path));
    const files = [process.execPath, ...libraries].map((source) => ({
      name: normalize(source).slice(1),
      mode: 0o755,
      source,
    }));
    const shell = { name: 'opt/sh', mode: 0o755, content: Buffer.from('a shell') };
    const changes = `ENV PATH=${dirname(process.execPath)}`;
    await followJob('importing', () => docker.importImage(archive([...files, shell]), { repo: 'local-node', changes }));
    vi.stubEnv('HARDWALL_NODE_IMAGE', 'local-node');

    await using sandbox = createSandbox({ ...untrusted, docker: { host, pull: false } });
    expect(await sandbox.run('return 6 * 7')).toMatchObject({ status: 'ok', value: 42, tier: 'container' });
    const [{ Id }] = await runnerImages(docker);
    expect((await docker.getImage(Id).history())[0].CreatedBy).toContain('COPY');
    const { stdout } = await outcomeOf(
      startScript(openEngine({ host }), 'console.log(require("fs").readdirSync("/").join())'),
    );
    expect(stdout.trim()).toBe('.dockerenv,dev,etc,hardwall,proc,sys');
  },
);

containerTest('with pulling off, a missing base image is IMAGE_MISSING, with the command that gets it', async () => {
  vi.stubEnv('HARDWALL_NODE_IMAGE', 'absent-node:24');
  await using sandbox = createSandbox({ ...untrusted, docker: { pull: false } });
  await expect(sandbox.run('return 1')).rejects.toThrow(/^IMAGE_MISSING: .*`docker pull absent-node:24`/);
});
