// The short suite that `npm run test:platforms` runs against each emulated machine. It uses Node's own test runner, since
// the machines have nothing installed but the package. They are slow, so nothing here depends on time.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createSandbox } from 'hardwall';

const MIB = 2 ** 20;
const timeoutMs = 600_000;
const image = 'hardwall-test-busybox';
const sandbox = createSandbox({
  limits: { timeoutMs },
  exec: { image, limits: { timeoutMs, memoryMb: 64, pids: 16, diskMb: 8 } },
  pool: { isolates: 1, containers: 1 },
});
after(() => sandbox.close());

const shell = (script, request) => ({ command: 'sh', args: ['-c', script], ...request });
const sh = (script, request) => sandbox.exec(shell(script, request));
/** Unlike a comparison of the fields alone, a failure shows the whole result. */
function expect(result, wanted) {
  const seen = Object.fromEntries(Object.keys(wanted).map((key) => [key, result[key]]));
  assert.deepEqual(seen, wanted, JSON.stringify(result).slice(0, 2000));
}
const tools = { add: (a, b) => a + b };

for (const [tier, trust] of Object.entries({ isolate: 'semi-trusted', container: 'untrusted' })) {
  test(`${tier}: TypeScript calls a tool`, async () => {
    const code = 'const sum: number = await add(1, 2); return sum.toLocaleString("de", { minimumFractionDigits: 1 })';
    expect(await sandbox.run(code, { trust, tools }), { status: 'ok', value: '3,0', tier });
  });
}

test('container: every pair of bytes goes in and comes back', async () => {
  const input = new Uint8Array(Uint16Array.from({ length: 2 ** 18 }, (_, index) => index).buffer);
  const { value } = await sandbox.run('input', { trust: 'untrusted', input });
  assert.ok(Buffer.from(value).equals(input));
});

test('container: a spin is stopped', async () => {
  expect(await sandbox.run('for (;;);', { trust: 'untrusted', limits: { timeoutMs: 2000 } }), { status: 'timeout' });
});

test('container: memory outside the heap is limited', async () => {
  const code = `const all = [], text = 'x'.repeat(1e6), segmenter = new Intl.Segmenter();
    for (let n = 0; n < 400; n++) all.push(segmenter.segment(text))`;
  expect(await sandbox.run(code, { trust: 'untrusted', limits: { memoryMb: 32 } }), { status: 'out-of-memory' });
});

// These share a tenant, so that most need no new container, and each shows that the wipe before it worked.
const tenant = 'suite';

test('a command has stdin, files, outputs and an exit code', async () => {
  const request = { stdin: 'a', files: { in: 'b' }, outputs: ['out'], tenant };
  const result = await sh('cat - in > out; echo said; echo warned >&2; exit 3', request);
  expect(result, { status: 'error', exitCode: 3, stdout: 'said\n', stderr: 'warned\n' });
  assert.equal(Buffer.from(result.files.out).toString(), 'ab');
});

test("a tenant's next command gets the same container, wiped", async () => {
  const first = await sh('echo > /tmp/a; echo > /dev/shm/a; mkdir b; sleep 600 & echo $$', { tenant });
  const { stdout } = await sh('echo $$ /tmp/* /dev/shm/* * /proc/[0-9]*', { tenant });
  const pid = Number.parseInt(stdout);
  assert.ok(pid > Number(first.stdout), 'the pids started again, so the container is a new one');
  assert.equal(stdout, `${pid} /tmp/home /dev/shm/* * /proc/1 /proc/${pid}\n`);
});

test('a command has a name, and made-up files in /proc', async () => {
  const { stdout } = await sh('id -un; cat /proc/loadavg /sys/devices/system/cpu/online /proc/meminfo', { tenant });
  assert.match(stdout, /^sandbox\n0.00 0.00 0.00 1\/1 1\n0\nMemTotal: +65536 kB\n/);
});

test('a command calls a tool', async () => {
  const result = await sh('hardwall-tool add 2 3', { tools, tenant });
  expect(result, { status: 'ok', stdout: '5\n' });
});

test('the launcher reports a missing program', async () => {
  expect(await sandbox.exec({ command: 'missing', tenant }), { status: 'error', exitCode: 127 });
});

test("a command's memory is its own peak", async () => {
  const large = await sh('dd if=/dev/zero of=/dev/null bs=40M count=1', { tenant });
  const small = await sh('echo', { tenant });
  expect(large, { status: 'ok' });
  const [more, less] = [large, small].map(({ usage }) => usage.memoryBytes / MIB);
  assert.ok(more >= 40 && more < 46 && less < 6, `${more} and ${less} MiB`);
});

test('the disk is limited, in bytes and in entries', async () => {
  const { error, stdout } = await sh('cat /proc/mounts; for n in 1 2; do dd if=/dev/zero of=$n bs=1M count=5; done', {
    tenant,
  });
  assert.equal(error.limit, 'diskMb');
  assert.match(stdout, / \/workspace tmpfs \S*nr_inodes=200000/);
});

test('a forbidden system call kills', async () => {
  expect(await sandbox.exec({ command: 'unshare', args: ['-U', 'echo'], tenant }), { status: 'policy-violation' });
});

test('processes are limited', async () => {
  const script = 'n=0; while [ $((n += 1)) -le 40 ]; do sleep 600 & done';
  expect(await sh(script, { tenant }), { status: 'too-many-processes' });
});

for (const [who, megabytes] of Object.entries({ runner: 72, kernel: 300 })) {
  test(`memory is limited by the ${who}`, async () => {
    const script = `dd if=/dev/zero of=/dev/null bs=${megabytes}M count=1`;
    expect(await sh(script, { tenant }), { status: 'out-of-memory' });
  });
}

test("a preset's program gets its own limits after its compiler's", async () => {
  // This stands in for a compiler. The program that it makes prints the container's limits.
  const compiler = `#!/bin/sh
    while [ "$1" != -o ]; do shift; done
    echo '#!/bin/sh' > "$2"; echo 'cd /sys/fs/cgroup; cat memory.max memory.swap.max pids.max cpu.max' >> "$2"
    /bin/busybox chmod +x "$2"`;
  const files = Object.fromEntries(['cc', 'gcc'].map((name) => [name, { content: compiler, mode: 0o755 }]));
  const result = await sandbox.exec({
    language: 'c',
    code: '',
    files,
    env: { PATH: '/workspace:/bin' },
    unbuffered: false,
  });
  expect(result, { status: 'ok', stdout: `${96 * MIB}\n0\n20\n100000 100000\n` });
});

test('a workspace keeps its files, and outlives a timeout', async () => {
  await using workspace = await sandbox.workspace({ image, limits: { timeoutMs, cpus: 1 } });
  await workspace.writeFile('a/b', 'kept');
  expect(await workspace.exec(shell('sleep 600', { limits: { timeoutMs: 1000 } })), { status: 'timeout' });
  expect(await workspace.exec(shell('cat a/b > c')), { status: 'ok' });
  assert.equal(Buffer.from(await workspace.readFile('c')).toString(), 'kept');
});
