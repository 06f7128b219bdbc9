// `npm run test:presets` runs these cases for every language.

import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { cases, runCase } from '../../scripts/presets/cases.mjs';
import { useCommands } from '../support/commands.js';
import { containerTest, hasEngine } from '../support/engine.js';

const box = useCommands();
let workspace;
beforeAll(async () => {
  if (hasEngine) workspace = await box.sandbox.workspace();
});
afterAll(() => workspace?.close());

containerTest.for(cases.filter(({ request }) => ['python', 'c'].includes(request.language)))(
  'in a workspace, $request.language $name',
  (chosen) => runCase(workspace, chosen),
);

// The shared image has no Node, so a script of that name shows what Node would be given, and this Node runs it.
containerTest('Node is made to finish writing its output before it exits', async () => {
  const files = { node: { content: '#!/bin/sh\nprintf %s "$NODE_OPTIONS"', mode: 0o755 } };
  const { stdout } = await workspace.exec({ command: './node', files, env: { NODE_OPTIONS: '--no-warnings' } });
  expect(stdout).toMatch(/^--require \/hardwall\/\S+ --no-warnings$/);

  const env = {
    ...process.env,
    NODE_OPTIONS: stdout.replace(/\/hardwall(\S+)/, (_, path) => JSON.stringify(resolve(`images/command${path}`))),
  };
  const code = 'console.log("x".repeat(3e5)); console.error("x".repeat(3e5)); process.exit()';
  const counted = spawnSync('sh', ['-c', '"$0" -e "$1" 2>&1 | { sleep 0.3; wc -c; }', process.execPath, code], { env });
  expect(Number(counted.stdout)).toBe(600_002);
});
