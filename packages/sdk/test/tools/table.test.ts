import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { buildToolTable } from '../../src/tools/table.js';
import { tool } from '../../src/tools/tool.js';

const noop = () => {};
const build = (tools) => buildToolTable(tools, new Set(['console', 'a_global']));
const entry = (definition) => build({ t: tool({ run: noop, ...definition }) }).entries.get('t');
const invalid = (text) => expect.objectContaining({ code: 'INVALID_OPTIONS', message: expect.stringContaining(text) });

test('a name works as written and as an identifier', () => {
  const { entries, manifest } = build({
    crm: { 'get-user': noop, delete: noop, console: noop },
    '2fa.check': noop,
    delete: noop,
    größe: noop,
    absent: undefined,
  });
  expect(manifest).toEqual([
    {
      keys: ['crm'],
      members: [
        { keys: ['get-user', 'get_user'], name: 'crm.get-user' },
        { keys: ['delete'], name: 'crm.delete' },
        { keys: ['console'], name: 'crm.console' },
      ],
    },
    { keys: ['2fa.check', '_2fa_check'], name: '2fa.check' },
    { keys: ['delete', 'delete_'], name: 'delete' },
    { keys: ['größe'], name: 'größe' },
  ]);
  expect([...entries.keys()]).toEqual(['crm.get-user', 'crm.delete', 'crm.console', '2fa.check', 'delete', 'größe']);
  expect(build(undefined).manifest).toEqual([]);
});

const nest = (depth) => (depth === 0 ? noop : { a: nest(depth - 1) });
test.for([
  [{ 'a-b': noop, a_b: noop }, '"a-b" and "a_b"'],
  [{ n: { 'a-b': noop, 'a.b': {} } }, '"n.a-b" and "n.a.b"'],
  [{ 'a.b': noop, a: { b: noop } }, '"a.b"'],
  [{ delete_: noop, delete: noop }, '"delete_" and "delete"'],
  [{ console: { log: noop } }, '"console" would hide'],
  [{ 'a-global': noop }, '"a-global" would hide'],
  [{ ['__proto__']: noop }, '"__proto__"'],
  [{ '': noop }, 'cannot name a tool'],
  [{ t: { description: 'unwrapped', run: noop } }, 'Wrap a definition in tool()'],
  [{ client: new (class Client {})() }, 'list the methods'],
  [[noop], 'a plain object of named tools'],
  [tool({ run: noop }), 'a plain object of named tools'],
  [nest(9), 'more than 8 names deep'],
])('bad tools are refused by name: %#', ([tools, text]) => {
  expect(() => build(tools)).toThrow(invalid(text));
});

test('eight names deep is allowed', () => {
  expect([...build(nest(8)).entries.keys()]).toEqual(['a.a.a.a.a.a.a.a']);
});

test.for([
  [undefined, 'takes one object'],
  [{}, 'needs `run`'],
  [{ run: noop, needApproval: true }, 'no option "needApproval"'],
  [{ run: noop, needsApproval: 'yes' }, '`needsApproval`'],
  [{ run: noop, input: { id: z.string() } }, '`input`'],
  [{ run: noop, output: 'string' }, '`output`'],
])('a bad definition is refused: %#', ([definition, text]) => {
  expect(() => tool(definition)).toThrow(invalid(text));
});

test('a plain function gets the arguments alone, and its namespace as this', async () => {
  const n = {
    f(...args) {
      return [this, args];
    },
  };
  const [self, args] = await build({ n }).entries.get('n.f').invoke([1, 2], {});
  expect(self).toBe(n);
  expect(args).toEqual([1, 2]);
});

test('a tool gets its validated input, and a context whose signal nobody has read', async () => {
  const t = entry({ input: z.object({ n: z.number().default(3) }), run: ({ n }, { callId }) => [n, callId] });
  const { args } = await t.prepare([]);
  const context = Object.defineProperty({ callId: 'c1' }, 'signal', { get: () => expect.fail(), enumerable: true });
  expect(await t.invoke(args, context)).toEqual([3, 'c1']);
  await expect(t.prepare([{ n: 'x' }])).rejects.toMatchObject({
    name: 'ToolInputError',
    message: expect.stringMatching(/^Invalid argument for t: n: /),
  });
});

test('no argument is {} only where the schema refuses undefined', async () => {
  expect((await entry({ input: z.string().optional() }).prepare([])).args).toEqual([undefined]);
  expect((await entry({ input: { type: 'object' } }).prepare([])).args).toEqual([{}]);
  await expect(entry({ input: z.object({ id: z.string() }) }).prepare([])).rejects.toThrow(/none was given.*id: /);
});

test('needsApproval sees the validated input, and only false waives approval', async () => {
  const t = entry({ input: z.coerce.number(), needsApproval: async (amount) => amount > 100 });
  expect(await t.prepare(['500'])).toEqual({ args: [500], needsApproval: true });
  expect(await t.prepare(['5'])).toEqual({ args: [5], needsApproval: false });
  expect((await entry({ needsApproval: noop }).prepare([])).needsApproval).toBe(true);
  expect((await entry({}).prepare([])).needsApproval).toBe(false);
});

test('the guest gets what the output schema gives, or an error', async () => {
  const t = entry({ output: z.object({ id: z.number() }), run: (value) => value });
  expect(await t.invoke([{ id: 1, secret: 's' }], {})).toEqual({ id: 1 });
  await expect(t.invoke([{ id: 'x' }], {})).rejects.toThrow(/^t ran, but its result is invalid: id: /);
});

test('a tool made by another copy of the module is still a tool', async () => {
  vi.resetModules();
  const reloaded = await import('../../src/tools/tool.js');
  expect(reloaded.tool).not.toBe(tool);
  expect([...build({ t: reloaded.tool({ run: noop }) }).entries.keys()]).toEqual(['t']);
});
