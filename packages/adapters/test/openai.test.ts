import { tool } from '@hardwall/sdk';
import { Agent, run } from '@openai/agents';
import { afterAll, expect, test } from 'vitest';
import { modelThatWrites } from '../../../examples/integrations/models/openai.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { codeTool } from '../src/openai/index.js';

const sandbox = leakChecked();
afterAll(() => sandbox.close());

test('the model is shown the declarations, and reads why its code failed', async () => {
  const model = modelThatWrites('await save();\nnull.x');
  const agent = new Agent({ name: 'test', model, tools: [codeTool(sandbox, { tools: { save: () => {} } })] });
  const { finalOutput } = await run(agent, 'Go.');
  expect(model.firstCall.request.tools[0].description).toContain('declare function save(');
  expect(finalOutput).toMatch(/^The run failed \(error\)[^]*At line 2: null\.x[^]*took effect.*save/);
});

test("aborting the agent's run aborts the tool that the code is waiting for", async () => {
  const controller = new AbortController();
  let signal;
  const wait = tool({
    run(_input, context) {
      signal = context.signal;
      controller.abort();
      return new Promise(() => {});
    },
  });
  const tools = [codeTool(sandbox, { tools: { wait }, limits: { timeoutMs: 600_000 } })];
  const agent = new Agent({ name: 'test', model: modelThatWrites('await wait()'), tools });
  await expect(run(agent, 'Go.', { signal: controller.signal })).rejects.toThrow(/abort/i);
  await expect.poll(() => signal.aborted).toBe(true);
});

test('an invalid option throws when the adapter is made', () => {
  expect(() => codeTool(sandbox, { trusted: false })).toThrow('trusted is not an option');
});
