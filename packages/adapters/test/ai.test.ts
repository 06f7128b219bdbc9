import { once } from 'node:events';
import { tool as ownTool } from '@hardwall/sdk';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import { afterAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { modelThatWrites } from '../../../examples/integrations/models/ai.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { codeTool } from '../src/ai/index.js';

const sandbox = leakChecked();
afterAll(() => sandbox.close());

/** Runs the SDK's loop, and gives what the model was sent: the tool's definition and its output. */
async function drive(code, options, settings = {}) {
  const model = modelThatWrites(code);
  const tools = { run_code: codeTool(sandbox, { toolApproval: {}, ...options }) };
  await generateText({ model, tools, prompt: 'Go.', stopWhen: stepCountIs(3), ...settings });
  const last = model.doGenerateCalls.at(-1);
  return { ...last.prompt.at(-1).content[0].output, description: last.tools[0].description };
}

const refundTool = (extra) =>
  tool({ inputSchema: z.object({ cents: z.number().default(1) }), execute: vi.fn(() => 'refunded'), ...extra });

test("the app's tools are declared, and validate as they do in the SDK", async () => {
  const refund = refundTool({ description: 'Pays back.', outputSchema: z.string() });
  const code = 'await refund();\nawait refund({ cents: "all" });';
  const { type, value, description } = await drive(code, { tools: { refund } });
  expect(description).toMatch(
    /Pays back\. \*\/\ndeclare function refund\(input\?: .*cents\?: number }\): Promise<string>/,
  );
  expect(refund.execute.mock.calls.map(([input]) => input)).toEqual([{ cents: 1 }]);
  expect(type).toBe('error-text');
  expect(value).toMatch(/Invalid argument for refund: cents: [^]*At line 2: await refund[^]*took effect.*refund/);
});

test('a tool gets the messages and its context, and a streaming one gives its last value', async () => {
  const count = tool({
    inputSchema: jsonSchema({ type: 'object' }),
    contextSchema: z.object({ step: z.number().default(2) }),
    async *execute(_input, { messages, context, toolCallId }) {
      yield 'starting';
      yield [messages[0].content, context, toolCallId];
    },
  });
  const output = await drive('count()', { tools: { count }, toolsContext: { count: {} } });
  expect(output).toMatchObject({ type: 'text', value: '["Go.",{"step":2},"call-1"]' });
});

test.for([
  ['an entry', { refund: 'user-approval' }],
  ["an entry's function", { refund: ({ cents }) => (cents > 100 ? 'user-approval' : undefined) }],
  ['one function for all', ({ toolCall }) => ({ type: toolCall.input.cents > 100 ? 'user-approval' : 'approved' })],
  ["the tool's own rule", {}, { needsApproval: ({ cents }) => cents > 100 }],
])('a tool that needs approval cannot run without it: %s', async ([, toolApproval, extra]) => {
  const tools = { refund: refundTool(extra) };
  const code = 'await refund({ cents: 500 })';
  expect((await drive(code, { tools, toolApproval })).value).toContain('These calls were refused: refund');
  expect((await drive(code, { tools, toolApproval, approve: () => false })).type).toBe('error-text');
  expect(tools.refund.execute).not.toHaveBeenCalled();

  const approve = vi.fn(() => true);
  expect((await drive(code, { tools, toolApproval, approve })).value).toBe('"refunded"');
  expect(approve.mock.calls.map(([request]) => request)).toMatchObject([{ name: 'refund', args: [{ cents: 500 }] }]);
});

test("the app's setting overrides the tool's, and no person can override a denial", async () => {
  const tools = { refund: refundTool({ needsApproval: true }) };
  const toolApproval = { refund: { type: 'denied', reason: 'Closed today.' } };
  expect((await drive('refund()', { tools, toolApproval, approve: () => true })).value).toContain('Closed today.');
  expect(tools.refund.execute).not.toHaveBeenCalled();
  expect((await drive('refund()', { tools, toolApproval: { refund: 'approved' } })).value).toBe('"refunded"');
});

