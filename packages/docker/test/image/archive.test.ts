import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { archive, fingerprint, readFolder } from '../../src/image/archive.js';

test("the tag follows the runner's bytes and names, and not its place or time", async () => {
  const tagOf = async (name, text, time = 1) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, name), text);
    utimesSync(join(folder, name), time, time);
    return fingerprint(await readFolder(folder, 'runner'), '');
  };
  const tag = await tagOf('main.cjs', 'one');
  expect(await tagOf('main.cjs', 'one', 2)).toBe(tag);
  expect(await tagOf('main.cjs', 'two')).not.toBe(tag);
  expect(await tagOf('else.cjs', 'one')).not.toBe(tag);
});

test('the tag changes when Node is replaced', async () => {
  const source = join(scratchFolder(), 'node');
  const tagWith = (text, time) => {
    writeFileSync(source, text);
    utimesSync(source, time, time);
    return fingerprint([{ name: 'node', mode: 0o755, source }], '');
  };
  expect(new Set([await tagWith('old', 1), await tagWith('new', 2), await tagWith('newer', 2)]).size).toBe(3);
});

test('a file that cannot be read fails the archive', async () => {
  const source = join(scratchFolder(), 'absent');
  await expect(buffer(archive([{ name: 'a/b', mode: 0o755, source }]))).rejects.toThrow('ENOENT');
});

test('a patch overwrites its part of the copy, and keeps the length', async () => {
  const source = join(scratchFolder(), 'node');
  writeFileSync(source, '</usr/share/nodejs/acorn.js>');
  const tar = await buffer(
    archive([{ name: 'node', mode: 0o755, source, patches: [{ offset: 1, text: '/hardwall/' }] }]),
  );
  expect(tar.toString()).toContain('</hardwall//nodejs/acorn.js>\0');
});
