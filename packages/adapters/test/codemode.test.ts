import { codeMcpServer, openApiMcpServer } from '@cloudflare/codemode/mcp';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { afterAll, expect, test } from 'vitest';
import { sendCode } from '../../../examples/integrations/models/codemode.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { executor } from '../src/codemode/index.js';

const sandbox = leakChecked();
afterAll(() => sandbox.close());

function upstream(names) {
  const server = new McpServer({ name: 'upstream', version: '1.0.0' });
  for (const name of names) server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: name }] }));
  return server;
}

test('every tool can be called by the name that Code Mode declares for it', async () => {
  const names = ['get-user', 'a.b', '2fa', 'delete', 'int', 'x/y z', 'é'];
  const server = await codeMcpServer({ server: upstream(names), executor: executor(sandbox) });
  const declared = server._registeredTools.code.description.matchAll(/^\s*(\S+): \(input/gm);
  const calls = Array.from(declared, ([, name]) => `codemode.${name}({})`);
  const { text } = await sendCode(server, `async () => Promise.all([${calls}])`);
  expect(JSON.parse(text)).toEqual(names);
});

test('a failure reaches the MCP client as an error, with its line', async () => {
  const server = await codeMcpServer({ server: upstream(['a']), executor: executor(sandbox) });
  expect(await sendCode(server, 'async () => {\n  throw new Error("");\n}')).toEqual({
    isError: true,
    text: expect.stringContaining('At line 2: throw'),
  });
});

test("providers are namespaces, the older plain record is `codemode`, and logs have Code Mode's prefixes", async () => {
  const { execute } = executor(sandbox);
  const fns = { add: async (a, b) => a + b };
  const code = 'async () => { console.log("a"); console.warn("b"); console.error("c"); return math.add(1, 2) }';
  expect(await execute(code, [{ name: 'math', fns }])).toEqual({ result: 3, logs: ['a', '[warn] b', '[error] c'] });
  expect((await execute('codemode.add(2, 2)', fns)).result).toBe(4);
});

test('a prelude can add a function that takes a closure, and moves no line', async () => {
  const { execute } = executor(sandbox);
  const prelude = '\n\ncodemode.step = async (fn) => codemode.record(await fn()) // no semicolon';
  const providers = [{ name: 'codemode', prelude, fns: { record: async (value) => [value] } }];
  expect((await execute('async () => codemode.step(() => 5)', providers)).result).toEqual([5]);
  expect((await execute('1;\nnull.x', providers)).error).toContain('At line 2: null.x');
  expect((await execute('1', [{ name: 'a', fns: {}, prelude: 'oops()' }])).error).toMatch(/prelude failed.*oops/);
});

test('a connector takes any method, and can fail or pause the run', async () => {
  const replies = { bad: { __codemode_control__: 'error', message: 'no' }, wait: { __codemode_control__: 'pause' } };
  const binding = { callTool: async (method, input) => replies[method] ?? [method, input] };
  const execute = (code) => executor(sandbox).execute(code, [], { connectors: [{ name: 'github', binding }] });
  expect((await execute('github.anything({ a: 1 })')).result).toEqual(['anything', { a: 1 }]);
  expect((await execute('github.bad().catch((error) => error.message)')).result).toBe('no');
  expect((await execute('await github.wait()')).error).toBe('__CODEMODE_PAUSE__');
});

test('it never throws', async () => {
  const { execute } = executor(sandbox);
  const provider = (name, fns = {}) => ({ name, fns });
  const errors = await Promise.all([
    execute('1', [provider('console')]),
    execute('1', [provider('a'), provider('a')]),
    execute('1', [provider('a', { 'x-y': () => {}, x_y: () => {} })]),
    execute('1', [], { connectors: [{ name: 'a = 1; b', binding: {} }] }),
    execute('(', []),
  ]);
  const expected = [/"console"/, /"a" is taken/, /"x-y" and "x_y"/, /not an identifier/, /SyntaxError/];
  expect(errors.map(({ error }) => error)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  const closed = leakChecked();
  await closed.close();
  expect((await executor(closed).execute('1', [])).error).toContain('SANDBOX_CLOSED');
});

test("code cannot see what a result's toJSON hides", async () => {
  const user = async () => ({ hash: 'secret', toJSON: () => 'a' });
  expect((await executor(sandbox).execute('codemode.user()', { user })).result).toBe('a');
});

test("the package's OpenAPI server runs on it", async () => {
  const spec = { paths: { '/tea': { $ref: '#/shared' } }, shared: { get: {} } };
  const server = openApiMcpServer({ spec, executor: executor(sandbox), request: async ({ path }) => path });
  const code = `async () => codemode.request({ method: 'GET', path: Object.keys((await codemode.spec()).paths)[0] })`;
  expect((await sendCode(server, code, 'execute')).text).toBe('/tea');
});

test('an invalid option throws when the adapter is made', () => {
  expect(() => executor(sandbox, { trusted: false })).toThrow('trusted is not an option');
});