test('toolApproval is required, and so is execute', async () => {
  expect(() => codeTool(sandbox, { tools: {} })).toThrow(/INVALID_OPTIONS.*toolApproval/);
  const tools = { ask: tool({ inputSchema: z.object({}) }) };
  expect(() => codeTool(sandbox, { tools, toolApproval: {} })).toThrow('"ask" has no `execute`');
});

test('aborting the generation aborts the tool that the code is waiting for', async () => {
  const generation = new AbortController();
  let signal;
  const wait = tool({
    inputSchema: z.object({}),
    execute(_input, { abortSignal }) {
      signal = abortSignal;
      generation.abort();
      return new Promise(() => {});
    },
  });
  const options = { tools: { wait }, limits: { timeoutMs: 600_000 } };
  await expect(drive('await wait()', options, { abortSignal: generation.signal })).rejects.toThrow(/abort/i);
  expect(signal.aborted).toBe(true);
});

test('a streaming tool that ignores its signal is not read after the run has ended', async () => {
  const generation = new AbortController();
  const { promise: stopped, resolve } = Promise.withResolvers();
  const feed = tool({
    inputSchema: z.object({}),
    async *execute(_input, { abortSignal }) {
      let yielded = 0;
      try {
        generation.abort();
        if (!abortSignal.aborted) await once(abortSignal, 'abort');
        while (yielded < 100) yield ++yielded;
      } finally {
        resolve(yielded);
      }
    },
  });
  await expect(drive('await feed()', { tools: { feed } }, { abortSignal: generation.signal })).rejects.toThrow(
    /abort/i,
  );
  expect(await stopped).toBe(1);
});

test("code cannot see what a result's toJSON hides from the model", async () => {
  const user = refundTool({ execute: () => ({ name: 'a', hash: 'secret', toJSON: () => ({ name: 'a' }) }) });
  expect((await drive('user()', { tools: { user } })).value).toBe('{"name":"a"}');
});

test('an invalid option throws when the adapter is made, and is not left for the model to find', () => {
  expect(() => codeTool(sandbox, { tools: {}, toolApproval: {}, limits: { timeout: 5 } })).toThrow(
    'limits.timeout is not',
  );
  expect(() => codeTool(sandbox, { tools: {}, toolApproval: {}, signal: AbortSignal.abort() })).toThrow(
    'neither `signal`',
  );
});

test("the sandbox's `approve` is asked, and events show the tool's own input under one id", async () => {
  const approve = vi.fn(() => true);
  await using asking = leakChecked({ approve });
  const events = [];
  const tools = { refund: refundTool({ needsApproval: true }) };
  const run_code = codeTool(asking, { tools, toolApproval: {}, onEvent: (event) => events.push(event) });
  await generateText({ model: modelThatWrites('refund({ cents: 5 })'), tools: { run_code }, prompt: 'Go.' });
  const [{ id: callId }] = approve.mock.calls[0];
  expect(events).toMatchObject([
    { type: 'start' },
    { type: 'call', callId, name: 'refund', args: [{ cents: 5 }] },
    { type: 'approval', callId, approved: true },
    { type: 'return', callId, value: 'refunded' },
    { type: 'end', status: 'ok' },
  ]);
});

test("Hardwall's own tools work, alone or in a namespace, and toolApproval applies to them", async () => {
  const run = vi.fn((cents) => cents * 2);
  const tools = {
    double: ownTool({ input: z.number(), run }),
    bank: { pay: ownTool({ needsApproval: true, run }), refund: refundTool() },
  };
  expect((await drive('[await double(2), await bank.refund()]', { tools })).value).toBe('[4,"refunded"]');
  expect((await drive('bank.pay(1)', { tools })).value).toContain('refused: bank.pay');
  expect((await drive('double(1)', { tools, toolApproval: () => 'denied' })).value).toContain('refused: double');
  expect((await drive('bank.refund()', { tools, toolApproval: { bank: 'denied' } })).value).toContain(
    'refused: bank.refund',
  );
  expect(run).toHaveBeenCalledOnce();
  expect((await drive('bank.pay(3)', { tools, toolApproval: { 'bank.pay': 'approved' } })).value).toBe('6');
  expect(() => codeTool(sandbox, { tools: { run }, toolApproval: {} })).toThrow('"run" is not a tool');
});
