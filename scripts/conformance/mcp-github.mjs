import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeTools, tool } from 'hardwall';

const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

/**
 * The keywords of JSON Schema that GitHub's tools use.
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {unknown[]} [enum]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [minimum]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 */

/** @typedef {{ name: string, description: string, inputSchema: Schema }} ListedTool */

/**
 * Returns a value that the schema accepts, with only its required fields.
 * @param {Schema} schema
 * @returns {unknown}
 */
function sample(schema = {}) {
  const { type, required = [], properties, items, minItems = 1, minimum = 1, oneOf, anyOf = oneOf } = schema;
  if (schema.enum) return schema.enum[0];
  if (!type) return anyOf ? sample(anyOf[0]) : 'x';
  const kind = [type].flat()[0] ?? '';
  if (kind === 'object') return Object.fromEntries(required.map((key) => [key, sample(properties?.[key])]));
  if (kind === 'array') return Array.from({ length: minItems }, () => sample(items));
  return { string: 'x', number: minimum, integer: minimum, boolean: true, null: null }[kind];
}

/**
 * Type-checks these files, and returns the compiler's errors.
 * @param {Record<string, string>} files
 */
function compile(files) {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const args = [tsc, '--noEmit', '--strict', '--lib', 'es2024', ...Object.keys(files)];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
    return status === 0 ? [] : `${stdout}${stderr}`.trim().split(/\n(?=\S)/);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox, tiers }) {
  /** @type {ListedTool[]} */
  const listed = Object.values(JSON.parse(readFileSync(join(data, 'mcp-github/toolsnaps.json'), 'utf8')));
  /** @param {ListedTool} entry */
  const define = ({ name, description, inputSchema }) => tool({ description, input: inputSchema, run: () => name });
  const tools = { github: Object.fromEntries(listed.map((entry) => [entry.name, define(entry)])) };
  const calls = listed.map(({ name, inputSchema }) => `github.${name}(${JSON.stringify(sample(inputSchema))})`);
  /** @type {(name: string, failures: unknown[]) => import('../conformance.mjs').Score} */
  const score = (name, failures) => {
    const total = listed.length;
    return { name, passed: Math.max(0, total - failures.length), total, needed: total, failures };
  };

  // A correct call must compile, and a call that lacks a required field must not.
  const wrongCalls = listed
    .filter(({ inputSchema }) => inputSchema.required?.length)
    .map(({ name }) => `// @ts-expect-error\ngithub.${name}({})`);
  const files = { 'tools.ts': describeTools(tools), 'calls.ts': [...calls, ...wrongCalls].join(';\n') };
  yield score("declarations of GitHub's MCP tools, tsc", compile(files));

  for (const [tier, options] of tiers) {
    const result = await sandbox.run(`Promise.all([${calls}].map((call) => call.catch(String)))`, {
      ...options,
      tools,
    });
    if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
    const failures = /** @type {unknown[]} */ (result.value).filter((value, at) => value !== listed[at]?.name);
    yield score(`the same calls in a guest, ${tier}`, failures);
  }
}
