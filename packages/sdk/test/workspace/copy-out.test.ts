import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeEntry } from '@hardwall/protocol/archive';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { copyArchive } from '../../src/workspace/copy-out.js';

function archiveOf(...entries) {
  const bytes = Buffer.alloc(100_000);
  let at = 0;
  for (const { content = '', ...entry } of entries) {
    at = writeEntry(bytes, at, { mode: 0o644, ...(entry.kind === 'file' && { size: content.length }), ...entry });
    at += bytes.write(content, at);
  }
  return bytes.subarray(0, at);
}
const [leave, end] = [{ kind: 'leave' }, { kind: 'end' }];
const folder = (name) => ({ kind: 'folder', name });
const file = (name, content = 'x') => ({ kind: 'file', name, content });
const link = (name, target) => ({ kind: 'symlink', name, target });
const whole = (...entries) => archiveOf(folder('workspace'), ...entries, leave, end);

test('an archive gives the same files however it is cut into pieces', async () => {
  const bytes = whole(folder('a'), file('b', 'content'), link('c', 'b'), leave, file('empty', ''));
  for (const size of [1, 7, 23, 24, 1000]) {
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    const to = scratchFolder();
    expect(await copyArchive(pieces, '', to, {}, 100)).toEqual({ files: 2, bytes: 7, skipped: [] });
    expect(readFileSync(join(to, 'a/c'), 'utf8')).toBe('content');
  }
});

test.for([
  ['a name that climbs', whole(folder('..'), file('x'), leave)],
  ['a name with a slash', whole(file('../x'))],
  ['an empty name', whole(file(''))],
  ['one folder too many left', whole(leave, leave, file('x'))],
  ['a file outside any folder', archiveOf(file('x'), end)],
  ['a hard link', whole({ kind: 'hardlink', name: 'x', size: 0 })],
  ['a link of absurd length', whole({ ...link('x', 'y'), size: 2 ** 40 })],
  ['folders nested too deep', whole(...Array(200).fill(folder('d')))],
  ['an entry after its end', archiveOf(end, folder('workspace'))],
  ['no end', whole(file('x', 'long content')).subarray(0, 60)],
  ['nothing', Buffer.alloc(0)],
  ['zeros', Buffer.alloc(100)],
])('an archive with %s is refused, and nothing is written outside', async ([, bytes]) => {
  const parent = scratchFolder();
  await expect(copyArchive([bytes], '', join(parent, 'to'), {}, 100)).rejects.toThrow('the runner is at fault');
  expect(readdirSync(parent)).toEqual(['to']);
  expect(readdirSync(join(parent, 'to')).join()).not.toContain('.hardwall');
});

test('a name that comes twice replaces the link, and is not written through it', async () => {
  const to = scratchFolder();
  const bytes = whole(folder('real'), leave, link('twice', 'real'), folder('twice'), file('x'), leave);
  await copyArchive([bytes], '', to, {}, 100);
  expect([readdirSync(join(to, 'real')), readdirSync(join(to, 'twice'))]).toEqual([[], ['x']]);
});

test.for([
  ['darwin', ['kept'], ['.GIT', '.g\u200cit', 'Src/SECRET']],
  ['linux', ['.GIT', '.g\u200cit', 'kept'], []],
])(
  'on %s, another spelling of an excluded name is skipped only if it is the same name',
  async ([value, kept, skipped], { skip }) => {
    const real = process.platform;
    if (value === 'linux' && real !== 'linux') skip();
    Object.defineProperty(process, 'platform', { value });
    onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
    const to = scratchFolder();
    const names = ['.git', '.GIT', '.g\u200cit', 'kept'].map((name) => file(Buffer.from(name).toString('latin1')));
    const bytes = whole(...names, folder('Src'), file('SECRET'), leave);
    expect(await copyArchive([bytes], '', to, { exclude: ['.git', 'src/secret'] }, 100)).toMatchObject({ skipped });
    expect(readdirSync(to).sort()).toEqual([...kept, 'Src'].sort());
  },
);
