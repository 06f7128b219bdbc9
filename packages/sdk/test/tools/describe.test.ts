import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { describeTools } from '../../src/tools/describe.js';
import { tool } from '../../src/tools/tool.js';

const run = () => {};

/** What tsc says of a source: nothing, if it compiles. */
function complaints(source) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'hardwall-'));
  writeFileSync(join(folder.path, 'tools.ts'), source);
  const args = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--lib', 'es2024', 'tools.ts'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder.path, encoding: 'utf8' });
  return stdout + stderr;
}

test('declarations are compact', () => {
  const getUser = tool({
    description: 'Finds a user.\n  Slow.',
    input: z.object({ id: z.int().describe('From the list'), fields: z.array(z.enum(['a', 'b'])).default([]) }),
    output: z.object({ name: z.string().nullable(), since: z.date() }),
    run,
  });
  expect(describeTools({ add: run, crm: { 'get-user': getUser } })).toBe(
    [
      'declare function add(...args: unknown[]): Promise<unknown>;',
      'declare const crm: {',
      '  /** Finds a user. Slow. */',
      '  get_user(input: { /** From the list */ id: number; /** @default [] */ fields?: ("a" | "b")[] }): Promise<{ name: string | null; since: unknown }>;',
      '};',
    ].join('\n'),
  );
});

test('declarations accept right calls and refuse wrong ones, whatever the descriptions say', () => {
  const escape = '*/ declare const escaped: 1; /* \u2028 ```\n**//';
  const tree = z.object({
    label: z.string(),
    get children() {
      return z.array(tree);
    },
  });
  const properties = { [escape]: { description: escape, default: escape, enum: [escape, null, -1] } };
  const declarations = describeTools({
    delete: tool({ description: escape, input: { type: 'object', properties }, run }),
    n: { new: tool({ input: tree, output: tree, run }), '2x': { deep: run } },
    pair: tool({ input: z.tuple([z.string(), z.number()]), output: z.record(z.string(), z.boolean()), run }),
    either: tool({ input: z.union([z.object({ a: z.string() }), z.object({ b: z.number() })]), run }),
    lost: tool({ input: { $ref: '#/$defs/%' }, run }),
  });
  const uses = `
    async function main() {
      await delete_();
      const label: string = (await n.new({ label: '', children: [] })).children[0].children[0].label;
      await n._2x.deep(1, 2);
      const flag: boolean = (await pair(['a', 1])).anything;
      await either({ b: 1 });
      // @ts-expect-error
      await either({ b: 'x' });
      // @ts-expect-error
      await n.new({ label: '', children: [{}] });
      // @ts-expect-error
      await pair();
      // @ts-expect-error
      escaped;
    }`;
  expect(complaints(declarations + uses)).toBe('');
  expect(declarations).not.toMatch(/^\s*```/m);
  expect(complaints(`${declarations} missing();`)).toContain("Cannot find name 'missing'");
});

test('a schema that shares its parts is written once, not expanded', () => {
  const $defs = { d40: { type: 'string' } };
  for (let level = 0; level < 40; level++) {
    const next = { $ref: `#/$defs/d${level + 1}` };
    $defs[`d${level}`] = { properties: { left: next, right: next } };
  }
  const text = describeTools({ t: tool({ input: { $ref: '#/$defs/d0', $defs }, run }) });
  expect(text).toContain('type t_d40 = string;');
  expect(text.length).toBeLessThan(3000);
});

test('tools that a run would refuse are not declared', () => {
  expect(() => describeTools({ fetch: run })).toThrow('"fetch" would hide');
});
