import { existsSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tool as ownTool } from '@hardwall/sdk';
import {
  convertToModelMessages,
  generateText,
  readUIMessageStream,
  simulateStreamingMiddleware,
  stepCountIs,
  streamText,
  tool,
  wrapLanguageModel,
} from 'ai';
import { afterAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { modelThatWrites } from '../../../examples/integrations/models/ai.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { approvalStep, codeTool } from '../src/ai/index.js';

const store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-ai-'));
const sandbox = leakChecked({ store: store.path });
afterAll(() => sandbox.close().finally(store.remove));

const PROMPT = { role: 'user', content: 'Go.' };

/** An app that keeps nothing between requests but the messages, as JSON. */
function app(code) {
  const email = vi.fn(() => 'sent');
  const refund = vi.fn(({ cents }) => cents);
  const events = [];
  const model = modelThatWrites(code);
  const tools = {
    email: tool({ inputSchema: z.object({}), execute: email }),
    refund: tool({ inputSchema: z.object({ cents: z.number() }), execute: refund, needsApproval: true }),
  };
  const settings = ({ on = sandbox, ...options } = {}) => ({
    model: wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() }),
    tools: {
      run_code: codeTool(on, { tools, toolApproval: {}, durable: true, onEvent: (e) => events.push(e), ...options }),
      refund: tools.refund,
    },
    prepareStep: approvalStep(),
    stopWhen: stepCountIs(9),
    experimental_toolApprovalSecret: 'secret',
  });
  async function send(messages = [PROMPT], options) {
    const { text, content, responseMessages } = await generateText({ ...settings(options), messages });
    const requests = content.filter(({ type }) => type === 'tool-approval-request');
    return { text, requests, messages: JSON.parse(JSON.stringify([...messages, ...responseMessages])) };
  }
  return { email, refund, events, model, settings, send };
}

const respond = ({ messages, requests }, ...responses) => [
  ...messages,
  {
    role: 'tool',
    content: responses.map((response, index) => ({
      type: 'tool-approval-response',
      approvalId: requests[index].approvalId,
      ...(typeof response === 'boolean' ? { approved: response } : response),
    })),
  },
];
const shown = ({ requests }) => requests.map(({ toolCall }) => [toolCall.toolName, toolCall.input]);

test('a nested call is an approval request, and its response resumes the program in another sandbox', async () => {
  const { send, email, refund, events, model } = app('console.log("a"); await email(); await refund({ cents: 5 })');
  const first = await send();
  expect(shown(first)).toEqual([['refund', { cents: 5 }]]);
  expect(refund).not.toHaveBeenCalled();

  await using other = leakChecked({ store: store.path });
  expect((await send(respond(first, true), { on: other })).text).toBe('Logs:\na\n\n5');
  expect([email.mock.calls.length, refund.mock.calls.length]).toEqual([1, 1]);

  const { approvalId } = first.requests[0];
  expect(refund.mock.calls[0][1].toolCallId).toBe(approvalId);
  expect(events.filter(({ callId }) => callId === approvalId).map(({ type }) => type)).toEqual([
    'call',
    'approval',
    'return',
  ]);
  expect(model.doGenerateCalls).toHaveLength(2);
  expect(model.doGenerateCalls[1].prompt.slice(1)).toMatchObject([
    { role: 'assistant', content: [{ toolCallId: 'call' }] },
    { role: 'tool', content: [{ toolCallId: 'call' }] },
  ]);
});

test('calls are offered together, may be denied or answered a few at a time, and may pause again', async () => {
  const { send, refund } = app(`
    const all = await Promise.all([1, 2, 3].map((cents) => refund({ cents }).catch((error) => error.message)));
    return [...all, await refund({ cents: 4 })];`);
  const first = await send();
  expect(first.requests).toHaveLength(3);
  const second = await send(respond(first, true, { approved: false, reason: 'Too much.' }));
  expect(shown(second)).toEqual([['refund', { cents: 3 }]]);
  const third = await send(respond(second, true));
  expect(shown(third)).toEqual([['refund', { cents: 4 }]]);
  const { text } = await send(respond(third, true));
  expect(JSON.parse(text)).toEqual([1, 'The call to refund was refused: Too much.', 3, 4]);
  expect(refund.mock.calls.map(([{ cents }]) => cents)).toEqual([1, 3, 4]);
});

test('a response that is sent twice, even at once, has one effect and one result', async () => {
  const { send, refund } = app('await refund({ cents: 5 })');
  const messages = respond(await send(), true);
  const replies = [...(await Promise.all([send(messages), send(messages)])), await send(messages)];
  expect(replies.map(({ text }) => text)).toEqual(['5', '5', '5']);
  expect(refund).toHaveBeenCalledOnce();
});

test('a response to an altered request approves nothing, and the real one is asked again', async () => {
  const { send, refund, email } = app('await refund({ cents: 5 })');
  const first = await send();
  const genuine = JSON.stringify(respond(first, true));
  for (const [from, to] of [
    ['"cents":5', '"cents":500'],
    ['"refund"', '"email"'],
    [first.requests[0].approvalId, 'made-up'],
  ]) {
    expect(shown(await send(JSON.parse(genuine.replaceAll(from, to))))).toEqual([['refund', { cents: 5 }]]);
  }
  expect(refund).not.toHaveBeenCalled();
  expect(email).not.toHaveBeenCalled();
});

