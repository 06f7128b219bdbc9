// Node 22 is imitated here. To test real ones too: HARDWALL_TEST_RUNTIMES=/path/to/node22:/path/to/bun npm test -- runtimes

import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { widenFloat16 } from '../../packages/protocol/src/codec/float16.js';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { bin } from '../support/cli.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { containerTest } from '../support/engine.js';
import { checkout } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';

/** It changes the version, takes away what Node 22 lacks, and makes sure that nothing starts this executable again. */
const AS_NODE_22 = `--import=data:text/javascript,
  Object.defineProperty(process.versions, 'node', { value: '22.15.0' });
  process.execPath = '/nonexistent/node';
  for (const name of ['Float16Array', 'DisposableStack', 'AsyncDisposableStack', 'SuppressedError', 'URLPattern'])
    delete globalThis[name];
  delete RegExp.escape; delete Promise.try; delete Error.isError; delete Math.f16round;`;

const runtimes: Record<string, string[]> = { 'an imitation of Node 22': [process.execPath, AS_NODE_22] };
for (const path of process.env.HARDWALL_TEST_RUNTIMES?.split(delimiter) ?? []) runtimes[path] = [path];

function start([command, ...args]: string[], HARDWALL_NODE = '') {
  const options = { cwd: checkout, env: { ...process.env, HARDWALL_NODE }, timeout: 50_000 };
  return promisify(execFile)(command, args, options).catch((failure) => failure);
}

function script(source: string): string {
  const file = join(scratchFolder(), 'app.mjs');
  writeFileSync(file, `import { createSandbox } from ${JSON.stringify(join(checkout, 'dist/index.js'))};\n${source}`);
  return file;
}

describe.for(Object.keys(runtimes))('an app on %s', (name) => {
  const runtime = runtimes[name];

  containerTest('runs programs and commands on the Node that HARDWALL_NODE names, and then ends', async () => {
    const app = script(`
      const sandbox = createSandbox({ pool: { isolates: 1, containers: 1 }, docker: { pull: false } });
      const code = 'const sum: number = await add(1, 2); new Float16Array([sum / 2])';
      const tools = { add: (a, b) => a + b };
      const [local, contained, withPackage, command] = await Promise.all([
        sandbox.run(code, { tools }),
        sandbox.run(code, { tools, trust: 'untrusted' }),
        sandbox.run('import ip from "ipaddr.js"; ip.isValid("::1")', { packages: ['ipaddr.js'] }),
        sandbox.exec({ language: 'shell', code: 'printf hi', image: '${await testImage()}' }),
      ]);
      console.log([local.tier, local.value, contained.tier, contained.value, withPackage.value, command.stdout].join());`);
    expect(await start([...runtime, app], process.execPath)).toEqual({
      stdout: 'isolate,1.5,container,1.5,true,hi\n',
      stderr: '',
    });
  });

  containerTest("runs a cell through a framework's tool", async () => {
    const app = script(`
      const { pythonTool } = await import(${JSON.stringify(join(checkout, 'dist/ai.js'))});
      const sandbox = createSandbox({ exec: { image: '${await testImage()}' } });
      const tool = pythonTool(sandbox, { conversation: 'one' });
      console.log(JSON.stringify(await tool.execute({ code: '6 * 7' }, { toolCallId: 'a', messages: [] })));
      await sandbox.close();`);
    expect((await start([...runtime, app], process.execPath)).stdout).toContain('42');
  });

  test('uses a daemon with no other Node', async () => {
    await using daemon = await startDaemon();
    const app = script(`
      const { connect } = await import(${JSON.stringify(join(checkout, 'dist/client.js'))});
      const sandbox = await connect('${daemon.url}', { apiKey: '${KEYS.alice}' });
      console.log(String((await sandbox.run('await add(40, 2)', { tools: { add: (a, b) => a + b } })).value));
      await sandbox.close();`);
    expect(await start([...runtime, app])).toEqual({ stdout: '42\n', stderr: '' });
  });

  test('is told to set HARDWALL_NODE, by `doctor` too, and then the CLI works', async () => {
    const program = join(scratchFolder(), 'program.js');
    writeFileSync(program, '6 * 7');
    const [serve, doctor, run] = await Promise.all([
      start([...runtime, bin, 'mcp']),
      start([...runtime, bin, 'doctor', '--json']),
      start([...runtime, bin, 'run', program], process.execPath),
    ]);
    const advice = expect.stringMatching(
      /Node 24 or later is needed.*this is (Node 22|Bun).*HARDWALL_NODE.*hardwall\/client/,
    );
    expect(serve).toMatchObject({ code: 2, stderr: advice });
    expect(JSON.parse(doctor.stdout)).toEqual([{ subject: 'Node', state: 'broken', detail: advice }]);
    expect(run.stdout).toBe('42\n');
  });
});

test('a HARDWALL_NODE that is missing, too old or not Node is refused', async () => {
  const old = join(scratchFolder(), 'old node');
  writeFileSync(old, `#!/bin/sh\necho '{"execPath":"/node","versions":{"node":"22.1.0"}}'`, { mode: 0o755 });
  const app = script(`
    for (process.env.HARDWALL_NODE of ${JSON.stringify(['/nonexistent/node', old, 'true'])}) {
      const sandbox = createSandbox();
      console.log(await sandbox.run('1').catch((error) => error.message));
      await sandbox.close();
    }`);
  expect((await start([process.execPath, app])).stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^RUNNER_UNAVAILABLE: HARDWALL_NODE is "\/nonexistent\/node", which could not be started/),
    expect.stringContaining('which is Node 22.1.0. Set it to'),
    expect.stringContaining('which did not answer as Node does'),
  ]);
});

test('every Float16 is widened to the same number', () => {
  const { buffer } = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const expected = new Float16Array(buffer);
  expect(widenFloat16(buffer).every((value, index) => Object.is(value, expected[index]))).toBe(true);
});

test.skipIf(process.platform !== 'linux')("a guest's stack does not follow `ulimit -s`", async () => {
  const app = script(`
    const depth = '(function deeper(n) { try { return deeper(n + 1) } catch { return n } })(0)';
    console.log(String((await createSandbox().run(depth)).value));`);
  const depthUnder = async (kilobytes) =>
    Number((await start(['sh', '-c', `ulimit -s ${kilobytes} && exec "$@"`, 'sh', process.execPath, app])).stdout);
  const [small, usual] = await Promise.all([512, 8192].map(depthUnder));
  expect(usual).toBeGreaterThan(40_000);
  expect(small / usual).toBeGreaterThan(0.7);
});
