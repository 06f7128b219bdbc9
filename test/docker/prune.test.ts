import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createSandbox } from 'hardwall';
import { pack } from 'tar-stream';
import { buffer } from 'node:stream/consumers';
import { expect } from 'vitest';
import { cli, folderWith } from '../support/cli.js';
import { engineProxy } from '../support/engine-proxy.js';
import { containerTest as test } from '../support/engine.js';
import { dockerAt, engineOfFile, untrusted } from './support.js';

const engine = engineOfFile();
const OLD = '0123456789abcdef';
const BUSY = 'fedcba9876543210';

const dockerOn =
  (host) =>
  (line, input = undefined) =>
    execFileSync('docker', ['--host', host, ...line.split(' ')], {
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, DOCKER_BUILDKIT: '0' },
    }).trim();

/** Imports an image of one file, and gives the hex digits of its id. */
async function makeImage(host, name) {
  const tar = pack();
  tar.entry({ name: 'etc/name' }, name);
  tar.finalize();
  return dockerOn(host)(`import - ${name}`, await buffer(tar)).replace('sha256:', '');
}

/** The image has no programs, so this runs the runner's Node. It needs both of the volumes that a command mounts. */
const printHosts = {
  image: 'app',
  command: '/hardwall/lib/ld.so',
  args: ['--library-path', '/hardwall/lib', '/hardwall/bin/node', '-p', 'fs.readFileSync("/etc/hosts", "utf8")'],
};
const printedHosts = { status: 'ok', stdout: expect.stringContaining('localhost') };

test(
  '`hardwall prune` removes our old images and volumes, and nothing else',
  { timeout: 240_000 },
  async ({ skip }) => {
    const { host } = await engine(skip);
    const docker = dockerOn(host);
    const prune = (...flags) => cli(['prune', ...flags], { env: { DOCKER_HOST: host } });
    const everything = () =>
      [docker('images --no-trunc --format {{.Repository}}:{{.Tag}}'), docker('volume ls -q'), docker('ps -aq')]
        .join('\n')
        .split('\n')
        .filter(Boolean)
        .sort();

    const app = await makeImage(host, 'app');
    {
      await using sandbox = createSandbox({ docker: { host }, pool: { containers: 1 } });
      expect(await sandbox.exec(printHosts)).toMatchObject(printedHosts);
    }
    const current = everything().filter((name) => name.startsWith('hardwall-'));
    const madeUpFiles = current.filter((name) => name.startsWith('hardwall-linux-'));
    expect(madeUpFiles).toHaveLength(1);
    expect(docker('images --filter label=hardwall.image --format {{.Repository}}')).toBe('hardwall-runner');

    for (const name of [OLD, BUSY, 'mine'].map((tag) => `hardwall-runner:${tag}`)) await makeImage(host, name);
    for (const name of [`me/hardwall-runner:${OLD}`, 'hardwall-python:0123456789ab']) await makeImage(host, name);
    // Two processes that import the runner at once leave an image with no tag. The user's own is built from ours.
    const untagged = docker('import --change LABEL\thardwall.image=runner -', Buffer.alloc(1024));
    docker('build -q -', `FROM ${current.find((name) => name.startsWith('hardwall-runner:'))}\nENV THEIRS=1`);
    const oldVolumes = {
      [`hardwall-runner-${OLD}`]: 'runner',
      [`hardwall-etc-${app}`]: 'etc',
      [`hardwall-etc2-${OLD}`]: 'etc',
    };
    for (const [name, kind] of Object.entries({ ...oldVolumes, [`hardwall-runner-${BUSY}`]: 'runner' })) {
      docker(`volume create --label hardwall.volume=${kind} ${name}`);
    }
    docker('volume create hardwall-runner-data');
    docker(`create --network none -v hardwall-runner-${BUSY}:/v hardwall-runner:${BUSY} x`);

    const before = everything();
    const old = [`hardwall-runner:${OLD}`, ...Object.keys(oldVolumes), ...madeUpFiles];
    const planned = JSON.parse((await prune('--dry-run', '--json')).stdout);
    const names = (outcome) => planned.flatMap((entry) => (entry.outcome === outcome ? [entry.name] : [])).sort();
    expect(names('removed')).toEqual([...old, untagged].sort());
    expect(names('in-use')).toEqual([`hardwall-runner-${BUSY}`, `hardwall-runner:${BUSY}`]);
    expect(everything()).toEqual(before);

    expect(await prune()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(`removed +image +hardwall-runner:${OLD}`),
    });
    const kept = before.filter((name) => !old.includes(name)).toSpliced(before.indexOf('<none>:<none>'), 1);
    expect(everything()).toEqual(kept);

    const all = JSON.parse((await prune('--all', '--dry-run', '--json')).stdout).filter(
      ({ outcome }) => outcome === 'removed',
    );
    expect(all.map(({ name }) => name).sort()).toEqual(current.filter((name) => !madeUpFiles.includes(name)));
  },
);

test('a prune at any step of a start costs only another container', async ({ skip }) => {
  const { host } = await engine(skip);
  const docker = await dockerAt(host);
  await makeImage(host, 'app');
  /** Before each of these requests, in turn, the engine is pruned. */
  let steps = [];
  using folder = folderWith({});
  const prune = async (head) => {
    if (!steps[0]?.test(head)) return;
    steps.shift();
    await docker.pruneContainers();
    await docker.pruneVolumes();
  };
  using proxy = await engineProxy(join(folder.path, 'docker.sock'), prune, host);
  const [create, attach, start] = [/create\?name=hardwall-\w+-\d+ /, /\/attach/, /\/start/];

  await using sandbox = createSandbox({ docker: { host: proxy.host }, pool: { containers: 1 } });
  steps = [start, attach, start];
  expect(await sandbox.run('1', untrusted)).toMatchObject({ value: 1 });
  expect(steps).toEqual([]);
  await using commands = createSandbox({ docker: { host: proxy.host }, pool: { containers: 1 } });
  await sandbox.close();
  steps = [/\/archive/, create, start];
  expect(await commands.exec(printHosts)).toMatchObject(printedHosts);
  expect(steps).toEqual([]);
});
