// The hard wall against a cold `docker run --rm`, which starts the same program in the same image with Docker's defaults.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createSandbox } from '../dist/index.js';
import { floorSandbox } from './floor-container.mjs';
import { pingContainer } from './ping.mjs';
import { shellImage } from './shell-image.mjs';
import { interleave, sleep, time, unseen, valueOf } from './measure.mjs';

const SUSTAINED = { runs: 40, concurrency: 4 };
const TENANT_RUNS = 1000;

export async function docker(...args) {
  return (await promisify(execFile)('docker', args)).stdout.trim();
}

/** Waits until the pool has refilled, so that each sample finds a warm container and a quiet machine. */
async function settled(sandbox, size = SUSTAINED.concurrency) {
  await sleep(60);
  while ((await sandbox.stats()).containers.idle < size) await sleep(10);
}

/** The image and the command, less our flags, that start Node in one of the sandbox's own containers. */
export async function runningContainer() {
  const [id] = (await docker('ps', '-q', '--filter', 'label=hardwall.owner')).split('\n');
  const [{ Config }] = JSON.parse(await docker('inspect', id));
  const node = Config.Entrypoint.findIndex((word) => word.endsWith('/node'));
  return { id, image: Config.Image, node: Config.Entrypoint.slice(0, node + 1) };
}

export async function measureContainers() {
  const walled = { trust: 'untrusted', pool: { containers: SUSTAINED.concurrency } };
  await using sandbox = createSandbox(walled);
  await sandbox.warm();
  const { image, node } = await runningContainer();
  const cold = async () => Number(await docker('run', '--rm', image, ...node, '-p', '1+1'));
  const ours = async (options, where = sandbox) => valueOf(await where.run(unseen('return 1 + 1'), options));

  await using commands = createSandbox({ pool: { containers: 2 } });
  const shell = shellImage();
  await commands.warm({ image: shell });
  const command = async () => {
    const { status, exitCode } = await commands.exec({ image: shell, command: 'sh', args: ['-c', 'true'] });
    return [status, exitCode];
  };
  // It rejects on any exit code but 0.
  const coldShell = () => docker('run', '--rm', shell, 'sh', '-c', 'true');

  const pause = () => Promise.all([settled(sandbox), settled(commands, 2)]);
  const single = await interleave(
    {
      docker: () => time(cold, 2),
      run: () => time(() => ours(), 2),
      floor: () => pingContainer(shell),
      dockerShell: () => time(coldShell, ''),
      exec: () => time(command, ['ok', 0]),
    },
    30,
    pause,
  );
  await commands.close();

  const each = (call, runs) => async () => (await time(call, 2, { ...SUSTAINED, runs })) / runs;
  // From a full pool to a full pool, so that our time holds one start and one removal for each run, as the peer's does.
  const drained = (where) => async () => {
    const start = performance.now();
    await time(() => ours({}, where), 2, SUSTAINED);
    await settled(where);
    return (performance.now() - start) / SUSTAINED.runs;
  };
  await using floor = await floorSandbox(walled);
  await floor.warm();
  // A sandbox of its own, or the next drained sample would pay for replacing the containers that a tenant has kept.
  const reused = async () => {
    await using own = createSandbox(walled);
    await own.warm();
    return await each(() => ours({ tenant: 'one' }, own), TENANT_RUNS)();
  };
  const sustained = await interleave(
    { docker: each(cold, SUSTAINED.runs), drained: drained(sandbox), floor: drained(floor), reused },
    7,
    () => Promise.all([settled(sandbox), settled(floor)]),
  );
  assert.equal((await sandbox.stats()).isolates.idle, 0);

  const row = (title, hardwall, peer, share, floor) => ({
    title,
    times: { hardwall, ...(floor && { floor }), docker: peer },
    target: ['docker', share],
  });
  return [
    row('`return 1 + 1` in a warm, single-use container', single.run, single.docker, 1 / 100, single.floor),
    row('`sh -c true` through `exec`, warm', single.exec, single.dockerShell, 1 / 25),
    row('Sustained, pool drained: each run, four at a time', sustained.drained, sustained.docker, 1, sustained.floor),
    row('Sustained, with `tenant`: each run, four at a time', sustained.reused, sustained.docker, 1 / 20),
  ];
}
