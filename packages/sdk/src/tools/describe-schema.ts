import { unescape } from 'node:querystring';
import { memberIdentifier } from './identifier.js';
import { isPlainObject } from './plain-object.js';

type Node = Record<string, unknown>;

/** Deeper parts of a schema are declared as `unknown`. */
export const MAX_DEPTH = 32;
const HINTS = ['default', 'format', 'pattern', 'minimum', 'maximum', 'minItems', 'maxItems', 'maxLength'];

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Formats text as a one-line doc comment. No text can close the comment, or a Markdown code fence around it. */
export function comment(text: string): string {
  const line = oneLine(text);
  return line && `/** ${line.replaceAll('*/', '*\\/')} */`;
}

function literal(value: unknown): string {
  if (typeof value === 'object' && value !== null) return 'object';
  if (typeof value !== 'string') return String(value);
  // JSON.stringify does not escape these three line separators.
  return JSON.stringify(value).replace(/[\x85\u2028\u2029]/g, (end) => `\\u{${end.charCodeAt(0).toString(16)}}`);
}

/** Gives a schema's description and constraints, on one line. */
export function hintsOf(schema: unknown): string {
  if (!isPlainObject(schema)) return '';
  // zod adds the safe range to every integer and a pattern to every format. They tell a model nothing, so skip them.
  const hints = HINTS.filter((key) => schema[key] !== undefined && !(key === 'pattern' && schema.format))
    .filter((key) => typeof schema[key] !== 'number' || Math.abs(schema[key]) !== Number.MAX_SAFE_INTEGER)
    .map((key) => `@${key} ${JSON.stringify(schema[key])}`);
  return oneLine([typeof schema.description === 'string' ? schema.description : '', ...hints].join(' '));
}

/** A TypeScript type. `compound` marks a union or intersection, which needs parentheses inside another type. */
interface Type {
  text: string;
  compound?: boolean;
}

const UNKNOWN: Type = { text: 'unknown' };
const asOperand = ({ text, compound }: Type): string => (compound ? `(${text})` : text);

function combine(types: Type[], operator: '|' | '&'): Type {
  const [first, ...rest] = new Map(types.map((type) => [type.text, type])).values();
  if (!first) return operator === '|' ? { text: 'never' } : UNKNOWN;
  if (rest.length === 0) return first;
  const parts = [first, ...rest].map((type) => (operator === '|' ? type.text : asOperand(type)));
  return { text: parts.join(` ${operator} `), compound: true };
}

export function resolve(root: unknown, reference: string): unknown {
  const [base, ...segments] = reference.split('/');
  if (base !== '#') return undefined;
  return segments
    .map((segment) => unescape(segment).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? (node as Node)[key] : undefined), root);
}

/**
 * Converts a JSON Schema to a TypeScript type. Each `$ref` becomes a type alias in `aliases`, whose name starts with
 * `owner`. That way a recursive schema has a finite type, and a shared one is written only once.
 */
export function typeOf(root: unknown, owner: string, aliases: Map<string, string>): string {
  const names = new Map<string, string>();

  function alias(reference: string): Type {
    let name = names.get(reference);
    if (name === undefined) {
      name = memberIdentifier(`${owner}_${reference === '#' ? 'Root' : reference.split('/').at(-1)}`);
      while (aliases.has(name)) name += aliases.size;
      names.set(reference, name);
      aliases.set(name, UNKNOWN.text);
    }
    return { text: name };
  }

  function object(schema: Node, depth: number): Type {
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    const members = Object.entries(isPlainObject(schema.properties) ? schema.properties : {}).map(([key, value]) => {
      const name = memberIdentifier(key) === key ? key : literal(key);
      return `${comment(hintsOf(value))} ${name}${required.has(key) ? '' : '?'}: ${type(value, depth).text}`.trimStart();
    });
    const others = schema.additionalProperties;
    if (members.length === 0 && (others !== false || schema.patternProperties) && (others || !schema.properties)) {
      members.push(`[key: string]: ${schema.patternProperties ? UNKNOWN.text : type(others, depth).text}`);
    } else if (others || schema.patternProperties) {
      members.push('[key: string]: unknown');
    }
    return { text: members.length > 0 ? `{ ${members.join('; ')} }` : '{}' };
  }

  function array(schema: Node, depth: number): Type {
    const [head, rest] = Array.isArray(schema.items)
      ? [schema.items, schema.additionalItems]
      : [schema.prefixItems, schema.items];
    const tail = `${asOperand(type(rest, depth))}[]`;
    if (!Array.isArray(head)) return { text: tail };
    const items = head.map((item) => type(item, depth).text);
    return { text: `[${(rest ? [...items, `...${tail}`] : items).join(', ')}]` };
  }

  function basic(schema: Node, depth: number): Type[] {
    if (schema.const !== undefined) return [{ text: literal(schema.const) }];
    if (Array.isArray(schema.enum)) return schema.enum.map((value) => ({ text: literal(value) }));
    const implied = schema.properties ? 'object' : schema.items || schema.prefixItems ? 'array' : [];
    return [...new Set([schema.type ?? implied].flat())].map((name) => {
      if (name === 'object') return object(schema, depth);
      if (name === 'array') return array(schema, depth);
      if (name === 'integer') return { text: 'number' };
      return name === 'string' || name === 'number' || name === 'boolean' || name === 'null' ? { text: name } : UNKNOWN;
    });
  }

  function type(schema: unknown, depth: number): Type {
    if (schema === false) return { text: 'never' };
    if (!isPlainObject(schema) || depth > MAX_DEPTH) return UNKNOWN;
    const each = (list: unknown): Type[] => (Array.isArray(list) ? list.map((item) => type(item, depth + 1)) : []);
    const choices = [basic(schema, depth + 1), each(schema.anyOf), each(schema.oneOf)];
    const parts = [
      ...(typeof schema.$ref === 'string' ? [alias(schema.$ref)] : []),
      ...choices.filter((types) => types.length > 0).map((types) => combine(types, '|')),
      ...each(schema.allOf),
    ];
    return combine(
      parts.filter((part) => part !== UNKNOWN),
      '&',
    );
  }

  const { text } = type(root, 0);
  // Converting an alias may add more references to `names`. A Map's iterator visits those too.
  for (const [reference, name] of names) aliases.set(name, type(resolve(root, reference), 0).text);
  return text;
}
