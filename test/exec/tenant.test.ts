import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { dockerAt } from '../docker/support.js';
import { firstOutput, PRINT_ID, useCommands } from '../support/commands.js';
import { startDaemon } from '../support/daemon.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();

/** Runs shell code, and gives the id of its container apart from the rest of its output. */
async function run(code: string, options = {}, sandbox = box.sandbox) {
  const result = await sandbox.exec({ language: 'shell', code: `${PRINT_ID}\n${code}`, tenant: 'one', ...options });
  expect(result.stdout).toMatch(/^[0-9a-f]{64}\n/);
  return { ...result, id: result.stdout.slice(0, 64), stdout: result.stdout.slice(65) };
}
const python = (code: string) => `python3 - <<'END'\n${code}\nEND`;

const LITTER = `
import ctypes, fcntl, os, socket, struct, subprocess
libc = ctypes.CDLL(None)
subprocess.Popen(['sleep', '600'], start_new_session=True)

# Two sockets that are each in flight to the other, with a file that has no name.
a, b = socket.socketpair()
named = socket.socket(socket.AF_UNIX)
named.bind('\\0left')
with open('/tmp/nameless', 'w') as file:
    file.write('x' * 100000)
    file.flush()
    fcntl.flock(file, fcntl.LOCK_EX)
    os.unlink(file.name)
    for end in a, b:
        socket.send_fds(end, [b'x'], [a.fileno(), b.fileno(), named.fileno(), file.fileno()])

# These do nothing where the seccomp profile or the kernel lacks them.
libc.shmget(7, 4096, 0o1000), libc.semget(7, 1, 0o1000), libc.msgget(7, 0o1000)
libc.mq_open(b'/left', os.O_CREAT | os.O_RDWR, 0o600, None)

for root in '/workspace', '/tmp', '/dev/shm':
    os.chdir(root)
    open(b'\\xff\\xfe', 'w').close()
    os.mkfifo('fifo')
    os.symlink('/usr', 'link')
    os.makedirs(b'closed\\xff/inner')
    os.chmod(b'closed\\xff', 0)
    libc.setxattr(b'.', b'user.left', b'x', 1, 0)
    libc.ioctl(os.open('.', os.O_RDONLY), 0x40086602, struct.pack('l', 0x40))
    for _ in range(2100):
        os.mkdir('d')
        os.chdir('d')
    os.utime(root, (1, 1))
os.rmdir('/tmp/home')
os.symlink('/workspace', '/tmp/home')
for root in '/workspace', '/tmp', '/dev/shm':
    os.chmod(root, 0o1000)
`;

const LOOK = `
import ctypes, os, socket, time
libc = ctypes.CDLL(None)
socket.socket(socket.AF_UNIX).bind('\\0left')
print(libc.shmget(7, 0, 0), libc.semget(7, 0, 0), libc.msgget(7, 0), libc.mq_open(b'/left', os.O_RDWR))
for root in '/workspace', '/tmp', '/tmp/home', '/dev/shm':
    flags, found, space = ctypes.create_string_buffer(8), os.lstat(root), os.statvfs(root)
    libc.ioctl(os.open(root, os.O_RDONLY), ctypes.c_ulong(0x80086601), flags)
    print(root, len(os.listdir(root)), oct(found.st_mode), os.listxattr(root), flags.raw, space.f_bfree, space.f_ffree)
    assert min(found.st_atime, found.st_mtime) > time.time() - 3600
print([name for name in os.listdir('/proc') if name.isdigit() and b'sleep' in open(f'/proc/{name}/cmdline', 'rb').read()])
`;

test("a tenant's next command gets the same container, with nothing left in it", async () => {
  const fresh = await run(python(LOOK));
  const litter = await run(python(LITTER));
  const after = await run(python(LOOK));
  expect([fresh, litter, after]).toMatchObject(Array(3).fill({ status: 'ok', stderr: '', id: fresh.id }));
  expect(after.stdout).toBe(fresh.stdout);
  expect(after.stdout).toMatch(/^-1 -1 -1 -1\n\/workspace 0 0o40755 \[\].*\n\[\]\n$/s);
});

test("only commands with one key share a container, and the sandbox's key for runs is not one", async () => {
  await using sandbox = box.create({ tenant: 'one', pool: { containers: 4 } });
  const ids = [];
  for (const tenant of ['one', 'two', undefined, 'one']) ids.push((await run('', { tenant }, sandbox)).id);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 2, 0]);
});

test('many commands take turns in the containers that the pool has', async () => {
  await using sandbox = box.create({ pool: { containers: 2 } });
  const results = await Promise.all(Array.from({ length: 30 }, () => run('ls; touch mark', {}, sandbox)));
  expect(results).toMatchObject(Array(30).fill({ status: 'ok', stdout: '' }));
  expect(new Set(results.map(({ id }) => id)).size).toBeLessThanOrEqual(2);
});

