import { once } from 'node:events';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bin, cli, folderWith, startCli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const commands = useCommands();
const info = { name: 'test', version: '1.0.0' };
const filesystem = realpathSync(
  'examples/integrations/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js',
);
const node = (...args) => ({ command: process.execPath, args });
const noEngine = { DOCKER_HOST: 'unix:///nonexistent/docker.sock' };
const overreach = { code: 'for (;;);', trust: 'semi-trusted', timeoutMs: 600_000, limits: { timeoutMs: 600_000 } };

/** A real client in front of `hardwall mcp`. Its end checks that the command exits well, and wrote only protocol. */
async function host(mcpServers, { flags = [], env, options } = {}) {
  using folder = folderWith({});
  const config = join(folder.path, 'mcp.json');
  writeFileSync(
    config,
    JSON.stringify({ mcpServers: typeof mcpServers === 'function' ? mcpServers(config) : mcpServers }),
  );
  const { child, done } = startCli(['mcp', '--config', config, ...flags], { env: { ...noEngine, ...env } });
  const seen = { stderr: '' };
  child.stderr.on('data', (text) => (seen.stderr += text));
  // This transport takes any two streams. The client's own would hide stdout, and it skips lines that are not JSON.
  const client = new Client(info, options);
  await client.connect(new StdioServerTransport(child.stdout, child.stdin));

  async function call(name, input) {
    const reply = await client.callTool({ name, arguments: input });
    return { ...reply, text: reply.content[0].text };
  }
  async function close(signal) {
    if (signal) child.kill(signal);
    else child.stdin.end();
    // Its servers share its stderr, so this also waits for them to end.
    const { code, stdout } = await done;
    expect(code).toBe(0);
    for (const line of stdout.trimEnd().split('\n')) expect(JSON.parse(line).jsonrpc).toBe('2.0');
  }
  return { client, seen, call, close, run: (code) => call('run_code', { code }), [Symbol.asyncDispose]: () => close() };
}

/** Serves a fetch handler on loopback. */
async function listen(handle) {
  const http = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const reply = await handle(new Request('http://127.0.0.1/', { method, headers, body }));
    Readable.from(reply.body ?? []).pipe(response.writeHead(reply.status, Object.fromEntries(reply.headers)));
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  return Object.assign(http, { url: `http://127.0.0.1:${http.address().port}/` });
}

describe('in front of servers that work and servers that do not', () => {
  let data, http, mcp;
  beforeAll(async () => {
    data = folderWith({ 'a.json': '{"n":1}', 'b.json': '{"n":2}', 'c.json': '{"n":39}', big: 'x'.repeat(9e6) });
    const handler = createMcpHandler(({ requestInfo }) => {
      const server = new McpServer(info);
      const text = requestInfo.headers.get('authorization');
      server.registerTool('whoami', {}, () => ({ content: [{ type: 'text', text }] }));
      return server;
    });
    http = await listen((request) => handler.fetch(request));
    const servers = (config) => ({
      missing: { command: 'hardwall-no-such-command' },
      exits: { command: 'true' },
      unset: node('${HARDWALL_NO_SUCH_VARIABLE}'),
      itself: node(bin, 'mcp', '--config', config),
      'my-files': node(filesystem, data.path),
      fetch: { url: http.url, headers: { authorization: 'Bearer ${TEST_TOKEN}' } },
    });
    mcp = await host(servers, { env: { TEST_TOKEN: 'sesame' } });
  });
  afterAll(async () => {
    await mcp.close();
    http.close();
    data.remove();
  });

  test('a model finds the tools of the filesystem server, joins many calls, and reads only the answer', async () => {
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

  test('a reply that is too large fails its own call, and the server goes on', async () => {
    expect((await mcp.run(`await my_files.read_text_file({ path: 'big' })`)).text).toContain('limits.payloadBytes');
    expect((await mcp.run(`my_files.read_text_file({ path: 'a.json' })`)).isError).toBe(false);
  });

  test('an HTTP server gets its headers, and one named after a global is renamed', async () => {
    expect((await mcp.run('fetch_mcp.whoami()')).text).toBe('"Bearer sesame"');
  });

  test('dead servers are reported', async () => {
    expect((await mcp.client.listTools()).tools[0].description).toContain(
      'unavailable: missing, exits, unset, itself.',
    );
    expect(mcp.seen.stderr).toMatch(/"missing" is left out: .*ENOENT/);
    expect(mcp.seen.stderr).toContain('${HARDWALL_NO_SUCH_VARIABLE}, which is not set');
    expect(mcp.seen.stderr).toContain('lists this server itself');
  });

  test('run_command is left out where there is no engine', async () => {
    expect((await mcp.client.listTools()).tools.map(({ name }) => name)).toEqual(['run_code', 'search_tools']);
  });
});

test('limits come from the flags whatever the model sends, and a mute server is given up on', async () => {
  const flags = ['--timeout-ms', '100', '--connect-timeout-ms', '200'];
  await using mcp = await host({ mute: { command: 'sh', args: ['-c', 'cat >/dev/null'] } }, { flags });
  expect((await mcp.call('run_code', overreach)).text).toMatch(/\(timeout\).*100/);
  expect(mcp.seen.stderr).toContain('"mute" is left out: no answer in 200 ms');
});

test("trust comes from the flags whatever the model sends, and an HTTP server's session ends with ours", async () => {
  const closed = [];
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => 'session',
    onsessionclosed: (id) => void closed.push(id),
  });
  await new McpServer(info).connect(transport);
  await using http = await listen((request) => transport.handleRequest(request));
  {
    await using mcp = await host({ stateful: { url: http.url } }, { flags: ['--untrusted'] });
    expect(await mcp.call('run_code', overreach)).toMatchObject({
      isError: true,
      text: expect.stringContaining('DOCKER_UNAVAILABLE'),
    });
  }
  expect(closed).toEqual(['session']);
});

