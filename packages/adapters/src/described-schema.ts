import type { Check } from '@hardwall/sdk';

type StandardSchema<Output> = Extract<Check<Output>, { '~standard': unknown }>;

/**
 * Creates a Standard Schema that `describeTools` can read as JSON Schema. It validates with the given function, and by
 * default accepts every value.
 */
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
