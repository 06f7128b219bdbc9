import { createSandbox } from 'hardwall';
import { expect, test } from 'vitest';

// No engine is there, so each of these is refused before one is needed.
const offline = () => createSandbox({ docker: { host: 'unix:///nonexistent/docker.sock' } });
const command = 'true';

test.for([
  [{}, /command.*language/],
  [{ command, code: 'x', language: 'python' }, /not both/],
  [{ code: 'x' }, /language/],
  [{ language: 'cobol', code: 'x' }, /"cobol".*python/],
  [{ language: 'constructor', code: 'x' }, /no preset/],
  [{ command, limit: {} }, /limit/],
  [{ command, limits: { memoryMB: 1 } }, /memoryMB/],
  [{ command, limits: { pids: 0 } }, /pids/],
  [{ command, limits: { timeoutMs: 2 ** 40 } }, /timeoutMs/],
  [{ command: 'a\0b' }, /command.*NUL/],
  [{ command, args: ['a\0b'] }, /args.*NUL/],
  [{ command, args: ['x'.repeat(2 << 20)] }, /stdin/],
  [{ command, env: { 'A=B': 'x' } }, /env/],
  [{ command, image: '../containers/json' }, /image/],
  [{ command, image: 'a?b=c' }, /image/],
  [{ command, cwd: '/etc' }, /cwd.*leaves the workspace/],
  [{ command, files: { '../x': '' } }, /leaves the workspace/],
  [{ command, files: { '/workspace-not/x': '' } }, /leaves the workspace/],
  [{ command, files: { 'a/../../x': '' } }, /leaves the workspace/],
  [{ command, files: { '.': '' } }, /workspace itself/],
  [{ command, files: { a: '', './a': '' } }, /same file/],
  [{ command, files: { ['x'.repeat(256)]: '' } }, /255 bytes/],
  [{ command, files: { ['d/'.repeat(129)]: '' } }, /folders deep/],
  [{ command, files: { a: { content: '', mode: 0o4755 } } }, /mode/],
  [{ command, files: { a: 7 } }, /files/],
  [{ command, outputs: ['../*'] }, /outputs.*leaves the workspace/],
  [{ command, seccomp: '{' }, /seccomp/],
  [{ command, seccomp: 'unconfined' }, /seccomp/],
])('a bad request is named: %#', async ([request, message]) => {
  await using sandbox = offline();
  await expect(sandbox.exec(request)).rejects.toMatchObject({
    code: 'INVALID_OPTIONS',
    message: expect.stringMatching(message),
  });
});

test('with no engine a command is refused, and never run elsewhere', async () => {
  await using sandbox = offline();
  await expect(sandbox.exec({ command })).rejects.toMatchObject({ code: 'DOCKER_UNAVAILABLE' });
  await expect(sandbox.workspace()).rejects.toMatchObject({ code: 'DOCKER_UNAVAILABLE' });
});
