import { isStandardSchema, type Schema } from './schema.js';

type Side = 'input' | 'output';
type Converter = Record<Side, (options: { target: string; libraryOptions: object }) => object>;

/** Converts a schema through Standard JSON Schema. If that is not possible, the type is declared as `unknown`. */
export function jsonSchemaOf(schema: Schema | undefined, side: Side): object | undefined {
  if (!isStandardSchema(schema)) return schema;
  try {
    const { jsonSchema } = schema['~standard'] as { jsonSchema?: Converter };
    // Without this option, a single Date in a zod schema makes the whole conversion fail.
    return jsonSchema?.[side]({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } });
  } catch {
    return undefined;
  }
}
