import { invalidOptions, type HardwallError } from '@hardwall/protocol/errors';
import { isPlainObject } from './plain-object.js';
import { isStandardSchema, type Schema, type StandardSchema } from './schema.js';

// A guest's arguments have no static type, and `any` lets `(a, b) => a + b` be written without annotations.
// oxlint-disable-next-line typescript/no-explicit-any
type Unchecked = any;

export interface ToolContext {
  /** Aborted when the run ends, for whatever reason. */
  readonly signal: AbortSignal;
  /** The `id` of this call in the result's `calls`, and in an approval request. */
  readonly callId: string;
}

type Parsed<S> = S extends StandardSchema<unknown, infer Output> ? Output : Unchecked;
type Accepted<S> = S extends StandardSchema<infer Input, unknown> ? Input : unknown;

export interface ToolDefinition<Input extends Schema | undefined, Output extends Schema | undefined> {
  /** Shown to the model by `describeTools`. */
  description?: string | undefined;
  /** Checks the guest's argument on the host, before `needsApproval` and `run` see it. */
  input?: Input;
  /** Checks what `run` returns, before the guest sees it. */
  output?: Output;
  /** Whether the run's `approve` must agree first. A function waives that only by giving `false`. */
  needsApproval?: boolean | ((input: Parsed<Input>) => boolean | PromiseLike<boolean>) | undefined;
  /** It has no effect, so a durable run may repeat it after a crash. */
  readOnly?: boolean | undefined;
  run: (input: Parsed<Input>, context: ToolContext) => Accepted<Output> | PromiseLike<Accepted<Output>>;
}

/** What `tool()` gives. */
export interface Tool<Input = Unchecked> {
  readonly description?: string | undefined;
  readonly input?: Schema | undefined;
  readonly output?: Schema | undefined;
  readonly needsApproval?: boolean | ((input: Input) => boolean | PromiseLike<boolean>) | undefined;
  readonly readOnly?: boolean | undefined;
  readonly run: (input: Input, context: ToolContext) => unknown;
}

/** A `tool()` with no `run`. A call to it pauses a durable run, until `resume` is given its result. */
export interface ExternalTool<Input = Unchecked> extends Omit<Tool<Input>, 'run'> {
  readonly run?: undefined;
  /** This tells it from a plain object. */
  readonly external: true;
}

export type ToolFunction = (...args: Unchecked[]) => unknown;

/** Functions, `tool()`s, and plain objects of them as namespaces, up to 8 names deep. `undefined` is left out. */
export interface Tools {
  readonly [name: string]: ToolFunction | Tool | ExternalTool | Tools | undefined;
}

// A registered symbol, so that a tool made before a hot reload is still one after it.
const BRAND = Symbol.for('hardwall.tool');

export function isTool(value: unknown): value is Tool | ExternalTool {
  return typeof value === 'object' && value !== null && BRAND in value;
}

const schemaField = {
  wanted: 'a Standard Schema (such as zod) or a JSON Schema object',
  // As a JSON Schema, a bare shape like `{ id: z.string() }` or a wrapper of another library would pass everything.
  accepts: (value: unknown) =>
    isStandardSchema(value) ||
    (isPlainObject(value) &&
      !Object.values(value).some((part) => typeof part === 'function' || isStandardSchema(part))),
};

const FIELDS: Record<string, { wanted: string; accepts(value: unknown): boolean }> = {
  description: { wanted: 'a string', accepts: (value) => typeof value === 'string' },
  input: schemaField,
  output: schemaField,
  needsApproval: { wanted: 'a boolean or a function', accepts: (value) => /^(boolean|function)$/.test(typeof value) },
  readOnly: { wanted: 'a boolean', accepts: (value) => typeof value === 'boolean' },
  run: { wanted: 'a function', accepts: (value) => typeof value === 'function' },
};

const invalid = (message: string): HardwallError => invalidOptions(`tool() ${message}.`);

/** Defines a tool whose argument is validated on the host, and which can be described to a model. */
export function tool<Input extends Schema | undefined = undefined, Output extends Schema | undefined = undefined>(
  definition: ToolDefinition<Input, Output>,
): Tool<Parsed<Input>>;
/** Defines a tool whose result is given to `resume`. */
export function tool<Input extends Schema | undefined = undefined, Output extends Schema | undefined = undefined>(
  definition: Omit<ToolDefinition<Input, Output>, 'run'> & { run?: undefined },
): ExternalTool<Parsed<Input>>;
export function tool(definition: Omit<Tool, 'run'> & { run?: unknown }): object {
  const known = Object.keys(FIELDS).join(', ');
  if (!isPlainObject(definition as unknown)) throw invalid(`takes one object: { ${known} }`);
  for (const [key, value] of Object.entries(definition)) {
    const field = Object.hasOwn(FIELDS, key) ? FIELDS[key] : undefined;
    if (!field) throw invalid(`has no option ${JSON.stringify(key)}. Its options are ${known}`);
    if (value !== undefined && !field.accepts(value)) throw invalid(`needs \`${key}\` to be ${field.wanted}`);
  }
  if (definition.run) return Object.freeze({ ...definition, [BRAND]: true });
  if (definition.description === undefined && !definition.input && !definition.output) {
    throw invalid(
      'needs `run`, the function that does the work. One whose result is given to `resume` needs a description or a schema',
    );
  }
  return Object.freeze({ ...definition, external: true, [BRAND]: true });
}
