// journal-v1.json holds the chunks of two runs as version 1 wrote them. It must never be written again.

import { createSandbox, tool } from 'hardwall';
import { expect, test } from 'vitest';
import { openStore } from '../../packages/sdk/src/store/open.js';
import { scratchFolder } from '../support/scratch.js';
import fixture from './journal-v1.json' with { type: 'json' };

test('runs that were stored in version 1 open whole, and go on with the same ids, clock and random numbers', async () => {
  const store = openStore(scratchFolder());
  for (const [id, chunks] of Object.entries(fixture.runs)) {
    for (const [at, text] of chunks.entries()) {
      const chunk = Buffer.from(text, 'base64');
      const update = {
        holder: 'a',
        holdMs: at < chunks.length - 1 ? 60_000 : 0,
        status: 'paused',
        expiryMs: 1e6,
        chunk,
      };
      await store[at === 0 ? 'createRun' : 'updateRun']({ owner: '', id }, update);
    }
  }
  await using sandbox = createSandbox({ store });
  const found = (id) => ({ id, since: new Date(0), tags: new Set(['a']) });
  expect(await sandbox.resume('finished')).toMatchObject({ value: new Map([[1, found(2)]]), logs: [{ text: 'done' }] });

  const { pending } = await sandbox.runs.get('paused');
  expect(pending.map(({ id }) => id)).toEqual(fixture.pendingIds);
  const [seen] = pending[0].args;
  expect(seen).toMatchObject({ found: found(7n), failed: ['RangeError', 'E_NO'], page: 'page' });
  const tools = { send: tool({ needsApproval: true, run: () => 'sent' }), ask: tool({ description: 'Asks.' }) };
  const answers = { [pending[0].id]: true, [pending[1].id]: { value: 'yes' } };
  const last = await sandbox.resume('paused', { tools, answers, fetch: () => Response.error() });
  expect(last).toMatchObject({ value: [seen, 'sent', 'yes'], logs: [] });
  await store.close();
});
