import { invalidOptions } from '@hardwall/protocol';
import { z } from 'zod';

/** The schema of an object whose keys are all optional. Its error for an unknown key lists the known ones. */
export function options<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ [K in keyof Shape]: z.ZodOptional<Shape[K]> }, z.core.$strict> {
  const error = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === 'unrecognized_keys'
      ? `is not an option. The options are ${Object.keys(shape).join(', ')}`
      : undefined;
  return z.strictObject(shape, { error }).partial();
}

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.map(String);
  if (issue.code === 'unrecognized_keys') return `${[...path, issue.keys[0]].join('.')} ${issue.message}`;
  return `${path.join('.') || 'the options'}: ${issue.message}`;
}

/** Gives the options without those set to `undefined`, which must not hide a default. */
export function parseOptions<T extends object>(schema: z.ZodType, given: T | undefined): T {
  if (given === undefined) return {} as T;
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw invalidOptions(`${parsed.error.issues.slice(0, 5).map(describe).join('; ')}.`);
  return defined(parsed.data as T);
}

/** A copy without the properties that are `undefined`. */
export function defined<T extends object>(object: T | undefined): T {
  const kept = { ...object } as T;
  for (const key in kept) if (kept[key] === undefined) delete kept[key];
  return kept;
}

/** A copy with only these properties, and without those that are `undefined`. */
export function pick<T extends object>(object: T | undefined, keys: readonly string[]): Partial<T> {
  return Object.fromEntries(Object.entries(defined(object)).filter(([key]) => keys.includes(key))) as Partial<T>;
}

export function omit<T extends object>(object: T | undefined, keys: readonly string[]): Partial<T> {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([key]) => !keys.includes(key))) as Partial<T>;
}
