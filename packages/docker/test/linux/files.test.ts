import { expect, test } from 'vitest';
import { userName, withUser } from '../../src/linux/accounts.js';
import { cpuFiles, procFiles } from '../../src/linux/machine.js';
import { planVolume } from '../../src/linux/mounts.js';

const machine = { memoryMb: 64, cores: 2, architecture: 'amd64' };
const accounts = { passwd: 'root:x:0:0::/:\napp:x:7:7::/:', group: '' };

test("our entry goes last, or before the image's for the same id", () => {
  expect(withUser(accounts, 'sandbox', 8)).toEqual({
    passwd: 'root:x:0:0::/:\napp:x:7:7::/:\nsandbox:x:8:8:Sandbox:/tmp/home:/bin/sh\n',
    group: 'sandbox:x:8:\n',
  });
  expect(withUser(accounts, 'sandbox', 7).passwd.match(/^\w+/gm)).toEqual(['root', 'sandbox', 'app']);
});

test("the name is none of the image's users or groups", () => {
  expect(userName(accounts)).toBe('sandbox');
  expect(userName({ passwd: 'sandbox:x:1:1::/:\n', group: 'sandbox2:x:1:\n' })).toBe('sandbox3');
});

test("ARM64 and a machine of many cores get the kernel's formats", () => {
  const { cpuinfo } = procFiles({ ...machine, architecture: 'arm64' });
  expect(cpuinfo!.match(/^(processor|Features|flags).*/gm)).toEqual([
    'processor\t: 0',
    'Features\t: fp asimd',
    'processor\t: 1',
    'Features\t: fp asimd',
  ]);
  expect(cpuFiles({ ...machine, cores: 36 })).toMatchObject({
    online: '0-35\n',
    'cpu35/topology/thread_siblings': '8,00000000\n',
    'cpu0/topology/core_siblings': 'f,ffffffff\n',
  });
});

test('neighbouring uids share a volume, and other contents get another', () => {
  const { name, files } = planVolume(machine, accounts, 50_000);
  expect(planVolume(machine, accounts, 50_015).name).toBe(name);
  const others = [
    planVolume(machine, accounts, 50_016),
    planVolume({ ...machine, memoryMb: 65 }, accounts, 50_000),
    planVolume(machine, { ...accounts, group: 'a:x:1:' }, 50_000),
  ];
  expect(others.map((other) => other.name)).not.toContain(name);
  expect([...files].at(-1)).toEqual(['hardwall/proc/diskstats', '']);
});
