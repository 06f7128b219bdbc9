// The volumes behind a command's made-up files. test/exec/linux.test.ts covers what the files say.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createSandbox } from 'hardwall';
import { expect, onTestFinished } from 'vitest';
import { removeOldVolumes } from '../../packages/docker/src/commands/volume.js';
import { cli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import { dockerAt } from './support.js';

const box = useCommands();

/** A way to the engine that spoils each request for a bind mount, so that the engine refuses it. */
async function engineWithoutBinds(socketPath) {
  const path = join(scratchFolder(), 'engine.sock');
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const engine = connect({ path: socketPath, allowHalfOpen: true });
    client.on('data', (bytes) => engine.write(bytes.toString('latin1').replaceAll('"bind"', '"none"'), 'latin1'));
    client.on('end', () => engine.end()).on('error', () => engine.destroy());
    engine.on('error', () => client.destroy()).pipe(client);
  }).listen(path);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `unix://${path}`;
}

test('an engine that refuses the mounts keeps the masks, and the doctor says so', async ({ skip }) => {
  const socketPath = /^unix:\/\/(.+)/.exec(process.env.DOCKER_HOST ?? '')?.[1];
  skip(!socketPath, 'the engine has no Unix socket');
  const host = await engineWithoutBinds(socketPath);
  await using sandbox = createSandbox({ docker: { host }, pool: { containers: 1 } });
  const code = 'cat /proc/{meminfo,cpuinfo,stat,uptime,loadavg}; ls /sys/devices; getent passwd $UID || echo nameless';
  const [result, doctor] = await Promise.all([
    sandbox.exec({ image: box.image, language: 'shell', code }),
    cli(['doctor'], { env: { DOCKER_HOST: host } }),
  ]);
  expect(result).toMatchObject({ stdout: 'nameless\n', stderr: '' });
  expect(doctor.stdout).toMatch(/^note +Containers +the engine cannot mount/m);
});

test('old volumes are removed, though never one that is in use', async () => {
  const docker = await dockerAt();
  const kind = `test-${process.pid}`;
  const Labels = { 'hardwall.volume': kind };
  const names = ['a', 'b', 'c'].map((letter) => `hardwall-${kind}-${letter}`);
  onTestFinished(() => Promise.allSettled(names.map((name) => docker.getVolume(name).remove())));
  await Promise.all(names.map((Name) => docker.createVolume({ Name, Labels })));
  const left = async () =>
    (await docker.listVolumes()).Volumes.map(({ Name }) => Name).filter((name) => names.includes(name));

  await removeOldVolumes(docker, kind, 2);
  const [used, ...others] = await left();
  expect(others).toHaveLength(1);
  const user = await docker.createContainer({ Image: box.image, Cmd: ['true'], HostConfig: { Binds: [`${used}:/v`] } });
  await removeOldVolumes(docker, kind, 0).finally(() => user.remove());
  expect(await left()).toEqual([used]);
});
