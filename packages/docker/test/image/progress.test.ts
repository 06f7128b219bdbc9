import { Readable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { followJob } from '../../src/image/progress.js';

const replying =
  (...messages) =>
  async () =>
    Readable.from(messages.map((message) => `${JSON.stringify(message)}\r\n`));

async function shownWhen(isTTY) {
  const before = process.stderr.isTTY;
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    process.stderr.isTTY = before;
    write.mockRestore();
  });
  process.stderr.isTTY = isTTY;
  await followJob('building', replying({ stream: 'Step 1\x1b[2J\x07\n' }));
  return write.mock.calls.map(([text]) => text.replace('\r\x1b[K', '').trim());
}

test('a terminal sees progress as plain text, and it is erased', async () => {
  expect(await shownWhen(true)).toEqual(['hardwall: building…', 'hardwall: building… Step 1', '']);
});

test('a pipe sees nothing', async () => {
  expect(await shownWhen(false)).toEqual([]);
});

test("a failure within the reply rejects, with the build's last words", async () => {
  const reply = replying({ stream: 'no prebuild\n' }, { errorDetail: { message: 'exit 1' } });
  await expect(followJob('building', reply)).rejects.toThrow('exit 1\nno prebuild');
});
