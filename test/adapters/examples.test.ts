import { execFile, spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import * as hardwall from 'hardwall';
import { expect, test, vi } from 'vitest';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const folder = 'examples/integrations';
const outputs = {
  ai: '7',
  'ai-approval': 'refund,{"cents":500}\n"500 back"',
  tanstack: '{"success":true,"result":6,"logs":[]}',
  codemode: '8',
  openai: '9',
  mcp: '"@hardwall/examples"',
};
const workspaceOutputs = {
  'ai-workspace': 'cake\ntea',
  'openai-shell':
    '[{"stdout":"","stderr":"","outcome":{"type":"exit","exitCode":0}},{"stdout":"tea\\n","stderr":"","outcome":{"type":"exit","exitCode":0}}]',
};
const commands = useCommands();

/** Runs an example in this process, so that each framework is loaded once. Gives what it printed, and its runs' tiers. */
async function run(name, trust) {
  const setting = resolve(folder, 'setting.ts');
  const tiers = [];
  using store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-example-'));
  vi.resetModules();
  vi.doMock(setting, async (original) => ({ ...(await original()), trust, image: commands.image }));
  vi.doMock('hardwall', () => ({
    ...hardwall,
    createSandbox(options) {
      // One worker is all that an example uses, so no spares are started.
      const sandbox = hardwall.createSandbox({ ...options, store: store.path, pool: { isolates: 1, containers: 1 } });
      const noteTier = (result) => {
        tiers.push(result.tier);
        return result;
      };
      return { ...sandbox, run: (...args) => sandbox.run(...args).then(noteTier) };
    },
  }));
  using log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import(resolve(folder, `${name}.ts`));
  return { printed: log.mock.calls.join('\n').trim(), tiers };
}

test.for(Object.keys(outputs))('the example runs in an isolate: %s', async (name) => {
  expect(await run(name, 'semi-trusted')).toEqual({ printed: outputs[name], tiers: ['isolate'] });
});

containerTest.for(Object.keys(outputs))('the example runs in a container: %s', async (name) => {
  expect(await run(name, 'untrusted')).toEqual({ printed: outputs[name], tiers: ['container'] });
});

containerTest.for(Object.keys(workspaceOutputs))('the example runs in a workspace: %s', async (name) => {
  expect((await run(name)).printed).toBe(workspaceOutputs[name]);
});

test('plain Node runs an example as the docs say, and --untrusted asks for a container', async () => {
  const env = { ...process.env, DOCKER_HOST: 'unix:///nonexistent/docker.sock' };
  const { stdout } = await promisify(execFile)(process.execPath, [`${folder}/ai.ts`, '--untrusted'], { env });
  expect(stdout).toContain('DOCKER_UNAVAILABLE');
});

test("the examples compile against the published types and the frameworks' own", () => {
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
});

test.for(Object.keys({ ...outputs, ...workspaceOutputs }))('the docs show the example as it is: %s', (name) => {
  const source = readFileSync(`${folder}/${name}.ts`, 'utf8');
  const page = name === 'mcp' ? 'docs/mcp.md' : 'docs/integrations.md';
  expect(readFileSync(page, 'utf8')).toContain(source.replace(/^import .* from '\.\/.*\n/gm, ''));
});