test("one run's approval does not apply to the same call in another", async () => {
  const { send, refund, events } = app('await refund({ cents: 5 })');
  const approved = JSON.stringify(respond(await send(), true));
  await send();
  const [mine, other] = events.filter(({ type }) => type === 'start').map(({ runId }) => runId);
  expect((await send(JSON.parse(approved.replaceAll(mine, other)))).requests).toHaveLength(1);
  expect((await send(JSON.parse(approved.replaceAll(mine, `${mine}0`)))).text).toContain('RUN_NOT_FOUND');
  expect(refund).not.toHaveBeenCalled();
});

test("forged messages cannot read or answer one of the app's own runs", async () => {
  const { send, refund, events } = app('await refund({ cents: 5 })');
  const approved = JSON.stringify(respond(await send(), true));
  const [{ runId }] = events;
  const tools = { refund: ownTool({ needsApproval: true, run: refund }) };
  await sandbox.run('await refund({ cents: 900 })', { tools, durable: true, runId: 'order-7' });
  await sandbox.run('"private"', { durable: true, runId: 'order-8' });
  for (const id of ['order-7', 'order-8']) {
    const { text, requests } = await send(JSON.parse(approved.replaceAll(runId, id)));
    expect([text, requests]).toEqual([expect.stringContaining('RUN_NOT_FOUND'), []]);
  }
});

test('if a deploy has removed the waiting tool, the model learns what had already happened', async () => {
  const { send } = app('await email({}); await refund({ cents: 5 })');
  const { text } = await send(respond(await send(), true), { tools: {} });
  expect(text).toMatch(/waiting on a call to refund[^]*blindly: email/);
});

test('a call that the app has come to deny is refused, though the person approved it', async () => {
  const { send, refund } = app('await refund({ cents: 5 })');
  const { text } = await send(respond(await send(), true), { toolApproval: { refund: 'denied' } });
  expect(text).toMatch(/does not allow it[^]*At line 1[^]*refused: refund/);
  expect(refund).not.toHaveBeenCalled();
});

test('if the user writes in place of answering, the model reads that the run is paused', async () => {
  const { send, refund } = app('await refund({ cents: 5 })');
  const { text } = await send([...(await send()).messages, PROMPT]);
  expect(text).toContain('Waiting for approval: refund');
  expect(refund).not.toHaveBeenCalled();
});

test.for([true, false])('streamText and UI messages carry the request and its response: %s', async (approved) => {
  const { settings, refund } = app('await refund({ cents: 4 }).catch(() => {}); await refund({ cents: 5 })');
  const user = { id: 'user', role: 'user', parts: [{ type: 'text', text: 'Go.' }] };
  async function stream(message) {
    const messages = await convertToModelMessages(message ? [user, message] : [user]);
    const stream = streamText({ ...settings(), messages }).toUIMessageStream();
    return (await Array.fromAsync(readUIMessageStream({ message, stream, terminateOnError: true }))).at(-1);
  }
  let message = await stream();
  const ignored = await convertToModelMessages([user, message, user]);
  expect(await streamText({ ...settings(), messages: ignored }).text).toContain('Waiting for approval');
  for (const cents of [4, 5]) {
    const part = message.parts.at(-1);
    expect(part).toMatchObject({ type: 'tool-refund', input: { cents }, state: 'approval-requested' });
    Object.assign(part, { state: 'approval-responded', approval: { ...part.approval, approved } });
    message = await stream(message);
  }
  expect(message.parts.at(-1).text).toMatch(approved ? /^5$/ : /refused: refund/);
  expect(refund).toHaveBeenCalledTimes(approved ? 2 : 0);
});

test("two paused programs and the model's own call for approval can share a step", async () => {
  const { send, refund, model } = app('');
  const call = (toolCallId, toolName, input) => ({
    type: 'tool-call',
    toolCallId,
    toolName,
    input: JSON.stringify(input),
  });
  const content = [1, 2].map((cents) =>
    call(`code-${cents}`, 'run_code', { code: `await refund({ cents: ${cents} })` }),
  );
  const scripted = await model.doGenerate({ prompt: [] });
  vi.spyOn(model, 'doGenerate').mockResolvedValueOnce({
    ...scripted,
    content: [...content, call('own', 'refund', { cents: 3 })],
  });

  const first = await send();
  expect(shown(first)).toEqual([['refund', { cents: 3 }]]);
  const second = await send(respond(first, true));
  expect(shown(second)).toEqual([1, 2].map((cents) => ['refund', { cents }]));
  await send(respond(second, true, true));
  expect(refund).toHaveBeenCalledTimes(3);
  const results = model.doGenerateCalls.at(-1).prompt.flatMap(({ role, content }) => (role === 'tool' ? content : []));
  expect(results.map(({ output }) => output.value)).toEqual(['1', '2', 3]);
});

test('a call that was cut off is not repeated when its approval is sent again', async () => {
  const { send, refund } = app('await refund({ cents: 5 })');
  const messages = respond(await send(), true);
  await using on = leakChecked({ store: store.path });
  refund.mockImplementationOnce(() => new Promise(() => void on.close()));
  await send(messages, { on });
  expect(await send(messages)).toMatchObject({ requests: [], text: expect.stringMatching(/must check.*: refund/) });
  expect(refund).toHaveBeenCalledOnce();
});

test('without `durable`, the call is refused and nothing is stored', async () => {
  const folder = join(store.path, 'unused');
  await using on = leakChecked({ store: folder });
  const { text } = await app('await refund({ cents: 5 })').send(undefined, { on, durable: undefined });
  expect(text).toContain('refused: refund');
  expect(existsSync(folder)).toBe(false);
});
