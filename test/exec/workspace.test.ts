import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished } from 'vitest';
import { useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();
const shell = (code, options = {}) => ({ language: 'shell', code, ...options });
const read = async (workspace, path) => Buffer.from(await workspace.readFile(path)).toString();
const processNames = async (workspace) => (await workspace.exec(shell('cat /proc/[0-9]*/comm'))).stdout.split('\n');

/** Resolves once the command has printed something. */
async function started(workspace, code, options) {
  const command = await workspace.spawn(shell(code, options));
  await command.stdout.getReader().read();
  return command;
}

function hostFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-copy-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('files', () => {
  test('they last between commands, and can be read, written, listed and removed', async () => {
    await using workspace = await box.sandbox.workspace({ files: { 'a/one.txt': 'one' }, env: { WORD: 'two' } });
    await workspace.exec(shell('echo -n $WORD > a/two.txt; ln -s a link'));
    await workspace.writeFile(`${workspace.root}/link/run`, Buffer.from('old'), { mode: 0o750 });
    await workspace.writeFile('a/run', 'new!');
    await workspace.mkdir('b/c');

    expect(await read(workspace, 'link/two.txt')).toBe('two');
    expect(await workspace.stat('a/run')).toMatchObject({ name: 'run', type: 'file', size: 4, mode: 0o750 });
    expect((await workspace.list()).map(({ name, type }) => `${name} ${type}`)).toEqual([
      'a directory',
      'b directory',
      'link symlink',
    ]);
    await workspace.remove('link');
    expect(await workspace.list('a')).toHaveLength(3);
    await expect(workspace.remove('a')).rejects.toThrow(/recursive/);
    await workspace.exec(shell("touch a/$'\\xff'; chmod 500 a"));
    await workspace.remove('a', { recursive: true });
    await workspace.exec({ command: 'chmod', args: ['644', '.'] });
    await expect(workspace.readFile('a/run')).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
    await expect(workspace.readFile('b')).rejects.toMatchObject({
      code: 'FILE_ERROR',
      message: expect.stringContaining('is a folder'),
    });
  });

  test('a write that does not fit leaves the old content', async () => {
    await using workspace = await box.sandbox.workspace({
      files: { a: 'old', b: new Uint8Array(600_000) },
      limits: { diskMb: 1 },
    });
    await expect(workspace.writeFile('a', new Uint8Array(900_000))).rejects.toThrow(/diskMb/);
    expect(await read(workspace, 'a')).toBe('old');
    expect(await workspace.list()).toHaveLength(2);
  });

  test('no link leads out, and a FIFO or a loop does not hang', async () => {
    await using workspace = await box.sandbox.workspace();
    await workspace.exec(
      shell(`mkdir /tmp/out; echo secret > /tmp/out/f; ln -s /tmp/out abs; ln -s ../tmp/out up; ln -s /workspace/../tmp/out back
        ln -s /proc/self/root/tmp/out proc; ln -s /tmp/out/f leaf; ln -s /proc/self/fd/1 frames; mkfifo fifo; ln -s loop loop`),
    );
    const refused = { code: 'INVALID_OPTIONS' };
    for (const path of ['abs/f', 'up/f', 'back/f', 'proc/f', 'leaf', 'frames', '../tmp/out/f']) {
      await expect(workspace.readFile(path), path).rejects.toMatchObject(refused);
      await expect(workspace.writeFile(path, 'x'), path).rejects.toMatchObject(refused);
    }
    await expect(workspace.list('abs')).rejects.toMatchObject(refused);
    await expect(workspace.remove('abs/f')).rejects.toMatchObject(refused);
    await expect(workspace.exec({ command: 'true', cwd: 'abs' })).rejects.toMatchObject(refused);
    await expect(workspace.readFile('fifo')).rejects.toThrow(/not a regular file/);
    await expect(workspace.readFile('loop')).rejects.toThrow(/too many links/);
    await workspace.remove('abs', { recursive: true });
    expect((await workspace.exec(shell('cat /tmp/out/*'))).stdout).toBe('secret\n');
  });

  test('a folder that is exchanged for a link, over and over, never leads out', async () => {
    await using workspace = await box.sandbox.workspace({ files: { 'real/f': 'inside' } });
    const swap =
      'import ctypes\nlibc = ctypes.CDLL(None)\nprint("go")\nwhile libc.renameat2(-100, b"real", -100, b"link", 2) == 0: pass';
    const swapper = await started(
      workspace,
      'mkdir /tmp/out; echo -n outside > /tmp/out/f; ln -s /tmp/out link; python3 -c "$1"',
      { args: [swap] },
    );

    const seen = new Set();
    for (let round = 0; round < 300 || seen.size < 2; round++) {
      seen.add(await read(workspace, 'real/f').catch(() => 'refused'));
      await workspace.writeFile('real/new', 'x').catch(() => {});
    }
    for (let round = 0; round < 30; round++) {
      const { files } = await workspace.exec({ command: 'true', outputs: ['*/f'] });
      for (const bytes of Object.values(files)) seen.add(Buffer.from(bytes).toString());
    }
    await swapper.kill();
    expect([...seen].sort()).toEqual(['inside', 'refused']);
    expect((await workspace.exec(shell('ls /tmp/out -A'))).stdout).toBe('f\n');
  });

  test('copyIn keeps modes and inner links, and says which it left', async () => {
    const folder = hostFolder();
    for (const name of ['bin', 'empty', 'node_modules']) mkdirSync(join(folder, name));
    writeFileSync(join(folder, 'bin/run'), '#!/bin/sh\necho ran');
    chmodSync(join(folder, 'bin/run'), 0o750);
    chmodSync(join(folder, 'empty'), 0o700);
    writeFileSync(join(folder, 'node_modules/x'), '');
    const outside = join(hostFolder(), 'secret');
    writeFileSync(outside, 'secret');
    symlinkSync('bin/run', join(folder, 'relative'));
    symlinkSync(join(folder, 'bin/run'), join(folder, 'absolute'));
    symlinkSync(outside, join(folder, 'outer'));

    await using workspace = await box.sandbox.workspace();
    expect(await workspace.copyIn(folder, { to: 'repo', exclude: ['node_modules'] })).toEqual({
      files: 1,
      bytes: 18,
      skipped: ['outer'],
    });
    const result = await workspace.exec(shell('./relative; ./absolute; stat -c %a bin/run empty; ls', { cwd: 'repo' }));
    expect(result.stdout).toBe('ran\nran\n750\n700\nabsolute\nbin\nempty\nrelative\n');
    await expect(workspace.copyIn(join(folder, 'absent'))).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
  });
});

describe('commands', () => {
  test('spawn has live streams, and one that nobody reads holds nothing up', async () => {
    await using workspace = await box.sandbox.workspace();
    const command = await workspace.spawn(
      shell('head -c 3M /dev/zero >&2; while read -r line; do echo "<$line>"; done'),
    );
    const [writer, reader] = [command.stdin.getWriter(), command.stdout.getReader()];
    for (const word of ['a', 'b']) {
      await writer.write(Buffer.from(`${word}\n`));
      expect(Buffer.from((await reader.read()).value).toString()).toBe(`<${word}>\n`);
    }
    await writer.close();
    expect(await command.result).toMatchObject({ status: 'ok', stdout: '<a>\n<b>\n' });
    expect((await reader.read()).done).toBe(true);
    expect(await text(command.stderr)).toHaveLength(3 << 20);
  });

  test("a timeout kills that command's processes, daemons too, and spares the rest and the files", async () => {
    await using workspace = await box.sandbox.workspace();
    await workspace.exec(shell('cp /bin/sleep spared; cp /bin/sleep doomed'));
    const other = await started(workspace, '(setsid ./spared 600 &); echo up; read -r');
    const code = 'echo kept > file; (setsid ./doomed 600 &); (ulimit -x 5; setsid ./doomed 600 &); ./doomed 600';
    expect((await workspace.exec(shell(code, { limits: { timeoutMs: 1000 } }))).status).toBe('timeout');

    const names = await processNames(workspace);
    expect(names).toContain('spared');
    expect(names).not.toContain('doomed');
    expect(await read(workspace, 'file')).toBe('kept\n');
    await other.kill();
    expect((await other.result).status).toBe('cancelled');
    expect(await processNames(workspace)).not.toContain('spared');
  });

  test.for([
    ['a spinning daemon', '(setsid sh -c "while :; do :; done" &); sleep 60'],
    [
      'sips too small for /proc to show',
      'python3 -c "import time\nwhile True: sum(range(100_000)); time.sleep(0.005)"',
    ],
  ])('CPU time is charged to the command that used it: %s', async ([, code]) => {
    await using workspace = await box.sandbox.workspace();
    const idle = await started(workspace, 'echo up; cat', { limits: { cpuMs: 120 } });
    const busy = await workspace.exec(shell(code, { limits: { cpuMs: 700 } }));
    expect(busy.error.limit).toBe('cpuMs');
    await idle.stdin.close();
    expect((await idle.result).status).toBe('ok');
  });

  test("memory is shared, and one command's OOM is not another's status", async () => {
    await using workspace = await box.sandbox.workspace({ limits: { memoryMb: 64 } });
    const idle = await started(workspace, 'echo up; cat');
    expect((await workspace.exec({ language: 'python', code: 'b"x" * (300 << 20)' })).status).toBe('out-of-memory');
    await idle.stdin.close();
    expect((await idle.result).status).toBe('ok');
    expect(await workspace.exec(shell('exit 1'))).toMatchObject({ status: 'error', exitCode: 1 });
    await expect(workspace.exec({ command: 'true', limits: { memoryMb: 128 } })).rejects.toThrow(
      /INVALID_OPTIONS.*memoryMb/s,
    );
  });

  test('code from commands that overlap is kept apart, and leaves no file', async () => {
    await using workspace = await box.sandbox.workspace({ files: { 'main.c': 'mine' } });
    const results = await Promise.all(
      [1, 2, 3].map((n) => workspace.exec({ language: 'c', code: `int main(void) { return ${n}; }` })),
    );
    expect(results.map(({ exitCode }) => exitCode)).toEqual([1, 2, 3]);
    expect((await workspace.exec({ command: 'ls', args: ['-A', '.', '/tmp'] })).stdout).toBe(
      '.:\nmain.c\n\n/tmp:\nhome\n',
    );
    expect(await read(workspace, 'main.c')).toBe('mine');
  });
});

describe('its life', () => {
  test('it is found again by its id, until it is closed', async () => {
    const workspace = await box.sandbox.workspace({ files: { a: 'here' } });
    expect(await read(await box.sandbox.workspace({ id: workspace.id }), 'a')).toBe('here');
    const running = await started(workspace, 'echo up; sleep 600');
    await workspace.close();
    expect((await running.result).status).toBe('cancelled');
    await expect(workspace.list()).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
    await expect(box.sandbox.workspace({ id: workspace.id })).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  });

  test('it closes after idleMs, and a running command is not idleness', async () => {
    await using workspace = await box.sandbox.workspace({ limits: { idleMs: 300 } });
    expect((await workspace.exec(shell('sleep 0.6'))).status).toBe('ok');
    await sleep(400);
    await expect(workspace.list()).rejects.toThrow(/SESSION_CLOSED.*idleMs/);
  });

  test('open workspaces are capped, and do not starve other commands', async () => {
    await using sandbox = box.create({ pool: { containers: 1, workspaces: 1 } });
    const workspace = await sandbox.workspace();
    await expect(sandbox.workspace()).rejects.toMatchObject({ code: 'SESSION_LIMIT' });
    expect((await sandbox.exec({ command: 'true' })).status).toBe('ok');
    await workspace.close();
    await sandbox.workspace();
  });
});
