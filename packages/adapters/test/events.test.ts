import { tool } from '@hardwall/sdk';
import { Agent, run } from '@openai/agents';
import { afterAll, expect, test } from 'vitest';
import { modelThatWrites } from '../../../examples/integrations/models/openai.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { executor } from '../src/codemode/index.js';
import { codeTool } from '../src/openai/index.js';
import { isolateDriver } from '../src/tanstack/index.js';

const audit = [];
const sandbox = leakChecked({ approve: () => true, onEvent: (event) => audit.push(event) });
afterAll(() => sandbox.close());

const twice = async ({ n }) => n * 2;
const adapters = {
  openai(options) {
    const tools = [codeTool(sandbox, { ...options, tools: { twice: tool({ needsApproval: true, run: twice }) } })];
    return run(new Agent({ name: 'test', model: modelThatWrites('twice({ n: 2 })'), tools }), 'Go.');
  },
  async tanstack(options) {
    const context = await isolateDriver(sandbox, options).createContext({ bindings: { twice: { execute: twice } } });
    await context.execute('return twice({ n: 2 })');
  },
  codemode: (options) => executor(sandbox, options).execute('codemode.twice({ n: 2 })', { twice }),
  'codemode with a prelude': (options) =>
    executor(sandbox, options).execute('app.twice({ n })', [{ name: 'app', fns: { twice }, prelude: 'const n = 2' }]),
};

test.for(Object.keys(adapters))("an adapter's listener and its sandbox's hear of each call: %s", async (name) => {
  const events = [];
  audit.length = 0;
  await adapters[name]({ onEvent: (event) => events.push(event) });
  const { callId } = events.find(({ type }) => type === 'call');
  expect(events.slice(events.findLastIndex(({ type }) => type === 'start') + 1)).toMatchObject([
    { type: 'call', args: [{ n: 2 }] },
    ...(name === 'openai' ? [{ type: 'approval', callId, approved: true }] : []),
    { type: 'return', callId, value: 4 },
    { type: 'end', status: 'ok' },
  ]);
  expect(audit).toEqual(events);
});

test.for([isolateDriver, executor])('an adapter that cannot pause refuses `durable`', (adapter) => {
  expect(() => adapter(sandbox, { durable: true })).toThrow(/INVALID_OPTIONS.*durable/);
});
