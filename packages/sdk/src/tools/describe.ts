import { RESERVED_GLOBALS } from '@hardwall/protocol/reserved';
import { comment, typeOf } from './describe-schema.js';
import { isStandardSchema, type Schema } from './schema.js';
import type { Tools } from './tool.js';
import { readTools, type Branch, type Leaf } from './tree.js';

type Side = 'input' | 'output';
type Converter = Record<Side, (options: { target: string; libraryOptions: object }) => object>;

/** Converts a schema through Standard JSON Schema. If that is not possible, the type is declared as `unknown`. */
function jsonSchemaOf(schema: Schema | undefined, side: Side): object | undefined {
  if (!isStandardSchema(schema)) return schema;
  try {
    const { jsonSchema } = schema['~standard'] as { jsonSchema?: Converter };
    // Without this option, a single Date in a zod schema makes the whole conversion fail.
    return jsonSchema?.[side]({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } });
  } catch {
    return undefined;
  }
}

function mayBeOmitted(schema: object | undefined): boolean {
  if (!schema) return true;
  const { type, required, anyOf, oneOf, allOf, $ref } = schema as Record<string, unknown>;
  return type === 'object' && !(anyOf ?? oneOf ?? allOf ?? $ref) && !(Array.isArray(required) && required.length > 0);
}

function signature({ name, target }: Leaf, aliases: Map<string, string>): string {
  if (typeof target === 'function') return '(...args: unknown[]): Promise<unknown>';
  const input = jsonSchemaOf(target.input, 'input');
  const parameter = `input${mayBeOmitted(input) ? '?' : ''}: ${typeOf(input, name, aliases)}`;
  return `(${parameter}): Promise<${typeOf(jsonSchemaOf(target.output, 'output'), name, aliases)}>`;
}

function declare(branch: Branch, topLevel: boolean, aliases: Map<string, string>): string[] {
  // A method called `new` must be quoted, or TypeScript reads it as a constructor signature.
  const name = branch.identifier === 'new' ? '"new"' : branch.identifier;
  if ('members' in branch) {
    const members = branch.members.flatMap((member) => declare(member, false, aliases));
    return [`${topLevel ? 'declare const ' : ''}${name}: {`, ...members.map((line) => `  ${line}`), '};'];
  }
  const description = typeof branch.target === 'function' ? '' : comment(branch.target.description ?? '');
  const declaration = `${topLevel ? 'declare function ' : ''}${name}${signature(branch, aliases)};`;
  return description ? [description, declaration] : [declaration];
}

/** Returns TypeScript declarations of these tools, for a prompt. A name such as `get-user` appears as `get_user`. */
export function describeTools(tools: Tools): string {
  const aliases = new Map<string, string>();
  const declarations = readTools(tools, RESERVED_GLOBALS).flatMap((branch) => declare(branch, true, aliases));
  return [...Array.from(aliases, ([name, type]) => `type ${name} = ${type};`), ...declarations].join('\n');
}
