import type { Check } from '@hardwall/sdk';

type StandardSchema<Output> = Extract<Check<Output>, { '~standard': unknown }>;

/** A schema that `describeTools` reads as JSON Schema, and whose checking is someone else's: by default, none. */
export function describedSchema<Output>(
  jsonSchema: () => unknown,
  validate: StandardSchema<Output>['~standard']['validate'] = (value) => ({ value: value as Output }),
): StandardSchema<Output> {
  const standard = {
    version: 1,
    vendor: 'hardwall',
    validate,
    jsonSchema: { input: jsonSchema, output: jsonSchema },
  } as const;
  return { '~standard': standard };
}
