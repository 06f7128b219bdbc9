import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tool } from '@hardwall/sdk';
import { Agent, run, RunState, setTracingDisabled } from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import { afterAll, expect, test, vi } from 'vitest';
import { leakChecked } from '../../../test/support/sandbox.js';
import { codeTool } from '../src/openai/index.js';

setTracingDisabled(true);
const store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-openai-'));
const sandbox = leakChecked({ store: store.path });
afterAll(() => sandbox.close().finally(store.remove));

/** Its model writes the code, then copies the requests that it is given, and at last repeats what it was told. */
function app(code, copy = (line) => line) {
  const refund = vi.fn(({ cents }) => cents);
  const events = [];
  let calls = 0;
  const call = (input) => functionCall('run_code', input, { callId: `call-${++calls}` });
  const respond = modelResponder(({ request }) => {
    const { output } = request.input.at(-1);
    if (!output) return [call({ code, approval: null })];
    const lines = output.text.split('\n').filter((line) => line.startsWith('{"code":null'));
    return lines.length > 0 ? lines.map((line) => call(JSON.parse(copy(line)))) : [assistantMessage(output.text)];
  });
  const tools = { refund: tool({ needsApproval: true, run: refund }) };
  const agent = () =>
    new Agent({
      name: 'test',
      model: new ScriptedModel([respond, respond, respond]),
      tools: [codeTool(sandbox, { tools, durable: true, onEvent: (event) => events.push(event) })],
    });
  async function answer({ state }, verb) {
    const next = agent();
    const restored = await RunState.fromString(next, state.toString());
    for (const interruption of restored.getInterruptions()) restored[verb](interruption);
    return run(next, restored);
  }
  return { refund, events, answer, start: () => run(agent(), 'Go.') };
}

const shown = ({ interruptions }) => interruptions.map((item) => JSON.parse(item.arguments).approval);

test('each waiting call is an interruption, and a saved state resumes the program', async () => {
  const { start, answer, refund, events } = app(
    'const [a, b] = await Promise.all([refund({ cents: 1 }), refund({ cents: 2 })]); a + b + await refund({ cents: 4 })',
  );
  const first = await start();
  expect(shown(first)).toMatchObject([
    { tool: 'refund', arguments: '{"cents":1}' },
    { tool: 'refund', arguments: '{"cents":2}' },
  ]);
  expect(refund).not.toHaveBeenCalled();
  const second = await answer(first, 'approve');
  expect(shown(second)).toMatchObject([{ arguments: '{"cents":4}' }]);
  expect((await answer(second, 'approve')).finalOutput).toBe('7');
  expect(refund).toHaveBeenCalledTimes(3);
  const [{ callId }] = shown(second);
  expect(events.filter((event) => event.callId === callId).map(({ type }) => type)).toEqual([
    'call',
    'approval',
    'return',
  ]);
});

test('a rejected call does not run', async () => {
  const { start, answer, refund } = app('await refund({ cents: 1 })');
  expect((await answer(await start(), 'reject')).finalOutput).toMatch(/not approved/);
  expect(refund).not.toHaveBeenCalled();
});

test('approving a request that the model misquoted approves nothing', async () => {
  const { start, answer, refund } = app('await refund({ cents: 500 })', (line) => line.replace(':500', ':5'));
  const first = await start();
  expect(shown(first)).toMatchObject([{ arguments: '{"cents":5}' }]);
  expect((await answer(first, 'approve')).interruptions).toHaveLength(1);
  expect(refund).not.toHaveBeenCalled();
});
