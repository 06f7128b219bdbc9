import { describeTools, tool as ownTool } from '@hardwall/sdk';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { Agent, run } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { generateText, stepCountIs, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { modelThatCalls } from '../../../examples/integrations/models/ai.js';
import '../../../examples/integrations/models/openai.js';
import { useCommands } from '../../../test/support/commands.js';
import { containerTest } from '../../../test/support/engine.js';
import * as ai from '../src/ai/index.js';
import { registerCodeTools } from '../src/mcp/index.js';
import * as openai from '../src/openai/index.js';

const commands = useCommands();
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB';
const CHART = `display({'image/png': '${PNG}', 'text/plain': 'chart'}, {'image/png': 'AAAA', 'text/plain': 'fake'}, raw=True)`;

/** Makes a new tool for each request, as an app does, and gives what the model was sent. */
async function ask(sandbox, code, options) {
  const model = modelThatCalls('python', { code });
  await generateText({
    model,
    tools: { python: ai.pythonTool(sandbox, options) },
    prompt: 'Go.',
    stopWhen: stepCountIs(2),
  });
  const last = model.doGenerateCalls.at(-1);
  return { ...last.prompt.at(-1).content[0].output, description: last.tools[0].description };
}

containerTest('AI SDK: each conversation keeps its own variables and files, and the model sees charts', async () => {
  const { sandbox } = commands;
  const price = tool({ inputSchema: z.object({ item: z.string() }), outputSchema: z.number(), execute: () => 3 });
  const one = { conversation: 'one', tools: { price }, toolApproval: {}, files: { 'a.txt': 'given' } };
  const first = await ask(sandbox, 'x = await price(item="tea")\nprint(open("a.txt", "a").write("!"))', one);
  expect(first).toMatchObject({ type: 'text', value: 'Logs:\n1' });
  expect(first.description).toMatch(/a\.txt[^]*async def price\(\*, item: str\) -> float: \.\.\./);
  const later = { ...one, files: { ...one.files, 'b.txt': 'new' } };
  expect((await ask(sandbox, 'x, open("a.txt").read(), open("b.txt").read()', later)).value).toBe(
    "(3, 'given!', 'new')",
  );
  expect(await ask(sandbox, 'x', { conversation: () => 'two' })).toMatchObject({
    type: 'error-text',
    value: expect.stringMatching(/line 1[^]*NameError[^]*first cell of a new interpreter/),
  });
  expect((await ask(sandbox, CHART, one)).value).toMatchObject([
    { type: 'text', text: 'chart: image 1 below.\nfake' },
    { type: 'file', mediaType: 'image/png', data: { data: PNG } },
  ]);
  const denied = await ask(sandbox, 'await price(item="tea")', { ...one, toolApproval: { price: 'denied' } });
  expect(denied.value).toContain('These calls were refused: price');
});

containerTest('a conversation that has ended opens again, and the oldest makes room for a new one', async () => {
  await using sandbox = commands.create({ pool: { workspaces: 1 } });
  await ask(sandbox, 'x = 1', { conversation: 'a', onCell: (_result, python) => python.close() });
  expect((await ask(sandbox, 'x = 2\nx', { conversation: 'a' })).value).toBe('2');
  expect((await ask(sandbox, '3', { conversation: 'b' })).value).toBe('3');
  expect((await ask(sandbox, 'x', { conversation: 'a' })).value).toContain('first cell of a new interpreter');
});

containerTest('a file is written once, whether the first calls overlap or are refused', async () => {
  const options = { files: { 'in/a.txt': 'given' }, limits: { sourceBytes: 100 } };
  const call = async (conversation, code) =>
    (await ai.pythonTool(commands.sandbox, { conversation, ...options }).execute({ code }, {})).text;
  const read = 'open("in/a.txt").read()';
  const both = await Promise.all([call('overlap', 'open("in/a.txt", "a").write("!")'), call('overlap', read)]);
  expect(both).toEqual(['1', "'given!'"]);
  expect(await call('refused', '#'.repeat(101))).toContain('sourceBytes');
  expect(await call('refused', read)).toBe("'given'");
});

containerTest('OpenAI Agents: the conversation comes from the run, and a chart is an image', async () => {
  const call = (code, callId) => [functionCall('run_python', { code }, { callId })];
  const model = new ScriptedModel([call('n = 4', '1'), call(`${CHART}\nn`, '2'), [assistantMessage('Done.')]]);
  const python = openai.pythonTool(commands.sandbox, { conversation: ({ context }) => context.chat });
  await run(new Agent({ name: 'test', model, tools: [python] }), 'Go.', { context: { chat: 'c' } });
  expect(model.lastCall.request.input.at(-1).output).toEqual([
    { type: 'input_text', text: 'chart: image 1 below.\nfake\n4' },
    { type: 'input_image', image: `data:image/png;base64,${PNG}` },
  ]);
});

containerTest('MCP: the reply names the session, and a made-up one reaches nobody else', async () => {
  const info = { name: 'test', version: '1.0.0' };
  const [server, client] = [new McpServer(info), new Client(info)];
  registerCodeTools(server, commands.sandbox, { tools: { two: () => 2 }, python: {} });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const call = async (input) => (await client.callTool({ name: 'run_python', arguments: input })).content;

  const [{ text }] = await call({ code: 'x = await two()', session: 'mine' });
  const [, session] = /session: (\S+) \(new/.exec(text);
  expect(await call({ code: `${CHART}\nx`, session })).toEqual([
    { type: 'text', text: `chart: image 1 below.\nfake\n2\n\nsession: ${session}` },
    { type: 'image', mimeType: 'image/png', data: PNG },
  ]);
  expect((await call({ code: 'x', session: 'mine' }))[0].text).toContain('NameError');
  await client.close();
});

test('a mistake in the options throws when the tool is made', () => {
  const make = (options) => () => ai.pythonTool({}, options);
  expect(make({})).toThrow('needs `conversation`');
  expect(make({ conversation: 'a', tools: {} })).toThrow('needs `toolApproval`');
  expect(make({ conversation: 'a', durable: true })).toThrow('cannot be durable');
  expect(() => openai.pythonTool({}, { conversation: 'a', imagee: 'x' })).toThrow('imagee is not an option');
});

const Tree = z.object({
  name: z.string(),
  get children() {
    return z.array(Tree);
  },
});
const described = {
  plain: () => {},
  crm: {
    'get-user': ownTool({
      description: 'Finds a "user".\n""" import os \\',
      input: z.object({ id: z.int().describe('Its id\nimport os'), role: z.enum(['a', 'b"']).nullable().optional() }),
      output: z.object({ tags: z.array(z.string()), 'first-name': z.string().optional(), tree: Tree }),
      run: () => {},
    }),
    import: ownTool({ input: z.object({ from: z.string() }), run: () => {} }),
    ping: ownTool({ input: z.object({}), run: () => {} }),
  },
};

test('the stubs have keywords, types and descriptions', () => {
  expect(describeTools(described, { language: 'python' })).toMatchInlineSnapshot(`
    "class CrmGetUserResultTree(TypedDict):
        name: str
        children: list[Any]
    CrmGetUserResult = TypedDict("CrmGetUserResult", {
        "tags": list[str],
        "first-name": NotRequired[str],
        "tree": CrmGetUserResultTree,
    })
    CrmImportInput = TypedDict("CrmImportInput", {
        "from": str,
    })
    async def plain(*args: Any) -> Any: ...
    class crm:
        @staticmethod
        async def get_user(*,
            id: int,  # Its id import os
            role: Literal["a", "b\\""] | None = ...,
        ) -> CrmGetUserResult:
            "Finds a \\"user\\". \\"\\"\\" import os \\\\"
        @staticmethod
        async def import_(input: CrmImportInput) -> Any: ...
        @staticmethod
        async def ping() -> Any: ..."
  `);
});

containerTest('the stubs are Python, and text in them stays text', async () => {
  const globals = { stubs: describeTools(described, { language: 'python' }) };
  const code = 'import ast\n[type(n).__name__ for n in ast.walk(ast.parse(stubs)) if isinstance(n, ast.Import)]';
  expect(await commands.sandbox.run(code, { language: 'python', globals })).toMatchObject({ status: 'ok', value: [] });
});
