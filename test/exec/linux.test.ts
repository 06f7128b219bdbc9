// `npm run test:ordinary` compares many more commands with plain Docker.

import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { docker, useCommands } from '../support/commands.js';
import { hasEngine, containerTest as test } from '../support/engine.js';

const box = useCommands();

let workspace;
beforeAll(async () => {
  if (hasEngine) workspace = await box.sandbox.workspace({ limits: { memoryMb: 300, cpus: 0.9 } });
});
afterAll(() => workspace?.close());
const sh = (code, options = {}) => workspace.exec({ language: 'shell', code, ...options });

test('/proc and /sys describe the container', async () => {
  const { stdout } = await sh(`
    grep MemTotal /proc/meminfo | tr -s ' '
    grep -c ^processor /proc/cpuinfo; grep -c '^cpu[0-9]' /proc/stat; getconf _NPROCESSORS_ONLN; nproc
    cat /sys/devices/system/cpu/{online,possible,present} /proc/loadavg /proc/uptime
    lscpu --parse=cpu,core,socket | grep -v '#'`);
  expect(stdout).toBe('MemTotal: 307200 kB\n1\n1\n1\n1\n0\n0\n0\n0.00 0.00 0.00 1/1 1\n60.00 60.00\n0,0,0\n');
});

test("a script can read a new UUID, and not the host's boot id", async () => {
  expect((await sh('cd /proc/sys/kernel/random; wc -c <uuid; wc -c <boot_id')).stdout).toBe('37\n0\n');
});

test("a compiled program sees the run's memory, and not the compiler's", async () => {
  const code = '#include <stdlib.h>\nint main(void) { return system("head -1 /proc/meminfo"); }';
  expect((await box.sandbox.exec({ language: 'c', code, limits: { memoryMb: 70 } })).stdout).toMatch(/ 71680 kB/);
});

test("the uid has a name, a group and a home, beside the image's users", async () => {
  const { stdout } = await sh('id -un; id -gn; echo $USER ~sandbox; test -w ~sandbox && id -u nobody');
  expect(stdout).toBe('sandbox\nsandbox\nsandbox /tmp/home\n65534\n');
});

test('interfaces can be listed, and no other kind of netlink opens', async () => {
  const code = `
import socket
print(socket.if_nameindex())
for protocol in range(32):
    try: socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, protocol); print(protocol)
    except OSError: pass`;
  expect((await workspace.exec({ language: 'python', code })).stdout).toBe("[(1, 'lo')]\n0\n");
});

test('a sanitized program ends, whatever its options, and an overflow is still caught', async () => {
  const files = { 'a.c': 'int main(int n, char **v) { char *p = __builtin_calloc(1, 1); return p[n - 1]; }' };
  const env = { ASAN_OPTIONS: 'detect_leaks=1', LSAN_OPTIONS: 'exitcode=9' };
  const result = await sh('gcc -fsanitize=address a.c && ./a.out && echo ended && ./a.out over', { files, env });
  expect(result).toMatchObject({ stdout: 'ended\n', exitCode: 9, stderr: expect.stringContaining('buffer-overflow') });
});

test('an image with linked, missing or clashing accounts gets a user too', async () => {
  const image = 'hardwall-test-accounts';
  const change = "printf 'sandbox:x:1000:1000::/:' > /users && ln -sf ../users /etc/passwd && rm /etc/group";
  execFileSync('docker', ['build', '--quiet', '--network', 'none', '--tag', image, '-'], {
    input: `FROM ${box.image}\nRUN ${change}`,
  });
  onTestFinished(() => docker('rmi', '--force', image));
  await using sandbox = box.create({ pool: { containers: 1 }, docker: { uidBase: 41_007 } });
  const { stdout } = await sandbox.exec({ image, language: 'shell', code: 'id; id -u sandbox; echo $USER' });
  expect(stdout).toBe('uid=41007(sandbox2) gid=41007(sandbox2) groups=41007(sandbox2)\n1000\nsandbox2\n');
});
