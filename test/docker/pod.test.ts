// A Pod's first process, in a Docker container that plays a node on which it cannot confine itself.

import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { podCommand } from '../../packages/kubernetes/src/manifest.js';
import { cli, folderWith } from '../support/cli.js';
import { containerTest as test } from '../support/engine.js';

const docker = (...args) => promisify(execFile)('docker', args);
const ignored = (name, errnoRet) => ({ names: [name], action: 'SCMP_ACT_ERRNO', errnoRet });

test.for([
  // The kernel exempts root from the limit on processes.
  ['0', [], /does not enforce RLIMIT_NPROC/],
  ['4321', [ignored('seccomp', 38)], /ENOSYS/],
  ['4321', [], undefined],
])('as user %s, under %j, it ends with %s', async ([user, syscalls, refusal]) => {
  const name = `pod-${randomUUID()}`;
  expect((await cli(['image', 'runner', `${name}:1`])).code).toBe(0);
  onTestFinished(() => docker('rm', '--force', name).finally(() => docker('rmi', `${name}:1`)));
  using folder = folderWith({ 'profile.json': JSON.stringify({ defaultAction: 'SCMP_ACT_ALLOW', syscalls }) });
  const limits = { processes: [64, 64] };
  const command = podCommand('idle');
  const first = podCommand('confine', JSON.stringify({ kind: 'runs', waitMs: 60_000, limits, command }));
  const options = ['--network=none', `--user=${user}`, `--security-opt=seccomp=${join(folder.path, 'profile.json')}`];
  await docker('run', '--detach', `--name=${name}`, '--entrypoint=', ...options, `${name}:1`, ...first);

  const link = docker('exec', name, ...podCommand('link', 'runs'));
  link.child.stdout.once('data', () => link.child.kill());
  const { stdout, stderr } = await link.catch((error) => error);
  if (refusal) expect([stdout, stderr]).toEqual(['', expect.stringMatching(refusal)]);
  else expect(JSON.parse(stdout)).toHaveProperty('version');
});
