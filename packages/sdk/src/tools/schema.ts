import type { JsonSchema } from './json-schema.js';
import { MISMATCHES_SHOWN, refusal, type Verdict } from './reason.js';

export type { JsonSchema };

interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type StandardResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };

/** The part of Standard Schema 1 that we use; zod, valibot and ArkType implement it. */
export interface StandardSchema<Input = unknown, Output = Input> {
  readonly '~standard': {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

export type Schema = StandardSchema | JsonSchema;

export function isStandardSchema(schema: unknown): schema is StandardSchema {
  // We do not require an object here, because an ArkType schema is a function.
  return typeof (schema as Partial<StandardSchema> | null | undefined)?.['~standard']?.validate === 'function';
}

/** Validates a value, and applies the schema's defaults and transforms. It rejects if the schema's code throws. */
export async function validate(schema: Schema, value: unknown): Promise<Verdict> {
  if (!isStandardSchema(schema)) return (await import('./json-schema.js')).validateJson(schema, value);

  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { ok: true, value: result.value };
  const shown = result.issues.slice(0, MISMATCHES_SHOWN).map(({ message, path = [] }) => ({
    message,
    path: Array.from(path, (segment) => (typeof segment === 'object' ? segment.key : segment)),
  }));
  return refusal(shown, result.issues.length);
}
