import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tool } from '@hardwall/sdk';
import { afterAll, expect, test } from 'vitest';
import { leakChecked } from '../../../../test/support/sandbox.js';
import { resultToText } from '../../src/text/result.js';

const store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-text-'));
const sandbox = leakChecked({ store: store.path });
afterAll(() => sandbox.close().finally(store.remove));

const tools = {
  read: tool({ readOnly: true, run: () => 1 }),
  save: () => {},
  pay: tool({ needsApproval: true, run: () => {} }),
  ask: tool({ description: 'Asks the user.' }),
};

test.for([false, true])('a read is not listed as an effect (durable: %s)', async (durable) => {
  const result = await sandbox.run('await read(); await save(); null.x', { tools, durable });
  expect(resultToText(result)).toMatch(/do not repeat them blindly: save$/);
});

test('a paused run says what it is waiting for, and what it has done', async () => {
  const code = 'await read(); await save(); await Promise.all([pay(), pay(), ask()])';
  expect(resultToText(await sandbox.run(code, { tools, durable: true })).split('\n')).toEqual([
    'The run is paused until these calls are answered. Do not run it again.',
    'Waiting for approval: pay (2 times)',
    'Waiting for a result: ask',
    '',
    'These calls already took effect, so do not repeat them blindly: save',
  ]);
});
