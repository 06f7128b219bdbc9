import { lutimesSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { useCommands } from '../support/commands.js';
import { hasEngine, containerTest as test } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';

describe.for([
  ['locally', false],
  ['through a daemon', true],
])('%s', ([, remote]) => {
  const box = useCommands(remote);
  let workspace;
  beforeAll(async () => {
    if (hasEngine) workspace = await box.sandbox.workspace();
  });
  afterAll(() => workspace?.close());

  test('onlyChanged gives every file that was written, however quietly, and no other', async () => {
    const written = ['appended', 'backdated', 'mapped', 'rewritten', 'swapped-a', 'swapped-b'];
    const names = [...written, 'kept', 'read', 'chmodded', 'linked', 'moved', 'folder/inner'];
    const code = `
import mmap, os
os.chdir("data")
open("rewritten", "w").write("same")
open("appended", "a").write("!")
old = os.stat("backdated")
open("backdated", "w").write("diff")
os.utime("backdated", ns=(old.st_atime_ns, old.st_mtime_ns))
with open("mapped", "r+b") as file, mmap.mmap(file.fileno(), 0) as memory: memory[0] = memory[1]
for pair in ("swapped-a", "x"), ("swapped-b", "swapped-a"), ("x", "swapped-b"), ("moved", "arrived"), ("folder", "new"):
    os.rename(*pair)
open("read").read()
os.chmod("chmodded", 0o600)
os.link("linked", "link")`;
    const files = Object.fromEntries(names.map((name) => [`data/${name}`, 'same']));
    const request = { outputs: ['data'], onlyChanged: true };
    const result = await workspace.exec({ language: 'python', code, files, ...request });
    expect(result).toMatchObject({ status: 'ok', stderr: '' });
    const expected = [...written, 'arrived', 'link', 'new/inner'].map((name) => `data/${name}`);
    expect(Object.keys(result.files).sort()).toEqual(expected.sort());
    expect((await workspace.exec({ command: 'true', ...request })).files).toEqual({});
  });

  test('unchanged files count against no limit, and a failed command still gives the changed ones', async () => {
    const fill =
      'mkdir many; cd many; seq -f %g.csv 10001 | xargs touch; seq 99999 > big.csv; truncate -s 600M sparse.csv';
    expect((await workspace.exec({ language: 'shell', code: fill })).status).toBe('ok');
    const result = await workspace.exec({
      language: 'shell',
      code: 'echo 1 > many/7.csv; exit 1',
      outputs: ['many/*.csv'],
      onlyChanged: true,
      limits: { transferBytes: 1000 },
    });
    expect([result.exitCode, Object.keys(result.files)]).toEqual([1, ['many/7.csv']]);
  });

  test('copyIn keeps the times of files, folders and links', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'src/empty'), { recursive: true });
    for (const name of ['src/a.c', 'a.o', 'ancient']) writeFileSync(join(folder, name), name);
    symlinkSync('a.o', join(folder, 'link'));
    // The source is newer than its build by a quarter of a second, and is copied after it.
    const times = {
      'a.o': 1e12,
      'src/a.c': 1e12 + 250,
      ancient: -5000,
      link: 4e11,
      'src/empty': 3e11,
      src: 2e11,
      '.': 1e11,
    };
    for (const [name, ms] of Object.entries(times)) lutimesSync(join(folder, name), new Date(ms), new Date(ms));
    await workspace.copyIn(folder, { to: 'project' });
    for (const [name, ms] of Object.entries(times)) {
      expect((await workspace.stat(`project/${name}`)).modifiedMs, name).toBe(ms);
    }
    await expect(workspace.writeFile('a', '', { modifiedMs: NaN })).rejects.toThrow(/modifiedMs/);
  });

  test('compileArgs stay text, and a library links after the source that needs it', async () => {
    const build = 'echo "int f(void) { return 7; }" | gcc -c -xc - -o f.o && ar rcs libf.a f.o';
    await workspace.exec({ language: 'shell', code: build });
    const code = '#include <stdio.h>\nint f(void); int main(void) { puts(TEXT); return f(); }';
    const result = await workspace.exec({ language: 'c', code, compileArgs: ['-L.', '-lf', '-DTEXT="{build} $x"'] });
    expect(result).toMatchObject({ phase: 'run', exitCode: 7, stdout: '{build} $x\n' });
    for (const request of [
      { language: 'python', code: '' },
      { language: 'c', command: 'gcc' },
    ]) {
      await expect(workspace.exec({ ...request, compileArgs: ['-O0'] })).rejects.toThrow(/has no compiler.*c, cpp/);
    }
  });

  test('a plain command is unbuffered unless the request or the sandbox says otherwise', async () => {
    await using sandbox = box.create({ exec: { image: box.image, unbuffered: false } });
    await using other = await sandbox.workspace();
    const request = { command: 'printenv', args: ['PYTHONUNBUFFERED'] };
    expect((await other.exec(request)).stdout).toBe('');
    expect((await other.exec({ ...request, unbuffered: true })).stdout).toBe('1\n');
    expect((await workspace.exec({ ...request, unbuffered: false })).stdout).toBe('');
  });
});
