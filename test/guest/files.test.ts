import { expect, test } from 'vitest';
import { startDaemon } from '../support/daemon.js';
import { valueOf } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const bytes = (text) => new TextEncoder().encode(text);
const FS = 'const fs = require("fs");';

onBothTiers(({ test, sandbox }) => {
  test('files go in and outputs come out, as for a command', async () => {
    const files = { 'in/a.txt': 'é', '/workspace/b.bin': Uint8Array.of(0, 255), run: { content: '', mode: 0o755 } };
    const code = `${FS} fs.mkdirSync('out (2)'); fs.writeFileSync('out (2)/a', fs.readFileSync('in/a.txt', 'utf8') + '!');
      fs.symlinkSync('b.bin', 'link.bin'); fs.writeFileSync('/tmp/c.bin', ''); fs.writeFileSync('__proto__', 'p');
      fs.statSync('run').mode & 0o777`;
    const result = await sandbox.run(code, { files, outputs: ['out (2)', '**/*.bin', '__proto__', 'absent'] });
    expect(valueOf(result)).toBe(0o755);
    const expected = [
      ['__proto__', bytes('p')],
      ['b.bin', Uint8Array.of(0, 255)],
      ['out (2)/a', bytes('é!')],
    ];
    expect(Object.entries(result.files).sort()).toEqual(expected);
    expect(await sandbox.run(`${FS} fs.readdirSync('.')`, { outputs: ['**'] })).toMatchObject({ value: [], files: {} });
    expect(await sandbox.run('1')).not.toHaveProperty('files');
  });

  test.for([
    ['throw new Error("late")', 'error'],
    ['process.exit(0)', 'ok'],
    ['Promise.reject(new Error("unhandled"))', 'error'],
  ])('outputs are collected after %s', async ([ending, status]) => {
    const result = await sandbox.run(`${FS} fs.writeFileSync('a', 'x'); ${ending}`, { outputs: ['a'] });
    expect(result).toMatchObject({ status, files: { a: bytes('x') } });
  });

  test('files and outputs are each held to payloadBytes, and paths stay in the workspace', async () => {
    const limits = { payloadBytes: 1000 };
    const result = await sandbox.run(`${FS} fs.writeFileSync('a', 'x'.repeat(1001))`, { outputs: ['a'], limits });
    expect(result).toMatchObject({ status: 'output-too-large', error: { limit: 'payloadBytes' }, files: {} });
    const swapped = await sandbox.run(`${FS} fs.writeFileSync('a,b'.repeat(2000), 'out.csv')`, { outputs: ['**'] });
    expect(swapped).toMatchObject({ status: 'error', error: { message: expect.stringMatching(/too long/) } });
    await expect(sandbox.run('1', { files: { a: 'x'.repeat(1001) }, limits })).rejects.toThrow(/files is over/);
    await expect(sandbox.run('1', { files: { '../a': '' } })).rejects.toThrow(/leaves the workspace/);
    await expect(sandbox.run('1', { files: { a: '', 'a/b': '' } })).rejects.toThrow(/inside another file/);
    await expect(sandbox.run('1', { outputs: ['/etc/*'] })).rejects.toThrow(/leaves the workspace/);
  });

  test("a context's files go in once, and last", async () => {
    await using context = await sandbox.context({ files: { a: '1' } });
    await context.run(`${FS} fs.appendFileSync('a', '2')`);
    const result = await context.run('fs.appendFileSync("a", fs.readFileSync("b"))', {
      files: { b: '3' },
      outputs: ['a'],
    });
    expect(result.files).toEqual({ a: bytes('123') });
  });
});

test('POST /v1/run takes and gives files', async () => {
  await using daemon = await startDaemon();
  const file = { $type: 'bytes', base64: 'AP8=' };
  const body = { code: `${FS} fs.copyFileSync('a', 'b')`, files: { a: file }, outputs: ['b'] };
  expect(await (await daemon.post('/v1/run', body)).json()).toMatchObject({ status: 'ok', files: { b: file } });
});
