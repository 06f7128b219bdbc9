import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect } from 'vitest';
import { useCommands } from '../../../test/support/commands.js';
import { containerTest as test, hasEngine } from '../../../test/support/engine.js';
import { sandboxSession } from '../src/ai/index.js';
import { shell } from '../src/openai/index.js';

const commands = useCommands();

// The tests share these workspaces, so each test uses its own file names. Closing the sandbox closes them too.
let workspace, brief;
beforeAll(async () => {
  if (!hasEngine) return;
  const open = (limits) => commands.sandbox.workspace({ limits });
  [workspace, brief] = await Promise.all([open({ outputBytes: 1000 }), open({ timeoutMs: 300 })]);
});

describe("the AI SDK's sandbox interface", () => {
  test('files are written, read, listed and deleted, and a missing one is null', async () => {
    const session = sandboxSession(workspace);
    await session.writeTextFile({ path: 'a/b.txt', content: 'é\n2\n3\n', encoding: 'latin1' });
    await session.writeFile({ path: 'a/c', content: ReadableStream.from([Buffer.from('x'), Buffer.from('y')]) });

    expect(await session.readTextFile({ path: 'a/b.txt', encoding: 'latin1' })).toBe('é\n2\n3\n');
    expect(await session.readTextFile({ path: `${workspace.root}/a/b.txt`, startLine: 2, endLine: 3 })).toBe('2\n3');
    expect(await text(await session.readFile({ path: 'a/c' }))).toBe('xy');
    expect(await session.listDirectory({ path: '.' })).toContainEqual({ name: 'a', type: 'directory' });
    await expect(session.listDirectory({ path: 'a/c' })).rejects.toThrow('FILE_ERROR');

    expect([await session.deleteFile({ path: 'a/c' }), await session.deleteFile({ path: 'a/c' })]).toEqual([
      true,
      false,
    ]);
    await workspace.mkdir('empty');
    await expect(session.deleteFile({ path: 'empty' })).rejects.toThrow('is a folder');
    for (const method of ['readFile', 'readBinaryFile', 'readTextFile', 'stat', 'listDirectory']) {
      expect(await session[method]({ path: 'a/c' })).toBeNull();
    }
  });

  test('stat follows a link, and deleteFile does not', async () => {
    await workspace.writeFile('d/f', 'abc');
    const session = sandboxSession(workspace);
    await session.run({ command: `ln -s d/f '$(to) file'; ln -s d folder; ln -s none dangling` });
    expect(await session.stat({ path: '$(to) file' })).toEqual({ type: 'file', size: 3 });
    expect(await session.stat({ path: 'folder' })).toMatchObject({ type: 'directory' });
    expect(await session.stat({ path: 'dangling' })).toBeNull();
    expect(await session.deleteFile({ path: 'folder' })).toBe(true);
    expect(await session.stat({ path: 'd/f' })).toEqual({ type: 'file', size: 3 });
  });

  test('a command has its folder and environment, and its exit code and truncation are reported', async () => {
    const { run } = sandboxSession(workspace);
    const command = '[[ $A == "$B" ]] || echo $A $PWD; echo oops >&2; exit 3';
    expect(await run({ command, env: { A: 'a' }, workingDirectory: 'sub' })).toEqual({
      exitCode: 3,
      stdout: `a ${workspace.root}/sub\n`,
      stderr: 'oops\n',
    });
    const long = 'yes é | head -n 5000';
    expect(await run({ command: long, maxOutputLength: 4 })).toMatchObject({ stdout: 'é\né\n', stdoutLength: 10_000 });
    expect((await run({ command: long })).stderr).toContain('its middle is missing');

    expect(await sandboxSession(brief).run({ command: 'sleep 60' })).toMatchObject({
      exitCode: 137,
      stderr: expect.stringContaining('300 ms'),
    });
  });

  test('a spawned command streams, and can be killed or aborted', async () => {
    const { spawn } = sandboxSession(workspace);
    const cat = await spawn({ command: 'cat', stdin: true });
    await ReadableStream.from([Buffer.from('echo')]).pipeTo(cat.stdin);
    expect([await text(cat.stdout), await cat.wait()]).toEqual(['echo', { exitCode: 0 }]);

    const closed = await spawn({ command: 'cat' });
    expect(['stdin' in closed, await closed.wait()]).toEqual([false, { exitCode: 0 }]);

    const killed = await spawn({ command: 'sleep 60' });
    await killed.kill();
    expect((await killed.wait()).exitCode).not.toBe(0);

    const controller = new AbortController();
    const aborted = await spawn({ command: 'sleep 60', abortSignal: controller.signal });
    controller.abort(new Error('enough'));
    await expect(aborted.wait()).rejects.toThrow('enough');
  });
});

describe("the Agents SDK's shell", () => {
  test('each command has its outcome, and output is cut as the action asks', async () => {
    const { output, maxOutputLength } = await shell(workspace).run({
      commands: ['exit 2', 'seq 99'],
      maxOutputLength: 80,
    });
    expect(output.map(({ outcome }) => outcome.exitCode)).toEqual([2, 0]);
    expect(output[1].stdout).toMatch(/^1\n[^]*characters cut[^]*99\n$/);
    expect([output[1].stdout.length, maxOutputLength]).toEqual([80, 80]);
  });

  test('the model cannot raise the time limit, and a timeout stops the later commands', async () => {
    const action = { commands: ['sleep 50', 'touch late'], timeoutMs: 600_000 };
    expect((await shell(workspace, { timeoutMs: 300 }).run(action)).output).toMatchObject([
      { outcome: { type: 'timeout' } },
    ]);
    expect(await sandboxSession(workspace).stat({ path: 'late' })).toBeNull();
  });

  test("neither the model nor the default raises the workspace's own time limit", async () => {
    expect((await shell(brief).run({ commands: ['sleep 10'], timeoutMs: 20_000 })).output).toMatchObject([
      { outcome: { type: 'timeout' }, stderr: expect.stringContaining('300 ms') },
    ]);
  });

  test("a figure of the model's that makes no sense is passed over", async () => {
    const action = { commands: ['echo whole'], timeoutMs: -1, maxOutputLength: -1 };
    expect((await shell(workspace).run(action)).output).toMatchObject([{ stdout: 'whole\n' }]);
    expect(() => shell(workspace, { timeoutMs: Infinity })).toThrow('timeoutMs must be');
  });

  test('a command that cannot be run does not lose the output of those before it', async () => {
    expect((await shell(workspace).run({ commands: ['echo done', 'a\0b'] })).output).toMatchObject([
      { stdout: 'done\n' },
      { stderr: expect.stringContaining('INVALID_OPTIONS'), outcome: { exitCode: null } },
    ]);
  });
});
