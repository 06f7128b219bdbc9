import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox, tool } from 'hardwall';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { cli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

test("hardwall runs lists, shows and deletes, and a guest's text cannot drive the terminal or add a line", async () => {
  const store = scratchFolder();
  const runs = (...args: string[]) => cli(['runs', ...args, '--store', store]);
  const hostile = '\u001b[2J\nStatus:   ok';
  const refund = tool({ input: z.object({ cents: z.number() }), needsApproval: true, run: () => 'done' });
  const tools = { echo: (text: string) => text, refund };
  await using sandbox = createSandbox({ store });
  const failing = 'console.log(input); throw new Error(input) // \u001b[2J';
  await sandbox.run(failing, { input: hostile, durable: true, runId: 'failed' });
  const code = 'await echo(input);\nreturn await refund({ cents: 5 })';
  await sandbox.run(code, { tools, input: hostile, durable: true, runId: 'waiting' });

  const [list, waiting, failed, json] = await Promise.all([
    cli(['runs', 'list'], { env: { HARDWALL_STORE: store } }),
    runs('show', 'waiting'),
    runs('show', 'failed'),
    runs('show', 'waiting', '--json'),
  ]);
  expect(list.stdout).toMatch(/^STATUS .* ID\npaused .* waiting\nerror .* failed\n$/);
  expect(waiting.stdout).toContain('Code:\n  await echo(input);\n  return await refund({ cents: 5 })\n');
  expect(waiting.stdout).toContain("echo('\\x1B[2J\\nStatus:   ok') -> '\\x1B[2J\\nStatus:   ok'\n");
  expect(waiting.stdout).toContain('needs approval: refund({ cents: 5 })\n');
  expect(failed.stdout).toContain('Result:\n  Error: \\u001b[2J\\nStatus:   ok\n');
  expect(failed.stdout.match(/^Status:.*/gm)).toEqual(['Status:   error']);
  expect(waiting.stdout + failed.stdout + json.stdout).not.toContain('\u001b');
  expect(JSON.parse(json.stdout)).toMatchObject({
    status: 'paused',
    code,
    input: hostile,
    pending: [{ name: 'refund' }],
  });

  const absent = join(store, 'absent');
  const [deleted, unknown, empty] = await Promise.all([
    runs('delete', 'failed'),
    runs('delete', 'unknown'),
    cli(['runs', 'list', '--json', '--store', absent]),
  ]);
  expect(deleted).toEqual({ code: 0, stdout: 'Deleted failed\n', stderr: '' });
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('the store has no run "unknown"') });
  expect([empty.stdout, existsSync(absent)]).toEqual(['[]\n', false]);
  expect(await sandbox.runs.list()).toMatchObject([{ runId: 'waiting' }]);
});
