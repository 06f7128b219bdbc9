import { once } from 'node:events';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { bin, cli, folderWith, startCli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const commands = useCommands();
const info = { name: 'test', version: '1.0.0' };
const filesystem = realpathSync(
  'examples/integrations/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js',
);
const node = (...args) => ({ command: process.execPath, args });
const engine = { DOCKER_HOST: process.env.DOCKER_HOST };

/** A real client in front of `hardwall mcp`. */
async function host(mcpServers, { flags = [], env, options } = {}) {
  const folder = folderWith({});
  const config = join(folder.path, 'mcp.json');
  writeFileSync(
    config,
    JSON.stringify({ mcpServers: typeof mcpServers === 'function' ? mcpServers(config) : mcpServers }),
  );
  const transport = new StdioClientTransport({
    ...node(bin, 'mcp', '--config', config, ...flags),
    env: { ...process.env, DOCKER_HOST: 'unix:///nonexistent/docker.sock', ...env },
    stderr: 'pipe',
  });
  const client = new Client(info, options);
  const seen = { stderr: '', errors: [] };
  transport.stderr.on('data', (text) => (seen.stderr += text));
  client.onerror = (error) => seen.errors.push(error);
  await client.connect(transport);

  async function call(name, input) {
    const reply = await client.callTool({ name, arguments: input });
    return { ...reply, text: reply.content[0].text };
  }
  async function close() {
    await client.close();
    folder.remove();
    // The client reports whatever else reaches stdout as an error.
    expect(seen.errors).toEqual([]);
  }
  return { client, seen, call, run: (code) => call('run_code', { code }), [Symbol.asyncDispose]: close };
}

test('a model finds the tools of the filesystem server, joins many calls, and reads only the answer', async () => {
  using data = folderWith({ 'a.json': '{"n":1}', 'b.json': '{"n":2}', 'c.json': '{"n":39}' });
  await using mcp = await host({ 'my-files': node(filesystem, data.path) });

  expect((await mcp.call('search_tools', { query: 'read text file' })).text).toMatch(
    /declare const my_files: {[^]*read_text_file\(input: {.* path: string/,
  );
  const sum = await mcp.run(`
    const { content } = await my_files.search_files({ path: '.', pattern: '*.json' });
    const files = await Promise.all(content.split('\\n').map((path) => my_files.read_text_file({ path })));
    const total = files.reduce((sum, file) => sum + JSON.parse(file.content).n, 0);
    await my_files.write_file({ path: 'total.txt', content: String(total) });
    console.log(files.length, 'files');
    return total;`);
  expect(sum).toMatchObject({ isError: false, text: '42\n\nLogs:\n3 files' });
  expect(readFileSync(join(data.path, 'total.txt'), 'utf8')).toBe('42');
  expect(await mcp.run(`await my_files.read_text_file({ path: 'none' })`)).toMatchObject({
    isError: true,
    text: expect.stringMatching(/ENOENT[^]*At line 1/),
  });
});

test('an HTTP server gets its headers, and one named after a global is renamed', async () => {
  const handler = createMcpHandler(({ requestInfo }) => {
    const server = new McpServer(info);
    const text = requestInfo.headers.get('authorization');
    server.registerTool('whoami', {}, () => ({ content: [{ type: 'text', text }] }));
    return server;
  });
  await using http = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const reply = await handler.fetch(new Request('http://127.0.0.1/', { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');

  const fetch = { url: `http://127.0.0.1:${http.address().port}/`, headers: { authorization: 'Bearer ${TEST_TOKEN}' } };
  await using mcp = await host({ fetch }, { env: { TEST_TOKEN: 'sesame' } });
  expect((await mcp.run('fetch_mcp.whoami()')).text).toBe('"Bearer sesame"');
});

test('dead servers are reported and do not stop the rest', async () => {
  using data = folderWith({ 'a.txt': 'alive' });
  await using mcp = await host((config) => ({
    missing: { command: 'hardwall-no-such-command' },
    exits: node('-e', ''),
    unset: node('${HARDWALL_NO_SUCH_VARIABLE}'),
    itself: node(bin, 'mcp', '--config', config),
    files: node(filesystem, data.path),
  }));
  expect((await mcp.run(`files.read_text_file({ path: 'a.txt' })`)).text).toBe('{"content":"alive"}');
  expect((await mcp.client.listTools()).tools[0].description).toContain('unavailable: missing, exits, unset, itself.');
  expect(mcp.seen.stderr).toMatch(/"missing" is left out: .*ENOENT/);
  expect(mcp.seen.stderr).toContain('${HARDWALL_NO_SUCH_VARIABLE}, which is not set');
  expect(mcp.seen.stderr).toContain('lists this server itself');
});

test('a server that never answers is given up on', async () => {
  await using mcp = await host(
    { mute: node('-e', 'process.stdin.resume()') },
    { flags: ['--connect-timeout-ms', '200'] },
  );
  expect((await mcp.run('1')).text).toBe('1');
  expect(mcp.seen.stderr).toContain('"mute" is left out: no answer in 200 ms');
});

test('trust and limits come from the flags, whatever the model sends', async () => {
  await using limited = await host({}, { flags: ['--timeout-ms', '100'] });
  const input = { code: 'for (;;);', trust: 'semi-trusted', timeoutMs: 600_000, limits: { timeoutMs: 600_000 } };
  expect((await limited.call('run_code', input)).text).toMatch(/\(timeout\).*100/);
  expect((await limited.client.listTools()).tools.map(({ name }) => name)).toEqual(['run_code', 'search_tools']);

  await using untrusted = await host({}, { flags: ['--untrusted'] });
  expect(await untrusted.call('run_code', input)).toMatchObject({
    isError: true,
    text: expect.stringContaining('DOCKER_UNAVAILABLE'),
  });
});

containerTest('--untrusted serves a client of the newer protocol from a container', async () => {
  const options = { versionNegotiation: { mode: { pin: '2026-07-28' } } };
  await using mcp = await host({}, { flags: ['--untrusted'], options, env: engine });
  expect((await mcp.run('6 * 7')).text).toBe('42');
});

containerTest('run_command calls the same tools, and returns images as images', async () => {
  using data = folderWith({ 'a.txt': 'from upstream' });
  const flags = ['shell', 'python'].flatMap((language) => ['--image', `${language}=${commands.image}`]);
  await using mcp = await host(
    { files: node(filesystem, data.path) },
    { flags: [...flags, '--max-chars', '2000'], env: engine },
  );

  const gif = Buffer.from('GIF89a\x01\0\x01\0\0\0\0;').toString('base64');
  const code = `import base64
from hardwall import tools
print(tools.files.read_text_file({'path': open('name').read()})['content'])
open('chart.png', 'wb').write(base64.b64decode('${gif}'))
open('fake.png', 'w').write('plain')`;
  expect(await mcp.call('run_command', { language: 'python', code, files: { name: 'a.txt' } })).toMatchObject({
    isError: false,
    text: expect.stringMatching(/from upstream(?=[^]*chart.png: image 1)(?=[^]*fake.png:\nplain)/),
    content: [{ type: 'text' }, { type: 'image', mimeType: 'image/gif', data: gif }],
  });

  const failed = await mcp.call('run_command', {
    code: `hardwall-tool files.list_allowed_directories '{}'; seq 9000; echo why >&2; exit 3`,
  });
  expect(failed).toMatchObject({
    isError: true,
    text: expect.stringMatching(/code 3[^]*took effect[^]*9000\s+stderr:\nwhy/),
  });
  expect(failed.text.length).toBeLessThanOrEqual(2000);
  expect(await mcp.call('run_command', { code: 'true', image: 'other' })).toMatchObject({ isError: true });
});

test('a broken config or flag exits with 2 and writes nothing to stdout', async () => {
  using folder = folderWith({ 'mcp.json': '\ufeff{\r\n  "mcpServers": { "a": 1 }\r\n}' });
  for (const [flags, message] of [
    [['--config', 'mcp.json'], 'mcp.json:2:24: mcpServers.a: '],
    [['--max-chars', '5'], 'at least 1000'],
  ]) {
    const result = await cli(['mcp', ...flags], { cwd: folder.path });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  }
});

test.for(['its input ends', 'SIGTERM'])('it exits, with its servers, when %s', async (cause) => {
  using folder = folderWith({ 'mcp.json': JSON.stringify({ mcpServers: { files: node(filesystem, '.') } }) });
  const { child, done } = startCli(['mcp', '--config', 'mcp.json'], { cwd: folder.path });
  child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await once(child.stdout, 'data');
  if (cause === 'SIGTERM') child.kill(cause);
  else child.stdin.end();
  // The upstream shares this stderr, so `done` also waits for it to end.
  expect((await done).code).toBe(0);
});
