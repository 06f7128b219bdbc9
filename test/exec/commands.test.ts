import { createHash, randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { z } from 'zod';
import { samples, STDIN, STDOUT } from '../../scripts/presets/samples.mjs';
import { useCommands } from '../support/commands.js';
import { hasEngine, containerTest as test } from '../support/engine.js';

const box = useCommands();
const text = (bytes) => Buffer.from(bytes).toString();

/** For what does not turn on a container's being new, or on its size. */
let workspace;
beforeAll(async () => {
  if (hasEngine) workspace = await box.sandbox.workspace();
});
afterAll(() => workspace?.close());
const sh = (code, options) => workspace.exec({ language: 'shell', code, ...options });

describe('presets', () => {
  // Python's sample uses multiprocessing, asyncio, subprocess and a thread.
  test.for(['shell', 'python', 'c', 'cpp'])('%s runs its sample', async (language) => {
    const { code } = samples.find((sample) => sample.language === language);
    const result = await box.sandbox.exec({ language, code, stdin: STDIN });
    expect(result).toMatchObject({ status: 'ok', exitCode: 0, signal: null, stdout: STDOUT, stderr: '', phase: 'run' });
  });

  test('code saved with a BOM and CRLF runs as clean code does, under any spelling of its language', async () => {
    const result = await workspace.exec({
      language: 'Bash',
      code: '\ufeffif true; then\r\n  echo "$1"\r\nfi\r\n',
      args: ['a b'],
    });
    expect(result).toMatchObject({ status: 'ok', stdout: 'a b\n' });
  });

  test('code imports the files beside it, replaces none of them, and is no output of its own', async () => {
    const result = await box.python('import main; print(main.answer)', {
      files: { 'main.py': 'answer = 42' },
      outputs: ['*.py'],
    });
    expect(result.stdout).toBe('42\n');
    expect(Object.keys(result.files)).toEqual(['main.py']);
  });

  test("a preset's variables reach its compiler, under the caller's", async () => {
    const go = { content: '#!/bin/sh\necho $GOPROXY $GOTOOLCHAIN; exit 1', mode: 0o755 };
    const env = { PATH: '/workspace', GOTOOLCHAIN: 'mine' };
    const result = await workspace.exec({ language: 'go', code: '', files: { go }, env });
    expect(result).toMatchObject({ phase: 'compile', stdout: 'off mine\n' });
  });

  test("a failure to compile has the compiler's own message", async () => {
    const result = await box.sandbox.exec({ language: 'c', code: 'int main(void) { return nope; }' });
    expect(result).toMatchObject({ status: 'error', phase: 'compile', exitCode: 1 });
    expect(result.stderr).toMatch(/main\.c:1:\d+: error: .nope. undeclared/);
  });

  test('compiling has limits of its own', async () => {
    const result = await workspace.exec({
      language: 'cpp',
      code: '#include <regex>\nint main() {}',
      compileLimits: { timeoutMs: 20 },
    });
    expect(result).toMatchObject({ status: 'timeout', phase: 'compile', error: { limit: 'timeoutMs' } });
  });

  test("the run's limits and usage leave the compiler out, and still bind the run", async () => {
    // The header makes the compiler pass each of the run's limits.
    const code = '#include <iostream>\nint main() { std::cout << "x"; }';
    const limits = { cpuMs: 150, memoryMb: 16, pids: 1 };
    const small = await box.sandbox.exec({ language: 'cpp', code, limits });
    expect(small).toMatchObject({ status: 'ok', stdout: 'x' });
    expect(small.usage.cpuMs).toBeLessThan(150);
    expect(small.usage.memoryBytes ?? 0).toBeLessThan(16 << 20);
    const hog =
      'volatile char all[100 << 20]; int main(void) { for (int i = 0; i < 100 << 20; i += 4096) all[i] = 1; }';
    const large = await box.sandbox.exec({ language: 'c', code: hog, limits: { memoryMb: 16 } });
    expect(large).toMatchObject({ status: 'out-of-memory', phase: 'run' });
  });
});

describe('command and args', () => {
  test('no word passes through a shell', async () => {
    const args = ['$(id)', '; exit 3', '*', '', "it's\n", '--', 'é😀'];
    const result = await workspace.exec({ command: 'printf', args: ['[%s]', ...args] });
    expect(result.stdout).toBe(args.map((word) => `[${word}]`).join(''));
  });

  test('env and cwd apply, and HOME, /tmp and the workspace can be written and run from', async () => {
    const script = 'for d in . "$HOME" /tmp; do cp /bin/true "$d/t" && "$d/t" || exit; done; echo "$PWD $WORD"';
    const result = await workspace.exec({
      command: 'sh',
      args: ['-c', script],
      cwd: '/workspace/a/b',
      env: { WORD: 'x=$y' },
    });
    expect(result).toMatchObject({ status: 'ok', stdout: '/workspace/a/b x=$y\n' });
  });

  test('a program that cannot start says why', async () => {
    const absent = await workspace.exec({ command: 'ls -l' });
    expect(absent).toMatchObject({ status: 'error', exitCode: 127, error: { name: 'LaunchError' } });
    expect(absent.error.message).toMatch(/"ls -l" could not be started.*PATH/);
    const plain = await workspace.exec({ command: './run', files: { run: '#!/bin/sh\necho hi' } });
    expect(plain).toMatchObject({ exitCode: 126, error: { message: expect.stringContaining('not executable') } });
    const marked = await workspace.exec({
      command: './run',
      files: { run: { content: '#!/bin/sh\necho hi', mode: 0o755 } },
    });
    expect(marked.stdout).toBe('hi\n');
  });

  test('check judges a command that succeeded', async () => {
    const echo = (check) => workspace.exec({ command: 'echo', args: ['4'], check });
    expect((await echo(({ stdout }) => stdout === '4\n')).status).toBe('ok');
    expect(await echo(() => ({ pass: false, reason: 'not 5' }))).toMatchObject({
      status: 'check-failed',
      stdout: '4\n',
      error: { message: expect.stringContaining('not 5') },
    });
    expect((await echo(z.object({ stdout: z.literal('5\n') }))).status).toBe('check-failed');
    const never = await workspace.exec({
      command: 'true',
      check: () => new Promise(() => {}),
      limits: { timeoutMs: 500 },
    });
    expect(never.status).toBe('timeout');
  });
});

describe('streams', () => {
  test('all three flow at once, and each keeps its head and tail', async () => {
    const stdin = `first\n${'0123456789abcde\n'.repeat(500_000)}last\n`;
    const live = { stdout: 0, stderr: 0 };
    const onOutput = ({ stream, bytes }) => void (live[stream] += bytes.length);
    const result = await sh('tee /dev/stderr', { stdin, onOutput, limits: { outputBytes: 12 } });
    expect(result).toMatchObject({
      status: 'ok',
      stdout: 'first\n\nlast\n',
      stderr: 'first\n\nlast\n',
      stdoutTruncated: true,
      stderrTruncated: true,
    });
    expect(live).toEqual({ stdout: stdin.length, stderr: stdin.length });
  });

  test('stdin ends when none is given, and need not be read when it is', async () => {
    expect(await sh('cat; echo ended')).toMatchObject({ status: 'ok', stdout: 'ended\n' });
    expect((await sh('exec <&-; sleep 0.1', { stdin: new Uint8Array(4 << 20) })).status).toBe('ok');
  });

  test('a character that is written a byte at a time arrives whole', async () => {
    const result = await workspace.exec({
      language: 'python',
      code: 'import os, time\nfor b in "é€😀".encode(): os.write(1, bytes([b])); time.sleep(0.005)',
    });
    expect(result.stdout).toBe('é€😀');
  });

  test.for([
    ['python', 'import time\nprint("before")\ntime.sleep(60)'],
    ['c', '#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts("before"); sleep(60); }'],
  ])('what %s printed before a kill is heard live, and is in the result', async ([language, code]) => {
    const controller = new AbortController();
    const onOutput = ({ bytes }) => bytes.includes(10) && controller.abort();
    const result = await workspace.exec({ language, code, signal: controller.signal, onOutput });
    expect(result).toMatchObject({ status: 'cancelled', stdout: 'before\n' });
  });

  test('an endless flood is stopped at transferBytes', async () => {
    const result = await workspace.exec({ command: 'yes', limits: { transferBytes: 4 << 20 } });
    expect(result).toMatchObject({
      status: 'output-too-large',
      stdoutTruncated: true,
      error: { limit: 'transferBytes' },
    });
  });

  test('what a command leaves running does not hold the result', async () => {
    expect(await box.sh('setsid sleep 600 & sleep 600 & echo done')).toMatchObject({ status: 'ok', stdout: 'done\n' });
  });
});

describe('files', () => {
  test('bytes go in and come out unchanged, without using up a small memory limit', async () => {
    const data = randomBytes(40 << 20);
    const files = { 'in/data.bin': data, '/workspace/empty': '', ['__proto__']: 'odd' };
    const result = await box.sh('mkdir out; mv in/data.bin out/', {
      files,
      outputs: ['out/', '/workspace/{empty,absent}', '__*'],
      limits: { memoryMb: 48 },
    });
    const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
    expect(result.status).toBe('ok');
    expect(Object.keys(result.files).sort()).toEqual(['__proto__', 'empty', 'out/data.bin']);
    expect(digest(result.files['out/data.bin'])).toBe(digest(data));
    expect(text(result.files['__proto__'])).toBe('odd');
  });

  test('only regular files come out, after a failure too', async () => {
    const code =
      'echo ok > .plain; ln -s /etc/passwd link; ln -s /etc folder; ln -s /proc/1/root/etc proc; mkfifo fifo; mkdir empty; exit 1';
    const result = await box.sh(code, { outputs: ['**', 'folder/passwd', 'proc/*'] });
    expect(result.status).toBe('error');
    expect(Object.keys(result.files)).toEqual(['.plain']);
  });

  test('outputs are bounded in size, sparse files at their full length, and in number', async () => {
    const sparse = (size) =>
      workspace.exec({
        command: 'truncate',
        args: ['-s', size, 'sparse'],
        outputs: ['sparse'],
        limits: { transferBytes: 1 << 20 },
      });
    expect((await sparse('1048576')).files.sparse).toHaveLength(1 << 20);
    expect(await sparse('1048577')).toMatchObject({ status: 'output-too-large', error: { limit: 'transferBytes' } });
    const many = (count) =>
      workspace.exec({ language: 'shell', code: `seq -f f%g ${count} | xargs touch`, outputs: ['f*'] });
    expect(Object.keys((await many(10_000)).files)).toHaveLength(10_000);
    expect((await many(10_001)).status).toBe('output-too-large');
  });

  test('odd names come out, and one that is not UTF-8 is taken for no other', async () => {
    const code = `mkdir 'out (2)' lines; touch 'out (2)/a' 'b[1]' $'lines/c\\nd' $'z\\xff' $'z\\xef\\xbf\\xbd'`;
    const result = await box.sh(code, { outputs: ['out (2)', 'b[1]', 'lines/**', 'z*'] });
    expect(result.status).toBe('ok');
    expect(Object.keys(result.files).sort()).toEqual(['b[1]', 'lines/c\nd', 'out (2)/a', 'z\ufffd']);
  });

  test('a glob that would backtrack without end is matched at once', async () => {
    const name = 'a'.repeat(200);
    const outputs = [`${'*a'.repeat(20)}*b`, '+(a|aa)c', `${'**/*/'.repeat(12)}c`];
    const files = { [name]: '', [`${name}b`]: '', [`${'d/'.repeat(100)}e`]: '' };
    const result = await box.sandbox.exec({ command: 'true', files, outputs });
    expect(result.status).toBe('ok');
    expect(Object.keys(result.files)).toEqual([`${name}b`]);
  });

  test('too much input is refused before anything runs', async () => {
    const result = await box.sh('echo ran', {
      files: { a: 'x'.repeat(600) },
      stdin: 'x'.repeat(600),
      limits: { transferBytes: 1000 },
    });
    expect(result).toMatchObject({ status: 'output-too-large', stdout: '', exitCode: null });
  });

  test('files that do not fit the disk are named, with the mend', async () => {
    await expect(
      box.sh('true', { files: { a: new Uint8Array(600_000), b: new Uint8Array(600_000) }, limits: { diskMb: 1 } }),
    ).rejects.toThrow(/INVALID_OPTIONS.*"b".*diskMb/);
  });
});
