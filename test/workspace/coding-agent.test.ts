import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { buildImage } from '../../scripts/presets/test-image.mjs';
import { containerTest as test } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';

test('the coding agent example works from a clone to a new process', { timeout: 20 * 60_000 }, async () => {
  // This is the image of test/network/programs.test.ts, so that it is built once.
  const apt = ['curl', 'git', 'python3-pip', 'python3-requests'];
  const image = await buildImage('shell', 'python', 'javascript', '--apt', ...apt);
  const env = { ...process.env, HARDWALL_STORE: scratchFolder(), NO_COLOR: '1', FORCE_COLOR: undefined };
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/coding-agent/agent.mjs', image], { env });
  expect(stdout.trim().split('\n')).toEqual([
    'Cloned. The agent can see the token: false',
    'Installed. The tests pass: false',
    'With "* discount / 100", the tests pass: false',
    'With "* (100 - discount) / 100", the tests pass: true',
    'The forwarded port serves: Total: $13.50',
    'In a new process, the tests pass: true',
    'The change: 1 file changed, 1 insertion(+), 1 deletion(-)',
  ]);
});
