import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from 'hardwall';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { z } from 'zod';
import { watchCaller } from '../../packages/verify/src/watch/caller.js';
import { useCommands } from '../support/commands.js';
import { hasEngine, containerTest as test } from '../support/engine.js';

const box = useCommands();
const add = (a, b) => a + b;

let workspace;
beforeAll(async () => {
  if (hasEngine) workspace = await box.sandbox.workspace();
});
afterAll(() => workspace?.close());

/** Prints each expression's value, or its ToolError. */
async function attempts(expressions, options) {
  const code = `
from hardwall import tools, ToolError
for expression in ${JSON.stringify(expressions)}:
    try: print(eval(expression))
    except ToolError as error: print(error.name, error.code, error)`;
  const result = await workspace.exec({ language: 'python', code, ...options });
  return { ...result, lines: result.stdout.trimEnd().split('\n') };
}

test('Python calls a tool with the network off', async () => {
  const result = await box.python('from hardwall import tools; print(tools.add(2, 3))', { tools: { add } });
  expect(result).toMatchObject({ status: 'ok', stdout: '5\n', calls: [{ name: 'add', outcome: 'ok' }] });
});

test('any program can, through hardwall-tool', async () => {
  const code = `hardwall-tool add 2 3; echo '"é"' | hardwall-tool text.join-up - '"😀"'
    hardwall-tool nope; echo $?; hardwall-tool add two; echo $?`;
  const result = await box.sh(code, { tools: { add, text: { 'join-up': add } } });
  expect(result.stdout).toBe('5\n"é😀"\n1\n2\n');
  expect(result.stderr).toMatch(/nope[^]*not JSON/);
});

test('hardwall-tool passes long and multi-line arguments, and starts no Node for a plain call', async () => {
  // Node would refuse to start with this option.
  const code = `export NODE_OPTIONS=--no-such-option
    hardwall-tool add "\\"$(head -c 100000 /dev/zero | tr '\\0' a)\\"" '
    "é"'; hardwall-tool nothing; hardwall-tool fail; echo $?`;
  const tools = { add, nothing() {}, fail: () => Promise.reject(new RangeError('no')) };
  const { stdout, stderr } = await box.sh(code, { tools });
  expect([stdout, stderr]).toEqual([`"${'a'.repeat(100_000)}é"\nnull\n1\n`, 'hardwall-tool: RangeError: no\n']);
  expect((await box.sh('env -u HARDWALL_TOOLS hardwall-tool add 1', { tools })).stderr).toContain('given no tools');
});

test('the runner parses no long call of hardwall-tool, and makes none that was cut short', async () => {
  const code = `import os, socket, subprocess
def status(request):
    client = socket.socket(socket.AF_UNIX)
    client.connect('\\0' + os.environ['HARDWALL_TOOLS'])
    client.sendall(request)
    client.shutdown(socket.SHUT_WR)
    return client.recv(1)[0]
print(status(b'\\0add\\0[' + b'{},' * 2_000_000 + b'{}]\\0'), status(b'\\0add\\x001\\x002'))
word = '"' + 'a' * 100_000 + '"'
print(len(subprocess.check_output(['hardwall-tool', 'add', word, word])))`;
  const result = await box.sandbox.exec({ language: 'python', code, tools: { add } });
  expect([result.stdout, result.calls.length]).toEqual(['2 2\n200003\n', 1]);
});

test('arguments are validated, names work as written or as identifiers, and only declared ones work', async () => {
  const run = vi.fn(({ id }) => ({ id, at: new Date(0) }));
  const tools = { crm: { 'get-user': tool({ description: 'Gets', input: z.object({ id: z.number() }), run }) } };
  const { lines } = await attempts(
    [
      'tools.crm.get_user(id=1)',
      'tools.crm["get-user"]({"id": 2})["id"]',
      'tools.crm.get_user(id="x")',
      'tools.crm.constructor()',
      'tools.crm()',
    ],
    { tools },
  );
  expect(lines).toEqual([
    "{'id': 1, 'at': '1970-01-01T00:00:00.000Z'}",
    '2',
    expect.stringMatching(/^ToolInputError.*id:/),
    expect.stringMatching(/no such tool.*crm\.get-user/),
    expect.stringMatching(/no such tool/),
  ]);
  expect(run).toHaveBeenCalledTimes(2);
});

test("a tool's failure has its name and code and no stack, and what JSON cannot carry is an error", async () => {
  const tools = {
    fail: () => Promise.reject(Object.assign(new RangeError('too far'), { code: 'E_FAR' })),
    map: () => ({ rows: [new Map()] }),
    nothing: () => {},
  };
  const { lines, calls } = await attempts(['tools.fail()', 'tools.map()', 'tools.nothing()'], { tools });
  expect(lines).toEqual(['RangeError E_FAR too far', expect.stringMatching(/rows\[0\].*Map/), 'None']);
  expect(calls[0].outcome).toBe('error');
});

