import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tool } from 'hardwall';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { startDaemon } from './daemon.js';
import { containerTest } from './engine.js';
import { leakChecked } from './sandbox.js';

/** Tools that note each call in `effects`. `send` needs approval, `ask` has no `run`, and `note` simply runs. */
export function notingTools() {
  const effects = [];
  const run =
    (name) =>
    (input, { callId }) => {
      effects.push({ name, input, callId });
      return `${name} done`;
    };
  const tools = {
    note: tool({ run: run('note') }),
    send: tool({ needsApproval: true, run: run('send') }),
    ask: tool({ description: 'Asks a person.', output: { type: 'string' } }),
  };
  return { tools, effects, inputs: () => effects.map(({ input }) => input) };
}

export const approveAll = ({ pending }) => Object.fromEntries(pending.map(({ id }) => [id, true]));

/** Declares one suite for each tier and one through a daemon. `suite.sandbox` is there once the tests start. */
export function withDurableRuns(declare) {
  describe.for(['semi-trusted', 'untrusted', 'daemon'])('%s', (place) => {
    const store = mkdtempSync(join(tmpdir(), 'hw-'));
    const suite = { test: place === 'untrusted' ? containerTest : test, place, sandbox: undefined };
    let daemon;
    beforeAll(async () => {
      daemon = place === 'daemon' ? await startDaemon({ store }) : undefined;
      suite.sandbox = (await daemon?.client()) ?? leakChecked({ store, trust: place, tenant: 'suite' });
    });
    afterAll(async () => {
      await suite.sandbox.close();
      await daemon?.[Symbol.asyncDispose]();
      rmSync(store, { recursive: true });
    });
    declare(suite);
  });
}
