import { RESERVED_GLOBALS } from '@hardwall/protocol/reserved';
import { isPython } from '../python/language.js';
import { pythonStubs } from '../python/stubs.js';
import { comment, typeOf } from './describe-schema.js';
import { jsonSchemaOf } from './json-schema-of.js';
import type { Tools } from './tool.js';
import { readTools, type Branch, type Leaf } from './tree.js';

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

/**
 * Returns declarations of these tools for a prompt, in TypeScript or as Python stubs. A name such as `get-user` appears
 * as `get_user`.
 */
export function describeTools(
  tools: Tools,
  options?: { language?: 'javascript' | 'typescript' | 'python' | undefined },
): string {
  if (isPython(options)) return pythonStubs(readTools(tools, new Set()));
  const aliases = new Map<string, string>();
  const declarations = readTools(tools, RESERVED_GLOBALS).flatMap((branch) => declare(branch, true, aliases));
  return [...Array.from(aliases, ([name, type]) => `type ${name} = ${type};`), ...declarations].join('\n');
}
