// Compares runs in Hardwall's containers with a cold `docker run --rm`, which starts the same program in the same image
// with Docker's default settings.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createSandbox } from './built-package.mjs';
import { floorSandbox } from './floor-container.mjs';
import { pingContainer } from './ping.mjs';
import { shellImage } from './shell-image.mjs';
import { interleave, sleep, time, uniqueSource, valueOf } from './measure.mjs';

/**
 * @import { RunOptions, Sandbox, SandboxOptions } from 'hardwall'
 * @import { Summary } from './measure.mjs'
 * @import { ComparisonRow } from './report.mjs'
 */

const SUSTAINED = { runs: 40, concurrency: 4 };
const TENANT_RUNS = 1000;

/** @param {string[]} args */
export async function docker(...args) {
  return (await promisify(execFile)('docker', args)).stdout.trim();
}

/**
 * Waits until the pool has refilled, so that each sample finds a warm container and a quiet machine.
 * @param {Sandbox} sandbox
 */
async function settled(sandbox, size = SUSTAINED.concurrency) {
  await sleep(60);
  while ((await sandbox.stats()).containers.idle < size) await sleep(10);
}

/**
 * Finds one of the sandbox's containers. Returns its image, and the command that starts Node there without our flags.
 */
export async function runningContainer() {
  const [id = ''] = (await docker('ps', '-q', '--filter', 'label=hardwall.owner')).split('\n');
  /** @type {[{ Config: { Image: string, Entrypoint: string[] } }]} */
  const [{ Config }] = JSON.parse(await docker('inspect', id));
  const node = Config.Entrypoint.findIndex((word) => word.endsWith('/node'));
  return { id, image: Config.Image, node: Config.Entrypoint.slice(0, node + 1) };
}

/** Compares a steady stream of commands that have one `tenant` with the same stream through `docker run`. */
export async function measureTenantCommands() {
  const image = shellImage();
  // The command fails if it finds the file that the last one wrote.
  const args = ['-c', 'test ! -e /tmp/mark && echo done > /tmp/mark'];
  const cold = () => docker('run', '--rm', '--tmpfs', '/tmp', image, 'sh', ...args);
  const reused = async () => {
    await using sandbox = createSandbox({ pool: { containers: SUSTAINED.concurrency } });
    await sandbox.warm({ image });
    const command = async () => (await sandbox.exec({ image, command: 'sh', args, tenant: 'one' })).status;
    return (await time(command, 'ok', { ...SUSTAINED, runs: TENANT_RUNS })) / TENANT_RUNS;
  };
  const times = await interleave(
    { hardwall: reused, docker: async () => (await time(cold, '', SUSTAINED)) / SUSTAINED.runs },
    5,
  );
  /** @type {ComparisonRow} */
  const row = { title: 'Sustained `exec` with `tenant`: each, four at a time', times, target: ['docker', 1 / 20] };
  return [row];
}

export async function measureContainers() {
  /** @type {SandboxOptions} */
  const untrusted = { trust: 'untrusted', pool: { containers: SUSTAINED.concurrency } };
  await using sandbox = createSandbox(untrusted);
  await sandbox.warm();
  const { image, node } = await runningContainer();
  const cold = async () => Number(await docker('run', '--rm', image, ...node, '-p', '1+1'));
  /** @param {RunOptions} [options] */
  const ours = async (options, where = sandbox) => valueOf(await where.run(uniqueSource('return 1 + 1'), options));

  await using commands = createSandbox({ pool: { containers: 2 } });
  const shell = shellImage();
  await commands.warm({ image: shell });
  const command = async () => {
    const { status, exitCode } = await commands.exec({ image: shell, command: 'sh', args: ['-c', 'true'] });
    return [status, exitCode];
  };
  // `docker` rejects on any exit code but 0, so a failed command cannot be timed as a success.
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

  /** @type {(call: () => Promise<unknown>, runs: number) => () => Promise<number>} */
  const each = (call, runs) => async () => (await time(call, 2, { ...SUSTAINED, runs })) / runs;
  // This times from a full pool to a full pool, so each run includes one container start and one removal, as it does
  // for `docker run`.
  /** @param {Sandbox} where */
  const drained = (where) => async () => {
    const start = performance.now();
    await time(() => ours({}, where), 2, SUSTAINED);
    await settled(where);
    return (performance.now() - start) / SUSTAINED.runs;
  };
  await using floor = await floorSandbox(untrusted);
  await floor.warm();
  // This uses a separate sandbox. Otherwise the next drained sample would pay to replace the containers that the tenant
  // kept.
  const reused = async () => {
    await using own = createSandbox(untrusted);
    await own.warm();
    return await each(() => ours({ tenant: 'one' }, own), TENANT_RUNS)();
  };
  const sustained = await interleave(
    { docker: each(cold, SUSTAINED.runs), drained: drained(sandbox), floor: drained(floor), reused },
    7,
    () => Promise.all([settled(sandbox), settled(floor)]),
  );
  assert.equal((await sandbox.stats()).isolates.idle, 0);

  /** @type {(title: string, hardwall: Summary, peer: Summary, share: number, floor?: Summary) => ComparisonRow} */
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
