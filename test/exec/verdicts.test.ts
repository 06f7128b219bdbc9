import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test as plainTest } from 'vitest';
import { machineCode, PROGRAMS } from '../../scripts/build/executables.mjs';
import { which } from '../../scripts/command.mjs';
import { useCommands } from '../support/commands.js';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';

const box = useCommands();
const MIB = 1 << 20;

/**
 * `touch MEGABYTES` reads all its stdin, fills that much memory, and exits at once. With a negative number it maps that
 * much of the file `data`, and with no argument it calls ptrace.
 */
const TOUCH = `
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <unistd.h>
static char input[65536];
int main(int count, char **args) {
  if (count < 2) return ptrace(PTRACE_TRACEME, 0, 0, 0);
  while (read(0, input, sizeof input) > 0);
  long bytes = atol(args[1]) << 20;
  if (bytes < 0) return !mmap(0, -bytes, PROT_READ, MAP_SHARED | MAP_POPULATE, open("data", O_RDONLY), 0);
  volatile char *memory = malloc(bytes);
  for (long at = 0; at < bytes; at += 4096) memory[at] = 1;
  if (count > 2) usleep(300000);
}`;

let files;
beforeAll(async () => {
  if (!hasEngine) return;
  const built = await box.sh('gcc -O1 touch.c -o touch', { files: { 'touch.c': TOUCH }, outputs: ['touch'] });
  files = { touch: { content: built.files.touch, mode: 0o755 } };
}, 120_000);

const touch = (megabytes, options = {}) => ({ command: './touch', args: [String(megabytes)], ...options });
function expectPeak({ usage }, megabytes) {
  expect(usage.memoryBytes / MIB).toBeGreaterThanOrEqual(megabytes);
  expect(usage.memoryBytes / MIB).toBeLessThan(megabytes + 2);
}

test('memoryMb is the line between ok and out-of-memory, whatever ran before and however large stdin is', async () => {
  await using workspace = await box.sandbox.workspace({ files, limits: { memoryMb: 64, pids: 1 } });
  const stdin = new Uint8Array(24 * MIB);
  for (const [megabytes, options] of [[67], [61], [30], [2], [61, { stdin }], [67, { stdin }]]) {
    const result = await workspace.exec(touch(megabytes, options));
    expect([megabytes, result.status]).toEqual([megabytes, megabytes > 64 ? 'out-of-memory' : 'ok']);
    if (result.status === 'ok') expectPeak(result, megabytes);
  }
});

test("a compiler's peak is not the program's", async () => {
  const run = (megabytes) =>
    box.sandbox.exec({ language: 'c', code: TOUCH, args: [String(megabytes)], limits: { memoryMb: 16 } });
  const [under, over] = await Promise.all([run(13), run(19)]);
  expect([under.status, over.status]).toEqual(['ok', 'out-of-memory']);
  expectPeak(under, 13);
});

test('processes and files count together, and a workspace that is too full can be emptied', async () => {
  await using workspace = await box.sandbox.workspace({ files, limits: { memoryMb: 64 } });
  const status = async (code) => (await workspace.exec({ language: 'shell', code })).status;
  expect(await status('./touch 30 stay & ./touch 30 stay; wait')).toBe('ok');
  expect(await status('./touch 34 stay & ./touch 34 stay; wait')).toBe('out-of-memory');
  expect(await status('./touch 60; ./touch 60')).toBe('ok');
  await workspace.writeFile('data', new Uint8Array(40 * MIB));
  expect([await status('./touch 20'), await status('./touch 28')]).toEqual(['ok', 'out-of-memory']);
  expect(await status('./touch -40')).toBe('ok');
  await workspace.writeFile('more', new Uint8Array(28 * MIB));
  expect(await status('sleep 0.3; rm more')).toBe('ok');
});

test("pages mapped from the image's files are in the figure, but are not held against the limit", async () => {
  const code = `
import glob, mmap, time
file = open(glob.glob('/usr/lib/gcc/*/*/cc1plus')[0], 'rb')
pages = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
sum(pages[at] for at in range(0, len(pages), 4096))
time.sleep(0.3)`;
  const result = await box.python(code, { limits: { memoryMb: 16 } });
  expect(result.status).toBe('ok');
  expect(result.usage.memoryBytes).toBeGreaterThan(24 * MIB);
});

test('a command is not charged for what other commands and uploads use', async () => {
  await using workspace = await box.sandbox.workspace({ files, limits: { memoryMb: 16 } });
  for (const other of [() => workspace.exec(touch(13)), () => workspace.writeFile('big', new Uint8Array(20 * MIB))]) {
    const cat = await workspace.spawn({ command: 'cat' });
    const stdin = cat.stdin.getWriter();
    await stdin.write(Buffer.from('x'));
    await cat.stdout.getReader().read();
    await other();
    await stdin.close();
    expect((await cat.result).status).toBe('ok');
    expect((await cat.result).usage.memoryBytes).toBeLessThan(4 * MIB);
  }
});

test('a failure or a timeout says that seccomp killed a child', async () => {
  await using workspace = await box.sandbox.workspace({ files });
  const run = (code) => workspace.exec({ language: 'shell', code });
  expect(await run('./touch; exit 3')).toMatchObject({
    status: 'error',
    error: { message: expect.stringMatching(/code 3\. One of its processes seems to have been killed .* ptrace/) },
  });
  const code = `
import os
os.waitid(os.P_PID, os.posix_spawn('./touch', ['touch'], {}), os.WEXITED | os.WNOWAIT)
while True: pass`;
  const neverWaits = () => workspace.exec({ language: 'python', code, limits: { cpuMs: 400 } });
  const seen = { status: 'timeout', error: { message: expect.stringContaining('One of its processes was killed') } };
  expect(await neverWaits()).toMatchObject(seen);
  await workspace.spawn({ command: 'cat' });
  expect(await neverWaits()).toMatchObject(seen);
  expect((await run('exit 3')).error.message).toBe('The command exited with code 3.');
});

plainTest.runIf(process.platform === 'linux' && which('as')).for(PROGRAMS)(
  "the %s's bytes are its instructions",
  (program) => {
    const listing = join(import.meta.dirname, `../../packages/runner/${program}/${process.arch}.s`);
    const cwd = scratchFolder();
    execFileSync('as', ['-o', 'launcher.o', listing], { cwd });
    execFileSync('objcopy', ['-O', 'binary', '-j', '.text', 'launcher.o', 'code'], { cwd });
    expect(machineCode(readFileSync(listing, 'utf8'))).toEqual(readFileSync(join(cwd, 'code')));
  },
);
