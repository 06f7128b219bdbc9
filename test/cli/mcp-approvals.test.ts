import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { expect, test } from 'vitest';
import { bin, cli, folderWith, startCli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const commands = useCommands();
const filesystem = realpathSync(
  'examples/integrations/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js',
);
const noEngine = { DOCKER_HOST: 'unix:///nonexistent/docker.sock' };
const yes = { action: 'accept', content: { approve: true } };
const modern = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

/** A real client that can elicit, in front of `hardwall mcp`, in front of the filesystem server on `folder`. */
async function host(folder, keys, { flags = [], options, env = noEngine } = {}) {
  const config = join(folder, 'mcp.json');
  const files = { command: process.execPath, args: [filesystem, folder], ...keys };
  writeFileSync(config, JSON.stringify({ mcpServers: { files } }));
  const { child, done } = startCli(['mcp', '--config', config, ...flags], { env });
  const client = new Client({ name: 'test', version: '1.0.0' }, { capabilities: { elicitation: {} }, ...options });
  const asked = [];
  client.setRequestHandler('elicitation/create', ({ params }) => {
    asked.push(params.message);
    return yes;
  });
  await client.connect(new StdioServerTransport(child.stdout, child.stdin));
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  function close() {
    child.stdin.end();
    return done;
  }
  return { client, child, done, asked, call, close, [Symbol.asyncDispose]: close };
}

const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n').map(JSON.parse);

test('the lists decide what can be called, mistakes in them are reported, and the audit file has it all', async () => {
  using folder = folderWith({ 'a.txt': 'one', 'audit.jsonl': '{"earlier":true}\n' });
  const [audit, path] = ['audit.jsonl', 'b.txt'].map((name) => join(folder.path, name));
  const keys = {
    allow: ['read_*', 'write_file', 'edit_file'],
    deny: ['Edit-File', 'files.move_file'],
    approve: ['write_*', 'edit_file'],
    disabledTools: ['read_file'],
  };
  await using mcp = await host(folder.path, keys, { flags: ['--audit', audit] });
  const names = 'read_file, read_text_file, read_media_file, read_multiple_files, write_file';
  expect((await mcp.client.listTools()).tools[0].description).toMatch(new RegExp(`In files: ${names}$`));

  const code = `const { content } = await files.read_text_file({ path: 'a.txt' });
    await files.write_file({ path: ${JSON.stringify(path)}, content });
    await files.edit_file({ path: 'a.txt', edits: [] });`;
  const reply = await mcp.call('run_code', { code });
  expect(reply).toContain('edit_file');
  expect(reply).toMatch(/do not repeat them blindly: files\.write_file$/m);
  expect(mcp.asked).toEqual([expect.stringMatching(/files\.write_file[^]*"content": "one"/)]);
  expect(readFileSync(path, 'utf8')).toBe('one');

  const { stderr } = await mcp.close();
  expect(stderr).toMatch(/mcp\.json:1:\d+: Hardwall does not know "disabledTools" in the server "files"/);
  expect(stderr).toContain('no tool that matches "files.move_file" in its "deny" list. Did you mean "move_file"?');
  const [earlier, ...events] = linesOf(audit);
  expect(earlier).toEqual({ earlier: true });
  expect(events.map(({ type }) => type).join(' ')).toBe('start call return call approval return end');
  expect(events[0].code).toBe(code);
  expect(events[3].args).toEqual([{ path, content: 'one' }]);
  expect(new Set(events.slice(3, 6).map(({ callId }) => callId)).size).toBe(1);
  expect(statSync(audit).mode & 0o777).toBe(0o600);
});

test('with --durable, an approval is answered after the server was killed', async () => {
  using folder = folderWith({});
  const path = join(folder.path, 'b.txt');
  const settings = {
    flags: ['--durable', '--store', join(folder.path, 'runs'), '--package', 'lodash'],
    options: modern,
  };
  const code = `await files.write_file({ path: ${JSON.stringify(path)}, content: crypto.randomUUID() }); return 'done'`;
  const request = { name: 'run_code', arguments: { code } };

  await using first = await host(folder.path, { approve: ['*'] }, settings);
  const { inputRequests, requestState } = await first.client.callTool(request, { allowInputRequired: true });
  first.child.kill('SIGKILL');
  await first.done;
  expect(existsSync(path)).toBe(false);

  await using second = await host(folder.path, { approve: ['*'] }, settings);
  const [[id, { params }]] = Object.entries(inputRequests);
  const { content } = await second.client.callTool({ ...request, requestState, inputResponses: { [id]: yes } });
  expect(content[0].text).toBe('"done"');
  expect(params.message).toContain(`"content": "${readFileSync(path, 'utf8')}"`);
});

containerTest("a command's calls are approved and audited too", async () => {
  using folder = folderWith({});
  const audit = join(folder.path, 'audit.jsonl');
  const flags = ['--audit', audit, '--image', `shell=${commands.image}`];
  await using mcp = await host(folder.path, { approve: ['*'] }, { flags, options: modern, env: {} });
  const code = "hardwall-tool files.list_allowed_directories '{}'";
  const names = async () => (await mcp.client.listTools()).tools.map(({ name }) => name);
  await expect.poll(names, { timeout: 30_000 }).toContain('run_command');
  expect(await mcp.call('run_command', { code })).toContain('Allowed directories');
  expect(mcp.asked).toHaveLength(1);
  expect(linesOf(audit)).toMatchObject([
    { type: 'start', code, language: 'shell' },
    { type: 'call' },
    { type: 'approval', approved: true },
    { type: 'return' },
    { type: 'end', status: 'ok' },
  ]);
});

test('a call whose audit line cannot be written does not run, and the server stops', async () => {
  using folder = folderWith({});
  const [config, audit, path] = ['mcp.json', 'audit.jsonl', 'made'].map((name) => join(folder.path, name));
  const files = { command: process.execPath, args: [filesystem, folder.path] };
  writeFileSync(config, JSON.stringify({ mcpServers: { files } }));
  const command = [process.execPath, bin, 'mcp', '--config', config, '--audit', audit];
  // This limits the size of a file to a few kilobytes.
  const child = spawn('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...command], {
    env: { ...process.env, ...noEngine },
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]);
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioServerTransport(child.stdout, child.stdin));
  const code = `await files.create_directory({ path: ${JSON.stringify(path)}, padding: 'x'.repeat(20_000) })`;
  client.callTool({ name: 'run_code', arguments: { code } }).catch(() => {});
  const [[status], stderr] = await ended;
  await client.close();
  expect([status, existsSync(path)]).toEqual([2, false]);
  expect(stderr).toContain('cannot write the audit file');
});

test.for([
  [['--audit', '/nonexistent/audit.jsonl'], 'cannot write the audit file /nonexistent/audit.jsonl: no such file'],
  [['--audit', '/dev/null'], 'it is not a regular file'],
  [['--durable', '--store', '/dev/null/runs'], '--store needs a folder that this user can write to'],
  [['--store', 'runs'], '--store is used only with --durable'],
])('a bad flag exits with 2: %j', async ([flags, message]) => {
  const { code, stdout, stderr } = await cli(['mcp', ...flags], { env: noEngine });
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});
