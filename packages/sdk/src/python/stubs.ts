// Declares tools in Python, for a prompt.

import { hintsOf, MAX_DEPTH, oneLine, resolve } from '../tools/describe-schema.js';
import { jsonSchemaOf } from '../tools/json-schema-of.js';
import { isPlainObject } from '../tools/plain-object.js';
import type { Branch, Leaf } from '../tools/tree.js';
import { pythonIdentifier } from './names.js';

type Node = Record<string, unknown>;
interface Field {
  key: string;
  type: string;
  required: boolean;
  note: string;
}

const BASIC: Record<string, string> = { string: 'str', integer: 'int', number: 'float', boolean: 'bool', null: 'None' };

/** Python reads JSON's escapes. JSON.stringify leaves these three line separators as they are. */
const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[\x85\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, '0')}`);
const remark = (note: string): string => (note ? `  # ${note}` : '');
const indent = (line: string): string => `    ${line}`;
const union = (types: string[]): string => (types.includes('Any') ? 'Any' : [...new Set(types)].join(' | ') || 'Any');
const areNames = (fields: Field[]): boolean => fields.every(({ key }) => pythonIdentifier(key) === key);

function literal(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  return typeof value === 'number' ? String(value) : value === true ? 'True' : value === false ? 'False' : 'None';
}

/** Converts one JSON Schema. Each object becomes a TypedDict in `classes`, named after its place in the schema. */
class Types {
  readonly #root: unknown;
  readonly #classes: Map<string, string>;
  readonly #references = new Map<string, string>();

  constructor(root: unknown, classes: Map<string, string>) {
    this.#root = root;
    this.#classes = classes;
  }

  of(schema: unknown, name: string, depth = 0): string {
    if (!isPlainObject(schema) || depth > MAX_DEPTH) return 'Any';
    if (typeof schema.$ref === 'string') return this.#reference(schema.$ref, name, depth + 1);
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (Array.isArray(values) && values.length > 0 && !values.some((value) => value && typeof value === 'object'))
      return `Literal[${values.map(literal).join(', ')}]`;
    const choices = schema.anyOf ?? schema.oneOf;
    if (Array.isArray(choices)) return union(choices.map((choice) => this.of(choice, name, depth + 1)));
    const implied = schema.properties ? 'object' : schema.items ? 'array' : [];
    return union([schema.type ?? implied].flat().map((kind) => this.#kind(String(kind), schema, name, depth + 1)));
  }

  fields(schema: Node, name: string, depth = 0): Field[] {
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    return Object.entries(isPlainObject(schema.properties) ? schema.properties : {}).map(([key, value]) => {
      return { key, type: this.of(value, `${name}_${key}`, depth), required: required.has(key), note: hintsOf(value) };
    });
  }

  #kind(kind: string, schema: Node, name: string, depth: number): string {
    if (kind === 'array') return `list[${schema.prefixItems ? 'Any' : this.of(schema.items, name, depth)}]`;
    if (kind !== 'object') return Object.hasOwn(BASIC, kind) ? BASIC[kind]! : 'Any';
    const fields = this.fields(schema, name, depth);
    if (fields.length === 0) return `dict[str, ${this.of(schema.additionalProperties, name, depth)}]`;
    const own = this.#newName(name);
    const typeOf = ({ type, required }: Field): string => (required ? type : `NotRequired[${type}]`);
    const lines = areNames(fields)
      ? [`class ${own}(TypedDict):`, ...fields.map((f) => indent(`${f.key}: ${typeOf(f)}${remark(f.note)}`))]
      : [
          `${own} = TypedDict(${quoted(own)}, {`,
          ...fields.map((f) => indent(`${quoted(f.key)}: ${typeOf(f)},${remark(f.note)}`)),
          '})',
        ];
    this.#classes.set(own, lines.join('\n'));
    return own;
  }

  /** A schema that refers to itself has `Any` at that place. */
  #reference(reference: string, name: string, depth: number): string {
    if (!this.#references.has(reference)) {
      this.#references.set(reference, 'Any');
      this.#references.set(reference, this.of(resolve(this.#root, reference), name, depth));
    }
    return this.#references.get(reference)!;
  }

  #newName(place: string): string {
    const words = pythonIdentifier(place).split('_');
    let name = pythonIdentifier(words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''));
    while (this.#classes.has(name)) name += this.#classes.size;
    return name;
  }
}

/** The properties of an object become keyword arguments, where Python can write them. */
function parameters(schema: unknown, name: string, classes: Map<string, string>): string {
  if (!schema) return 'input: Any = ...';
  const trial = new Map(classes);
  const fields = isPlainObject(schema) ? new Types(schema, trial).fields(schema, name) : [];
  if (fields.length === 0 || !areNames(fields)) {
    const empty = isPlainObject(schema) && schema.type === 'object' && schema.properties && fields.length === 0;
    return empty ? '' : `input: ${new Types(schema, classes).of(schema, `${name}_input`)}`;
  }
  for (const [key, text] of trial) classes.set(key, text);
  const each = fields.map(({ key, type, required }) => `${key}: ${type}${required ? '' : ' = ...'}`);
  if (fields.every(({ note }) => !note)) return `*, ${each.join(', ')}`;
  return ['*,', ...each.map((text, index) => indent(`${text},${remark(fields[index]!.note)}`)), ''].join('\n');
}

function declareTool(identifier: string, { name, target }: Leaf, classes: Map<string, string>): string {
  if (typeof target === 'function') return `async def ${identifier}(*args: Any) -> Any: ...`;
  const given = parameters(jsonSchemaOf(target.input, 'input'), name, classes);
  const output = jsonSchemaOf(target.output, 'output');
  const description = oneLine(target.description ?? '');
  const body = description ? `\n${indent(quoted(description))}` : ' ...';
  return `async def ${identifier}(${given}) -> ${new Types(output, classes).of(output, `${name}_result`)}:${body}`;
}

function declare(branch: Branch, classes: Map<string, string>): string[] {
  const identifier = pythonIdentifier(branch.key);
  if (!('members' in branch)) return declareTool(identifier, branch, classes).split('\n');
  const members = branch.members.flatMap((member) => [
    ...('members' in member ? [] : ['@staticmethod']),
    ...declare(member, classes),
  ]);
  return [`class ${identifier}:${members.length > 0 ? '' : ' ...'}`, ...members.map(indent)];
}

export function pythonStubs(branches: Branch[]): string {
  const classes = new Map<string, string>();
  const declarations = branches.flatMap((branch) => declare(branch, classes));
  return [...classes.values(), ...declarations].join('\n');
}