containerTest(
  'a client of the newer protocol gets --untrusted, and run_command with the same tools and images',
  async () => {
    using data = folderWith({ 'a.txt': 'from upstream' });
    const images = ['shell', 'python'].flatMap((language) => ['--image', `${language}=${commands.image}`]);
    await using mcp = await host(
      { files: node(filesystem, data.path) },
      {
        flags: [...images, '--untrusted', '--max-chars', '2000'],
        env: { DOCKER_HOST: process.env.DOCKER_HOST },
        options: { versionNegotiation: { mode: { pin: '2026-07-28' } } },
      },
    );
    expect((await mcp.run('6 * 7')).text).toBe('42');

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
      code: `hardwall-tool files.create_directory '{"path":"made"}'; seq 9000; echo why >&2; exit 3`,
    });
    expect(failed).toMatchObject({
      isError: true,
      text: expect.stringMatching(/code 3[^]*took effect[^]*9000\s+stderr:\nwhy/),
    });
    expect(failed.text.length).toBeLessThanOrEqual(2000);
    expect(await mcp.call('run_command', { code: 'true', image: 'other' })).toMatchObject({ isError: true });
  },
);

test('a broken config or flag exits with 2 and writes nothing to stdout', async () => {
  using folder = folderWith({ 'mcp.json': '\ufeff{\r\n  "mcpServers": { "a": 1 }\r\n}' });
  for (const [flags, message] of [
    [['--config', 'mcp.json'], 'mcp.json:2:24: mcpServers.a: '],
    [['--max-chars', '5'], 'at least 1000'],
  ]) {
    const result = await cli(['mcp', ...flags], { cwd: folder.path, env: noEngine });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  }
});

// The shell stands for npx: it is the process that was started, and the server is its child.
test.concurrent.for([undefined, 'SIGTERM', 'SIGHUP'])(
  'it exits, and ends a server that would stay, when its input ends or on a signal: %s',
  async (signal) => {
    const server = join(import.meta.dirname, 'stubborn-server.mjs');
    const mcp = await host({ stays: { command: 'sh', args: ['-c', '"$@"; exit', 'sh', process.execPath, server] } });
    await mcp.close(signal);
    expect(mcp.seen.stderr).not.toContain('left out');
  },
);

test("run_code has Node's modules unless they are turned off, and the listed packages", async () => {
  const code = `require('path').join('a', require('ipaddr.js').parse('::1').range())`;
  await using withPackage = await host({}, { flags: ['--package', 'ipaddr.js'] });
  expect((await withPackage.run(code)).text).toBe('"a/loopback"');
  expect((await withPackage.client.listTools()).tools[0].description).toMatch(/Node's built-in[^]*: ipaddr\.js/);

  await using byDefault = await host({});
  expect((await byDefault.run('require("path").sep')).text).toBe('"/"');
  await using without = await host({}, { flags: ['--no-node'] });
  expect((await without.run('require("path").sep')).isError).toBe(true);
  expect(await cli(['mcp', '--package', 'not-installed'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not-installed'),
  });
});