test("how one command ended does not colour the next one's verdict", async () => {
  const limits = { memoryMb: 48, pids: 16, diskMb: 4 };
  const cancel = new AbortController();
  const { printed, onOutput } = firstOutput();
  void printed.then(() => cancel.abort());
  const threads = 'import threading, time\nfor _ in range(40): threading.Thread(target=time.sleep, args=[9]).start()';
  const endings = [
    ['timeout', 'sleep 600', { limits: { ...limits, timeoutMs: 500 } }],
    ['timeout', 'while :; do :; done', { limits: { ...limits, cpuMs: 200 } }],
    ['cancelled', 'sleep 600', { signal: cancel.signal, onOutput }],
    ['too-many-processes', python(threads)],
    ['error', 'head -c 9M /dev/zero > full'],
    ['ok', 'hardwall-tool one', { tools: { one: () => 1 } }],
    ['out-of-memory', python("b'x' * (200 << 20)")],
  ] as const;
  for (const [status, code, options] of endings) {
    const ended = await run(code, { limits, ...options });
    const next = await run('echo "$HARDWALL_TOOLS"; exit 3', { limits });
    expect([ended.status, next.status, next.error.limit, next.stdout]).toEqual([status, 'error', undefined, '\n']);
    expect(next.usage.cpuMs).toBeLessThan(150);
    expect(next.id === ended.id).toBe(status !== 'out-of-memory');
  }
});

test("a container that shrank after a compile has the compiler's limits again for the next", async () => {
  const code = `#include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main(int count, char **args) {
      system("${PRINT_ID}");
      size_t bytes = (size_t) atoi(args[1]) << 20;
      char *volatile block = malloc(bytes);
      memset(block, 1, bytes);
      return block[0] - 1;
    }`;
  // With this table, the compiler needs far more memory than the program may have.
  const heavy = `${code}\nchar table[] = {${'1,'.repeat(600_000)}};`;
  const request = { language: 'c', tenant: 'one', limits: { memoryMb: 16, pids: 8 } };
  const first = await box.sandbox.exec({ ...request, code, args: ['1'] });
  const second = await box.sandbox.exec({ ...request, code: heavy, args: ['100'] });
  expect(first).toMatchObject({ status: 'ok', stdout: expect.stringMatching(/^\w{64}\n$/) });
  expect(second).toMatchObject({ status: 'out-of-memory', phase: 'run', stdout: first.stdout });
});

test('a container with a port in TIME_WAIT is replaced', async () => {
  const serve = python(`
import socket
server = socket.socket()
server.bind(('127.0.0.1', 8000))
server.listen()
client = socket.create_connection(('127.0.0.1', 8000))
server.accept()[0].close()
client.recv(1)`);
  const [first, second] = [await run(serve), await run(serve)];
  expect([first.status, second.status]).toEqual(['ok', 'ok']);
  expect(second.id).not.toBe(first.id);
});

test('a command can tell from the pid counter that others ran before it', async () => {
  const [first, second] = [await run('echo $$'), await run('echo $$')];
  expect(Number(second.stdout)).toBeGreaterThan(Number(first.stdout));
});

test("a command's memory and changed files are its own", async () => {
  const hold = (megabytes: number) => python(`b'x' * (${megabytes} << 20)`);
  const options = { files: { given: 'x' }, outputs: ['*'], onlyChanged: true };
  const results = [
    await run(hold(30), options),
    await run(`${hold(120)}\ntouch made`, options),
    await run(hold(30), options),
  ];
  expect(new Set(results.map(({ id }) => id)).size).toBe(1);
  expect(results.map(({ files }) => Object.keys(files))).toEqual([[], ['made'], []]);
  expect(Math.abs(results[2].usage.memoryBytes - results[0].usage.memoryBytes)).toBeLessThan(2 << 20);
});

test.for(['gVisor', 'another profile'])(
  'a container whose runner is not protected serves once: %s',
  async (where, { skip }) => {
    skip(where === 'gVisor' && !(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
    const seccomp = where === 'gVisor' ? undefined : readFileSync('seccomp/program-v1.json', 'utf8');
    await using sandbox = box.create({
      docker: { runtime: where === 'gVisor' ? 'runsc' : undefined },
      pool: { containers: 1 },
    });
    const result = await sandbox.exec({ command: 'true', tenant: 'one', seccomp });
    expect(result).toMatchObject({ status: 'ok' });
    expect((await sandbox.stats()).containers).toMatchObject({ idle: 0, stopping: 1 });
  },
);

test("in a daemon a key is one identity's, through a client and through HTTP", async () => {
  await using daemon = await startDaemon({
    images: { shell: box.image },
    docker: { pull: false },
    policy: { trust: undefined },
  });
  const [alice, bob] = [await daemon.client('alice'), await daemon.client('bob')];
  const post = async () =>
    (await (await daemon.post('/v1/exec', { language: 'shell', code: PRINT_ID, tenant: 'http' })).json()).stdout.trim();
  const ids = [];
  for (const client of [alice, alice, bob]) ids.push((await run('', {}, client)).id);
  ids.push(await post(), await post());
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3, 3]);
});

test('a workspace refuses a tenant, and a key is a short string', async () => {
  const refusal = { code: 'INVALID_OPTIONS', message: expect.stringContaining('tenant') };
  await expect(box.sandbox.workspace({ tenant: 'one' })).rejects.toMatchObject(refusal);
  await using workspace = await box.sandbox.workspace();
  await expect(workspace.exec({ command: 'true', tenant: 'one' })).rejects.toMatchObject(refusal);
  await expect(workspace.spawn({ command: 'true', tenant: 'one' })).rejects.toMatchObject(refusal);
  for (const tenant of ['', 7, 'x'.repeat(1025)])
    await expect(box.sandbox.exec({ command: 'true', tenant })).rejects.toMatchObject(refusal);
});
