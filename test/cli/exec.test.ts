import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { cli, folderWith, startCli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();

test('exec passes stdin, variables and its own flags on, and keeps the output inert', async () => {
  const script = 'cat; echo "$A $1"; printf "\\033[2J" >&2';
  const result = await cli(['exec', '--image', box.image, '--env', 'A=b=c', 'sh', '-c', script, 'sh', '--json'], {
    stdin: 'in\n',
  });
  expect(result).toEqual({ code: 0, stdout: 'in\nb=c --json\n', stderr: '\\u001b[2J' });
});

test('exec copies files in and out, and replaces none', async () => {
  using folder = folderWith({ 'in.txt': 'data' });
  using elsewhere = folderWith({});
  symlinkSync(elsewhere.path, join(folder.path, 'link'));
  const script = 'mkdir out link; tr a-z A-Z < in.txt | tee out/big.txt > link/x; echo changed > in.txt';
  const result = await cli(
    ['exec', '--image', box.image, '--file', 'in.txt', '--output', '**', '--', 'sh', '-c', script],
    { cwd: folder.path },
  );
  expect(result.code).toBe(2);
  expect(result.stderr).toContain('in.txt: a file is already there');
  expect(result.stderr).toContain('link is a link');
  expect(['in.txt', 'out/big.txt'].map((path) => readFileSync(join(folder.path, path), 'utf8'))).toEqual([
    'data',
    'DATA',
  ]);
});

test('a failure exits 1 and names its limit, though stdin never ends', async () => {
  const result = await startCli(['exec', '--image', box.image, '--timeout-ms', '200', 'cat']).done;
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/timeout[^]*--timeout-ms/) });
});

test('run picks the preset by the extension', async () => {
  using folder = folderWith({ 'Script.PY': '\ufeffprint(input()[::-1])\r\n' });
  const result = await cli(['run', 'Script.PY', '--image', box.image, '--json'], { cwd: folder.path, stdin: 'abc' });
  expect(JSON.parse(result.stdout)).toMatchObject({ status: 'ok', stdout: 'cba\n' });
  expect(await cli(['run', 'Script.PY', '--input', '1'], { cwd: folder.path })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--input is for'),
  });
});

test('a fault of set-up or usage exits 2', async () => {
  expect(await cli(['exec', '--image', 'hardwall-test-absent', 'true'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('IMAGE_MISSING'),
  });
  expect(await cli(['image', 'build', 'cobol'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no preset'),
  });
});
