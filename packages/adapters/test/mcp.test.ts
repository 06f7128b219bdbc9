import { tool } from '@hardwall/sdk';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer, Server } from '@modelcontextprotocol/server';
import { afterAll, expect, test } from 'vitest';
import { leakChecked } from '../../../test/support/sandbox.js';
import { mcpTools, registerCodeTools } from '../src/mcp/index.js';

const sandbox = leakChecked();
afterAll(() => sandbox.close());

const info = { name: 'test', version: '1.0.0' };
const text = (...texts) => ({ content: texts.map((text) => ({ type: 'text', text })) });

async function clientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(info);
  await Promise.all([server.connect(far), client.connect(near)]);
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

/** A server that lists one tool on each page. */
function upstream(handlers, properties = { id: { type: 'number' } }) {
  const server = new Server(info, { capabilities: { tools: {} } });
  const names = Object.keys(handlers);
  server.setRequestHandler('tools/list', ({ params }) => {
    const page = Number(params?.cursor ?? 0);
    const inputSchema = { type: 'object', properties };
    return { tools: [{ name: names[page], inputSchema }], ...(names[page + 1] && { nextCursor: `${page + 1}` }) };
  });
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => handlers[params.name](mcpReq.signal));
  return clientOf(server);
}

test('every page of tools is read, and each reply reaches the guest as data', async () => {
  const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' };
  await using client = await upstream({
    structured: () => ({ ...text('ignored'), structuredContent: { a: 1 } }),
    json: () => text('{"id":12345678901234567890,"n":1.5}'),
    prose: () => text('two', 'lines'),
    rows: () => text('{"a":1}', '{"a":2}'),
    picture: () => ({ content: [image] }),
    empty: () => text(),
    broken: () => ({ ...text('no such row'), isError: true }),
  });
  const code = `Promise.all([up.structured(), up.json(), up.prose(), up.rows(), up.picture(), up.empty(),
    up.broken().catch(String), up.json({ id: 'x' }).catch((error) => error.name)])`;
  expect((await sandbox.run(code, { tools: { up: await mcpTools(client) } })).value).toEqual([
    { a: 1 },
    { id: '12345678901234567890', n: 1.5 },
    'two\nlines',
    [{ a: 1 }, { a: 2 }],
    [image],
    undefined,
    'McpToolError: no such row',
    'ToolInputError',
  ]);
});

test('a tool can be made to need approval', async () => {
  await using client = await upstream({ read: () => text('1'), wipe: () => text('2') });
  const up = await mcpTools(client, { needsApproval: ({ name }) => name !== 'read' });
  const { calls } = await sandbox.run('await up.read(); await up.wipe()', { tools: { up } });
  expect(calls.map(({ outcome }) => outcome)).toEqual(['ok', 'denied']);
});

test("a host's cancellation reaches the upstream call", async () => {
  const controller = new AbortController();
  let signal;
  await using client = await upstream({
    wait(given) {
      signal = given;
      controller.abort();
      return new Promise(() => {});
    },
  });
  const server = new McpServer(info);
  registerCodeTools(server, sandbox, { tools: { up: await mcpTools(client) }, limits: { timeoutMs: 600_000 } });
  await using host = await clientOf(server);
  const request = { name: 'run_code', arguments: { code: 'await up.wait()' } };
  await expect(host.callTool(request, { signal: controller.signal })).rejects.toThrow(/abort/i);
  await expect.poll(() => signal.aborted, { timeout: 10_000 }).toBe(true);
});

test('hundreds of tools stay out of the prompt, and search finds the one that is meant', async () => {
  const define = (description) => tool({ description, run: () => {} });
  const filler = Array.from({ length: 300 }, (_, n) => [`list_report_${n}`, define('Lists the issues of a report.')]);
  const tools = {
    bi: Object.fromEntries(filler),
    git: { listIssues: define('Open ones.'), 'close-issue': define('') },
  };
  const server = new McpServer(info);
  registerCodeTools(server, sandbox, { tools, maxChars: 2000 });
  await using host = await clientOf(server);
  const search = async (query) => (await host.callTool({ name: 'search_tools', arguments: { query } })).content[0].text;

  const [{ description }] = (await host.listTools()).tools;
  expect(description).toContain('300 in bi, 2 in git');
  expect(description).not.toContain('list_report');
  const found = await search('list issue');
  expect(found).toMatch(/^declare const git: {\n {2}\/\*\* Open ones\. \*\/\n {2}listIssues\(/);
  expect(found).toContain('// Also matching: ');
  expect(found.length).toBeLessThanOrEqual(2000);
  expect(await search('weather')).toMatch(/^No tool matches\. The tools are: bi\.list_report_0, .*git\.close-issue$/);
});

test("a pattern in another language's dialect does not make a tool useless", async () => {
  const properties = { foreign: { type: 'string', pattern: '(?P<id>\\w\\_)' }, own: { type: 'string', pattern: '^a' } };
  await using client = await upstream({ get: () => text('1') }, properties);
  const code = `Promise.all([up.get({ foreign: 'a_' }), up.get({ own: 'b' }).catch((error) => error.name)])`;
  expect((await sandbox.run(code, { tools: { up: await mcpTools(client) } })).value).toEqual([1, 'ToolInputError']);
});

test('tools whose names would be one identifier can all be called', async () => {
  await using client = await upstream({ 'get-user': () => text('1'), get_user: () => text('2') });
  const code = 'Promise.all([up.get_user(), up.get_user_2()])';
  expect((await sandbox.run(code, { tools: { up: await mcpTools(client) } })).value).toEqual([1, 2]);
});

test('a call marked readOnlyHint is not among the effects that the model must not repeat', async () => {
  const files = new McpServer(info);
  files.registerTool('read', { annotations: { readOnlyHint: true } }, () => text('a'));
  files.registerTool('write', {}, () => text('b'));
  await using client = await clientOf(files);
  const server = new McpServer(info);
  registerCodeTools(server, sandbox, { tools: { up: await mcpTools(client) } });
  await using host = await clientOf(server);
  const code = 'await up.read(); await up.write(); null.x';
  const { content } = await host.callTool({ name: 'run_code', arguments: { code } });
  expect(content[0].text).toMatch(/blindly: up\.write$/);
});

test('an invalid option throws when the adapter is made', () => {
  expect(() => registerCodeTools(new McpServer(info), sandbox, { trusted: false })).toThrow('trusted is not an option');
});

test('the names of a small namespace are listed beside a large one, and search knows synonyms and typos', async () => {
  const define = (description) => tool({ description, run: () => {} });
  const tools = {
    bi: Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`report_${n}`, define('Gives a report.')])),
    disk: { write_file: define('Writes a file.'), list_directory: define('Lists a directory.') },
  };
  const server = new McpServer(info);
  registerCodeTools(server, sandbox, { tools });
  await using host = await clientOf(server);
  const best = async (query) =>
    /^ {2}(\w+)\(/m.exec((await host.callTool({ name: 'search_tools', arguments: { query } })).content[0].text)?.[1];

  expect((await host.listTools()).tools[0].description).toMatch(/first\.\nIn disk: write_file, list_directory$/);
  const queries = ['save', 'writing', 'a folder', 'directry', 'constructor __proto__', 'x'.repeat(1e6)];
  expect(await Promise.all(queries.map(best))).toEqual([
    ...['write_file', 'write_file', 'list_directory', 'list_directory'],
    ...[undefined, undefined],
  ]);
});
