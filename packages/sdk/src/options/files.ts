// The schemas of `files` and `outputs`, which runs and commands share.

import { z } from 'zod';
import { isPlainObject } from '../tools/plain-object.js';

const MAX_GLOBS = 256;

export const namedValues = z.custom(isPlainObject, 'expected a plain object');
export const content = z.custom(
  (value) => typeof value === 'string' || value instanceof Uint8Array,
  'expected a string or a Uint8Array',
);
export const mode = z.int().min(0).max(0o777, 'expected permission bits, from 0 to 0o777');

/** zod's own record would drop a key named __proto__. */
export const record = (key: z.ZodType, valueFor: (value: unknown) => z.ZodType): z.ZodType =>
  namedValues.superRefine((object, context) => {
    for (const [name, value] of Object.entries(object as object)) {
      const issues = [key.safeParse(name), valueFor(value).safeParse(value)].flatMap(
        ({ error }) => error?.issues ?? [],
      );
      for (const { message, path } of issues) {
        context.addIssue({ code: 'custom', message, path: [name.slice(0, 200), ...path] });
      }
    }
  });

const withMode = z.strictObject({ content, mode: mode.optional() });
export const files = record(z.string(), (value) => (isPlainObject(value) ? withMode : content));
export const outputs = z.array(z.string()).max(MAX_GLOBS);