test('approval is asked, stops the wall clock, and can refuse', async () => {
  const run = vi.fn(() => 'paid');
  const tools = { pay: tool({ description: 'Pays', input: z.number(), needsApproval: true, run }) };
  const approve = async ({ args }) => (args[0] < 100 ? sleep(4500, true) : { approved: false, reason: 'too much' });
  const result = await attempts(['tools.pay(5)', 'tools.pay(500)'], { tools, approve, limits: { timeoutMs: 4000 } });
  expect(result.lines).toEqual(['paid', expect.stringContaining('too much')]);
  expect(result.calls.map(({ outcome }) => outcome)).toEqual(['ok', 'denied']);
  expect((await attempts(['tools.pay(5)'], { tools })).calls).toMatchObject([{ outcome: 'denied' }]);
  expect(run).toHaveBeenCalledTimes(1);
});

test('calls are bounded in number, size and depth', async () => {
  const echo = vi.fn((value) => value);
  const counted = await attempts(['tools.echo(1)', 'tools.echo(2)', 'tools.echo(3)'], {
    tools: { echo },
    limits: { toolCalls: 2 },
  });
  expect(counted).toMatchObject({ status: 'error', lines: ['1', '2'], error: { limit: 'toolCalls' } });
  expect(echo).toHaveBeenCalledTimes(2);

  const deep = '__import__("json").loads("[" * 600 + "]" * 600)';
  const { lines } = await attempts(
    ['len(tools.echo("x" * 8_000_000))', 'tools.echo("x" * 9_000_000)', 'tools.large()', `tools.echo(${deep})`],
    {
      tools: { echo, large: () => 'x'.repeat(9e6) },
    },
  );
  expect(lines).toEqual([
    '8000000',
    expect.stringContaining('bytes'),
    expect.stringContaining('bytes'),
    expect.stringContaining('deep'),
  ]);
  expect(echo).toHaveBeenCalledTimes(3);
});

test("a call that is costly to parse does not hold the caller's event loop", async () => {
  const calls = ['tools.take({"k%x" % n: 0 for n in range(400_000)})', 'tools.take([{}] * 1_500_000)'];
  const [{ lines }, { stallMs }] = await watchCaller(() => attempts(calls, { tools: { take: () => 'taken' } }));
  expect(lines).toEqual([expect.stringContaining('taken'), expect.stringContaining('expanded size')]);
  expect(stallMs).toBeLessThan(250);
});

test('calls from threads overlap, and those past the bound wait', async () => {
  let [running, most] = [0, 0];
  const slow = async (value) => {
    most = Math.max(most, ++running);
    await sleep(200);
    running--;
    return value;
  };
  const pool = '__import__("concurrent.futures").futures.ThreadPoolExecutor(50)';
  expect((await attempts([`sum(${pool}.map(tools.slow, range(50)))`], { tools: { slow } })).lines).toEqual(['1225']);
  expect(most).toBeGreaterThan(1);
  expect(most).toBeLessThanOrEqual(32);
});

test('large calls at once all get through', async () => {
  const pool = '__import__("concurrent.futures").futures.ThreadPoolExecutor(16)';
  const { lines } = await attempts([`sum(${pool}.map(tools.size, ["x" * 3_000_000] * 16))`], {
    tools: { size: (text) => text.length },
  });
  expect(lines).toEqual(['48000000']);
});

test('a call in flight at the end is aborted, and listed as unknown', async () => {
  const controller = new AbortController();
  let given;
  const run = (_, { signal }) => {
    given = signal;
    controller.abort();
    return new Promise(() => {});
  };
  const result = await attempts(['tools.hang()'], {
    tools: { hang: tool({ description: 'Hangs', run }) },
    signal: controller.signal,
  });
  expect(result).toMatchObject({ status: 'cancelled', calls: [{ name: 'hang', outcome: 'unknown' }] });
  expect(given.aborted).toBe(true);
});

test('a line that is not a call gets an error, and no key reaches a prototype', async () => {
  const code = `
import os, socket
for line in [b"{", b'{"path": 1}', b'{"path": ["keys"], "args": [{"__proto__": {"a": 1}}]}']:
    with socket.socket(socket.AF_UNIX) as s:
        s.connect("\\0" + os.environ["HARDWALL_TOOLS"]); s.sendall(line + b"\\n"); print(s.recv(999).decode(), end="")`;
  const keys = (value) => [Object.keys(value), 'a' in value];
  const { stdout } = await workspace.exec({ language: 'python', code, tools: { keys } });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ error: {} }, { error: {} }, { value: [['__proto__'], false] }]);
});
