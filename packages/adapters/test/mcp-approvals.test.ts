import { mkdtempDisposableSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tool } from '@hardwall/sdk';
import { Client, InMemoryTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { leakChecked } from '../../../test/support/sandbox.js';
import { registerCodeTools } from '../src/mcp/index.js';

const store = mkdtempDisposableSync(join(tmpdir(), 'hardwall-mcp-'));
const sandbox = leakChecked({ store: store.path });
afterAll(() => sandbox.close().finally(store.remove));

const info = { name: 'test', version: '1.0.0' };
const yes = { action: 'accept', content: { approve: true } };
let effects;
beforeEach(() => void (effects = []));
const tools = {
  note: (text) => void effects.push(text),
  pay: tool({ input: z.object({ to: z.string() }), needsApproval: true, run: ({ to }) => void effects.push(to) }),
};

/** A modern client gets a new server for each request, as it does from an HTTP app. Nothing uses a socket. */
async function connect({ modern, answer = () => yes, elicitation = {}, clientId, on = sandbox, ...options }) {
  function createServer() {
    const server = new McpServer(info);
    registerCodeTools(server, on, { tools, ...options });
    return server;
  }
  const versionNegotiation = modern ? { mode: { pin: '2026-07-28' } } : undefined;
  const client = new Client(info, { capabilities: elicitation ? { elicitation } : {}, versionNegotiation });
  const asked = [];
  if (elicitation) {
    client.setRequestHandler('elicitation/create', ({ params }) => {
      asked.push(params.message);
      return answer(params.message);
    });
  }
  if (modern) {
    const handler = createMcpHandler(createServer);
    const authInfo = clientId && { clientId, token: '', scopes: [] };
    const fetch = (url, init) => handler.fetch(new Request(url, init), { authInfo });
    await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/'), { fetch }));
  } else {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([createServer().connect(far), client.connect(near)]);
  }
  const send = (code, rest, how) => client.callTool({ name: 'run_code', arguments: { code }, ...rest }, how);
  return {
    asked,
    run: async (code) => (await send(code)).content[0].text,
    round: (code, rest) => send(code, rest, { allowInputRequired: true }),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

const ways = [false, true].flatMap((modern) => [false, true].map((durable) => ({ modern, durable })));

describe.for(ways)('input_required: $modern, durable: $durable', (way) => {
  test('only a clear yes runs a call, and nothing happens twice', async () => {
    const answers = {
      a: yes,
      b: { action: 'decline', content: { approve: true } },
      c: { action: 'accept', content: { approve: false } },
      d: { action: 'cancel' },
      e: { action: 'accept', content: {} },
      f: yes,
    };
    const events = [];
    const answer = (message) => answers[/"to": "(.)"/.exec(message)[1]];
    await using host = await connect({ ...way, answer, onEvent: (event) => events.push(event) });
    const code = `await note('first');
      const ends = await Promise.allSettled([...'abcde'].map((to) => pay({ to })));
      await pay({ to: 'f' });
      return ends.map(({ reason }) => reason?.name ?? 'ok').join()`;
    expect(await host.run(code)).toBe(`"ok${',ToolDeniedError'.repeat(4)}"`);
    expect(effects).toEqual(['first', 'a', 'f']);
    expect(host.asked).toHaveLength(6);
    expect(events.filter(({ type, approved }) => type === 'approval' && approved)).toHaveLength(2);
    expect(events.filter(({ type }) => type === 'start')).toHaveLength(1);
    expect((await sandbox.runs.get(events[0].runId))?.status).toBe(way.durable ? 'ok' : undefined);
  });

  test.for([false, { url: {} }])('a client that cannot ask gets a refusal: %j', async (elicitation) => {
    await using host = await connect({ ...way, elicitation });
    expect(await host.run("await pay({ to: 'a' })")).toContain('this MCP client cannot ask its user');
    expect(effects).toEqual([]);
  });

  test('the question hides nothing, and a call that is too long to show is refused', async () => {
    await using host = await connect(way);
    const text = await host.run("await pay({ to: 'a\\u202e\\n\\u{e0041}' }); await pay({ to: 'x'.repeat(100_001) })");
    expect(host.asked).toEqual([expect.stringContaining(String.raw`"to": "a\u202e\n\udb40\udc41"`)]);
    expect(text).toContain('too long to show for approval');
    expect(effects).toEqual(['a\u202e\n\u{e0041}']);
  });

  test("the app's own approve decides, and the client is not asked", async () => {
    await using host = await connect({ ...way, approve: () => false });
    expect(await host.run("await pay({ to: 'a' })")).toMatch(/it was not approved[^]*Do not try that call again/);
    expect([host.asked, effects]).toEqual([[], []]);
  });
});

test.for([false, true])('a requestState continues only its own request: %s', async (durable) => {
  await using host = await connect({ modern: true, durable, clientId: 'one' });
  await using other = await connect({ modern: true, durable, clientId: 'two' });
  const code = "await note('first'); await pay({ to: 'a' }); return 1";
  const { inputRequests, requestState } = await host.round(code);
  const [id] = Object.keys(inputRequests);
  const inputResponses = { [id]: yes };

  const refused = [
    await host.round(code, { requestState: `${requestState}x`, inputResponses }),
    await host.round(code.replace("'a'", "'b'"), { requestState, inputResponses }),
    await other.round(code, { requestState, inputResponses }),
  ];
  for (const { content } of refused) expect(content[0].text).toContain('is not for this request');
  const again = await host.round(code, { requestState, inputResponses: { another: yes } });
  expect(Object.keys(again.inputRequests)).toEqual([id]);
  expect(effects).toEqual(['first']);

  expect((await host.round(code, { requestState, inputResponses })).content[0].text).toBe('1');
  await host.round(code, { requestState, inputResponses });
  expect(effects).toEqual(['first', 'a']);
});

test('a late answer approves nothing, and the model learns what had happened', async () => {
  const ended = Promise.withResolvers();
  const onEvent = ({ type }) => type === 'end' && ended.resolve();
  await using host = await connect({ modern: true, limits: { approvalMs: 500 }, onEvent });
  const code = "await note('first'); await pay({ to: 'a' }).catch(() => {}); await pay({ to: 'b' })";
  const { inputRequests, requestState } = await host.round(code);
  await ended.promise;
  const { content } = await host.round(code, {
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: yes },
  });
  expect(content[0].text).toMatch(/did not answer an earlier question[^]*blindly: note/);
  expect(effects).toEqual(['first']);
});

test('a client cannot have a call repeated that is under way, or that was when its server stopped', async () => {
  const started = Promise.withResolvers();
  function run() {
    effects.push('wire');
    started.resolve();
    return new Promise(() => {});
  }
  const options = { modern: true, durable: true, tools: { ...tools, wire: tool({ needsApproval: true, run }) } };
  await using on = leakChecked({ store: store.path });
  await using first = await connect({ ...options, on });
  await using second = await connect(options);
  const code = "await note('first'); await wire()";
  const { inputRequests, requestState } = await first.round(code);
  const retry = { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: { ...yes, retry: true } } };
  const interrupted = first.round(code, retry);
  await started.promise;
  expect((await second.round(code, retry)).content[0].text).toMatch(/RUN_BUSY[^]*blindly: note\n.*effect: wire/);
  await on.close();
  await interrupted;
  expect((await second.round(code, retry)).content[0].text).toContain('check whether they took effect: wire');
  expect(effects).toEqual(['first', 'wire']);
});

test('nothing is written to the store without durable', async () => {
  using empty = mkdtempDisposableSync(join(tmpdir(), 'hardwall-mcp-'));
  await using on = leakChecked({ store: empty.path });
  await using host = await connect({ modern: true, on });
  await host.run("await pay({ to: 'a' })");
  expect([effects, readdirSync(empty.path)]).toEqual([['a'], []]);
});
