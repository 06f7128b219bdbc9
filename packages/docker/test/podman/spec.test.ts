import { expect, test } from 'vitest';
import { addCommandSettings } from '../../src/commands/settings.js';
import { hardenedSettings } from '../../src/container/settings.js';
import { podmanSpec } from '../../src/podman/spec.js';

function commandSettings() {
  const mounts = [{ Type: 'volume', Source: 'runner', Target: '/hardwall', ReadOnly: true }];
  const spec = {
    image: 'image',
    command: ['runner'],
    seccomp: '{}',
    limits: { memoryBytes: 1000, cpus: 0.5, pids: 7, openFiles: 9 },
    extend: (settings, uid) => addCommandSettings(settings, { uid, image: {}, mounts, diskMb: 8 }),
  };
  return hardenedSettings(spec, { uid: 50_000, labels: {}, runtime: undefined });
}

test('no setting of a container is left out of the translation by accident', () => {
  const read = new Set();
  const watched = (object) => new Proxy(object, { get: (target, key) => read.add(key) && target[key] });
  const settings = commandSettings();
  podmanSpec('name', watched({ ...settings, HostConfig: watched(settings.HostConfig) }), '/profile.json');
  // Each of these is fixed in the translation, or is what Podman does anyway.
  expect(Object.keys({ ...settings, ...settings.HostConfig }).filter((key) => !read.has(key))).toEqual(
    'Cmd Env StopSignal Tty StdinOnce AttachStdin AttachStdout AttachStderr NetworkDisabled Init ReadonlyPaths'.split(
      ' ',
    ),
  );
});

test('the limits and the confinement keep their values', () => {
  expect(podmanSpec('name', commandSettings(), '/profile.json')).toMatchObject({
    user: '50000:50000',
    netns: { nsmode: 'none' },
    cap_drop: ['ALL'],
    no_new_privileges: true,
    seccomp_profile_path: '/profile.json',
    read_only_filesystem: true,
    read_write_tmpfs: false,
    image_volume_mode: 'ignore',
    volumes: [{ Name: 'runner', Dest: '/hardwall', Options: ['ro'] }],
    resource_limits: {
      memory: { limit: 1000, swap: 1000 },
      cpu: { period: 100_000, quota: 50_000 },
      pids: { limit: 7 },
    },
  });
});
