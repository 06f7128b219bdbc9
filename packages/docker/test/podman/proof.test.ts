import { expect, test } from 'vitest';
import { checkCapabilities } from '../../src/connect/capabilities.js';
import { judgeProof, proveLimits } from '../../src/podman/proof.js';

const info = { OSType: 'linux', CgroupVersion: '2', SecurityOptions: ['name=rootless'] };
const mounts = 'overlay / overlay ro 0 0\nproc /proc proc rw 0 0\ntmpfs /run/secrets tmpfs ro 0 0';
const sound = ['268435456', '0', '64', '100000 100000', 'NoNewPrivs:\t1\nSeccomp:\t2\n', mounts, 'sent', 'null pts'];

test('limits that the kernel shows are accepted, whatever Podman reports', () => {
  expect(() => checkCapabilities({ ...info, SwapLimit: false, CpuCfsQuota: false }, undefined, true)).not.toThrow();
  expect(() => judgeProof(info, sound)).not.toThrow();
});

test.for([
  ['a memory limit', 0, 'max'],
  ['a swap limit', 1, 'max'],
  ['a process limit', 2, '2048'],
  ['a CPU limit', 3, 'max 100000'],
  ['a seccomp profile', 4, 'Seccomp:\t0\n'],
])('%s that the kernel does not show is refused', ([limit, index, unlimited]) => {
  for (const text of [unlimited, ''])
    expect(() => judgeProof(info, sound.with(index, text))).toThrow(`cannot enforce ${limit}. `);
});

test('a mount that the host adds to every container is refused', () => {
  expect(() => judgeProof(info, sound.with(5, `${mounts}\ntmpfs /shared tmpfs rw 0 0`))).toThrow(
    /LIMIT_UNENFORCEABLE: Podman mounts \/shared /,
  );
});

test('so are a device and a folder in /dev', () => {
  expect(() => judgeProof(info, sound.with(7, 'kvm null'))).toThrow('Podman mounts /dev/kvm ');
  expect(() => judgeProof(info, sound.with(5, `${mounts}\ntmpfs /dev/shm tmpfs rw 0 0`))).toThrow('mounts /dev/shm ');
});

test('a container that may not signal its own processes is refused', () => {
  expect(() => judgeProof(info, sound.with(6, 'EACCES'))).toThrow(/may not send signals \(EACCES\).*runc/);
});

test('Podman on cgroup v1 is refused', () => {
  expect(() => checkCapabilities({ ...info, CgroupVersion: '1' }, undefined, true)).toThrow('only on cgroup v2');
});

test('a controller that the user was not given is named as a limit, with the mend', async () => {
  const engine = { info: { CgroupVersion: '2', SecurityOptions: ['name=rootless'] }, runnerImage: 'runner' };
  const refusedWith = (message) => proveLimits(engine, '{}', () => Promise.reject(new Error(message)));
  await expect(
    refusedWith(
      'preparing container 89a7 for attach: crun: controller `cpu` is not available under /sys/fs/cgroup/user.slice',
    ),
  ).rejects.toThrow(/^LIMIT_UNENFORCEABLE.*enforce a CPU limit\. .*Delegate=cpu memory pids/);
  await expect(refusedWith('no space left on device')).rejects.toThrow(/^no space left on device$/);
});
