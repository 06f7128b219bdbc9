import { expect } from 'vitest';
import { cli, folderWith } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();

test('run passes --compile-arg, --only-changed and --buffered to a command, and refuses them for an isolate', async () => {
  const source = `#include <stdio.h>
#include <unistd.h>
int main(void) { fopen("new.csv", "w"); puts("lost in the buffer"); _exit(A + B); }`;
  using folder = folderWith({ 'a.c': source, 'a.js': '1', 'old.csv': 'x' });
  const flags =
    '--compile-arg -DA=1 --compile-arg=-DB=2 --buffered --file old.csv --output *.csv --only-changed --json';
  const { stdout } = await cli(['run', 'a.c', '--image', box.image, ...flags.split(' ')], { cwd: folder.path });
  const result = JSON.parse(stdout);
  expect([result.exitCode, result.stdout, Object.keys(result.files)]).toEqual([3, '', ['new.csv']]);
  expect(await cli(['run', 'a.js', '--only-changed'], { cwd: folder.path })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--only-changed is for a command'),
  });
});
