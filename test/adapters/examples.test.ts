import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const folder = 'examples/integrations';
const outputs = {
  ai: '7',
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

async function output(name, ...flags) {
  const env = { ...process.env, EXAMPLE_IMAGE: commands.image };
  return (await promisify(execFile)(process.execPath, [`${folder}/${name}.ts`, ...flags], { env })).stdout.trim();
}

test.for(Object.keys(outputs))('the example runs in an isolate: %s', async (name) => {
  expect(await output(name)).toBe(outputs[name]);
});

containerTest.for(Object.keys(outputs))('the example runs in a container: %s', async (name) => {
  expect(await output(name, '--untrusted')).toBe(outputs[name]);
});

containerTest.for(Object.keys(workspaceOutputs))('the example runs in a workspace: %s', async (name) => {
  expect(await output(name)).toBe(workspaceOutputs[name]);
});

test("the examples compile against the published types and the frameworks' own", () => {
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
});

test.for(Object.keys({ ...outputs, ...workspaceOutputs }))('the docs show the example as it is: %s', (name) => {
  const source = readFileSync(`${folder}/${name}.ts`, 'utf8');
  expect(readFileSync('docs/integrations.md', 'utf8')).toContain(source.replace(/^import .* from '\.\/.*\n/gm, ''));
});
