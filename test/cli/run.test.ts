import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { cli, folderWith, startCli } from '../support/cli.js';
import { containerTest } from '../support/engine.js';

const run = (code, ...flags) => cli(['run', '-', ...flags], { stdin: code });
const noEngine = { DOCKER_HOST: 'unix:///nonexistent/docker.sock' };

test('it prints the logs, then the value', async () => {
  expect(await run('console.log("a"); console.error("b"); return { n: input.n + 1 }', '--input', '{"n":1}')).toEqual({
    code: 0,
    stdout: 'a\n{ n: 2 }\n',
    stderr: 'b\n',
  });
});

test('an error shows the failing line, in a file with a BOM and CRLF too', async () => {
  using folder = folderWith({
    'a.js': '\ufeffconst b = input.b;\r\n\treturn b.x;\r\n',
    'in.json': '\ufeff{"b":null}\r\n',
  });
  const { code, stderr } = await cli(['run', 'a.js', '--input-file', 'in.json'], { cwd: folder.path });
  expect(code).toBe(1);
  expect(stderr).toBe(
    "a.js:2:11\n2 | \treturn b.x;\n    \t         ^\nTypeError: Cannot read properties of null (reading 'x')\n",
  );
});

test('a limit ends the run and names its flag', async () => {
  expect(await run('for (;;);', '--timeout-ms', '100', '--cpu-ms', '9000')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^timeout: .*\n--timeout-ms sets this limit/),
  });
});

test('--json prints the whole result and nothing else', async () => {
  const { code, stdout, stderr } = await run('console.warn("w"); return [1n, new Set([2])]', '--json');
  expect([code, stderr]).toEqual([0, '']);
  const logs = [{ level: 'warn', text: 'w' }];
  expect(JSON.parse(stdout)).toMatchObject({ status: 'ok', tier: 'isolate', value: ['1', [2]], logs });
});

test("a guest's control characters reach the terminal as text, and --json keeps them exactly", async () => {
  const active = '\x1b]0;title\x07\x9b2J\x7f\u202e\r';
  const text = JSON.stringify(`${active}.`);
  const returned = await run(`console.log(${text}); return ${text}`);
  const thrown = await run(`throw new Error(${text}) // \x1b[2J`);
  const json = await run(`return ${text}`, '--json');
  const printed = returned.stdout + thrown.stderr + json.stdout;
  expect(printed).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect(returned.stdout).toBe('\\u001b]0;title\\u0007\\u009b2J\\u007f\\u202e\\u000d.\n'.repeat(2));
  expect(thrown.stderr).toContain('// \\u001b[2J');
  expect(JSON.parse(json.stdout).value).toBe(`${active}.`);
});

test.for([
  [[], 'Usage: hardwall'],
  [['run'], "missing required argument 'file'"],
  [['run', 'a.js', '--untrustd'], 'Did you mean --untrusted?'],
  [['run', 'none.js'], 'cannot read none.js: no such file or directory'],
  [['run', 'wide.js'], 'wide.js is not UTF-8 text'],
  [['run', 'a.js', '--source-bytes', '7'], 'a.js is over 7 bytes. Raise --source-bytes'],
  [['run', 'a.js', '--input', '{a:1}'], '--input is not JSON'],
  [['run', '-', '--input-file', '-'], 'cannot both come from standard input'],
  [['run', 'a.js', '--timeout-ms', '5s'], 'whole number'],
  [['run', 'a.js', '--memory-mb', '0'], 'INVALID_OPTIONS'],
  [['run', 'a.js', '--untrusted'], 'DOCKER_UNAVAILABLE'],
])('a mistake in usage or set-up exits with 2: %j', async ([args, message]) => {
  using folder = folderWith({ 'a.js': 'return 1', 'wide.js': Buffer.from('\ufeffreturn 1', 'utf16le') });
  const result = await cli(args, { cwd: folder.path, env: noEngine });
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('--help and --version work', async () => {
  expect(await cli(['run', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--untrusted') });
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await cli(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test('an old Node is told so', async () => {
  const pretend = `--import=data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.0.0'})`;
  const result = await cli(['run', '-'], { env: { NODE_OPTIONS: pretend } });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('Node 24 or later is needed') });
});

test('a log comes while the program runs, and Ctrl-C cancels it', async () => {
  const { child, done } = startCli(['run', '-', '--timeout-ms', '600000']);
  child.stdin.end('console.log("started"); for (;;);');
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await done).toEqual({ code: 1, stdout: 'started\n', stderr: expect.stringMatching(/^cancelled: .*\n$/) });
});

test('a closed pipe ends the run without a message', async () => {
  const { child, done } = startCli(['run', '-', '--timeout-ms', '600000']);
  child.stdin.end('setInterval(() => console.log("more"), 5)');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 1, stderr: '' });
});

containerTest('--untrusted runs in a container', async () => {
  const { stdout } = await run('1 + 1', '--untrusted', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ value: 2, tier: 'container' });
});

const demo = async (env) =>
  (await promisify(execFile)(process.execPath, ['examples/demo.mjs'], { env: { ...process.env, ...env } })).stdout;
const tour = /join two tools +ok .*"Initech","owes":4500.*\n +endless loop +timeout .*\n +memory hog +out-of-memory /g;

test('with no engine, the demo runs the isolate tier and says how to get the other', async () => {
  const stdout = await demo(noEngine);
  expect(stdout.match(tour)).toHaveLength(1);
  expect(stdout).toContain('install or start Docker');
});

containerTest('the demo runs both tiers', async () => {
  expect((await demo()).match(tour)).toHaveLength(2);
});

test("it gives a program Node's modules, packages and files when asked", async () => {
  expect(await run('require("path").extname("a.csv")', '--node')).toMatchObject({ code: 0, stdout: '.csv\n' });

  using folder = folderWith({ 'in.txt': 'a/b' });
  const code = `import fs from 'node:fs'; import ipaddr from 'ipaddr.js';
    fs.writeFileSync('out.txt', fs.readFileSync('in.txt') + ipaddr.parse('::1').range())`;
  const flags = ['--package', 'ipaddr.js', '--file', 'in.txt', '--output', 'out.*', '--out-dir', 'saved'];
  expect(await cli(['run', '-', ...flags], { stdin: code, cwd: folder.path })).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  });
  expect(readFileSync(`${folder.path}/saved/out.txt`, 'utf8')).toBe('a/bloopback');
});
