import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { containerTest } from '../support/engine.js';

const folder = 'examples/integrations';
const outputs = {
  ai: '7',
  tanstack: '{"success":true,"result":6,"logs":[]}',
  codemode: '8',
  openai: '9',
  mcp: '"@hardwall/examples"',
};

async function output(name, ...flags) {
  return (await promisify(execFile)(process.execPath, [`${folder}/${name}.ts`, ...flags])).stdout.trim();
}

test.for(Object.keys(outputs))('the example runs in an isolate: %s', async (name) => {
  expect(await output(name)).toBe(outputs[name]);
});

containerTest.for(Object.keys(outputs))('the example runs in a container: %s', async (name) => {
  expect(await output(name, '--untrusted')).toBe(outputs[name]);
});

test("the examples compile against the published types and the frameworks' own", () => {
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
});

test.for(Object.keys(outputs))('the docs show the example as it is: %s', (name) => {
  const source = readFileSync(`${folder}/${name}.ts`, 'utf8');
  expect(readFileSync('docs/integrations.md', 'utf8')).toContain(source.replace(/^import .* from '\.\/.*\n/gm, ''));
});
