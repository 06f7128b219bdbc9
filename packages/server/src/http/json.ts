// A value that JSON cannot express is written as an object with a `$type`. docs/http.md has the table.

import { invalidOptions } from '@hardwall/protocol';
import { z } from 'zod';

/** It converts in place, since a copy of a large value would double the memory. */
function mapValues<T extends object>(object: T, convert: (value: unknown) => unknown): T {
  const members = object as Record<string | number, unknown>;
  for (const key of Array.isArray(object) ? object.keys() : Object.keys(object)) members[key] = convert(members[key]);
  return object;
}

const tag = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ $type: z.ZodLiteral<Name> } & Shape, z.core.$strict> =>
  z.strictObject({ $type: z.literal(name), ...shape });

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
/** The pattern would take too long on more than this, so a longer text is checked by the length that it decodes to. */
const MATCHED_CHARACTERS = 1024 * 1024;

const base64 = z.string().refine((text) => text.length > MATCHED_CHARACTERS || BASE64.test(text), 'expected base64');
export const bytes = tag('bytes', { base64: base64.meta({ pattern: BASE64.source }) });

function fromBase64(text: string, path: string): Buffer {
  const decoded = Buffer.from(text, 'base64');
  if (decoded.length === Buffer.byteLength(text, 'base64')) return decoded;
  throw invalidOptions(`${path}.base64: expected base64.`);
}

/** The forms that a request may use. */
export const tagged = z.discriminatedUnion('$type', [
  bytes,
  tag('undefined', {}),
  tag('number', { value: z.enum(['NaN', 'Infinity', '-Infinity', '-0']) }),
  tag('bigint', { value: z.string().regex(/^-?\d{1,10000}$/, 'expected at most 10,000 digits') }),
  tag('date', { value: z.iso.datetime({ offset: true }).nullable() }),
  tag('map', { entries: z.array(z.tuple([z.unknown(), z.unknown()])) }),
  tag('set', { values: z.array(z.unknown()) }),
  tag('object', { fields: z.record(z.string(), z.unknown()) }),
]);

/** Takes over `node`, which JSON.parse made. `path` names the value in an error. */
export function fromJson(node: unknown, path: string): unknown {
  if (typeof node !== 'object' || node === null) return node;
  const inner = (value: unknown): unknown => fromJson(value, path);
  if (!Object.hasOwn(node, '$type')) return mapValues(node, inner);

  const { data, error } = tagged.safeParse(node);
  if (!data) {
    const { path: at, message } = error.issues[0]!;
    throw invalidOptions(
      `${path} has an object with a $type that is not understood (${at.join('.')}: ${message}). ` +
        'If it is plain data, send it as { "$type": "object", "fields": … }.',
    );
  }
  switch (data.$type) {
    case 'bytes':
      return fromBase64(data.base64, path);
    case 'undefined':
      return undefined;
    case 'number':
      return Number(data.value);
    case 'bigint':
      return BigInt(data.value);
    case 'date':
      return new Date(data.value ?? NaN);
    case 'map':
      return new Map(data.entries.map(([key, value]) => [inner(key), inner(value)]));
    case 'set':
      return new Set(data.values.map(inner));
    case 'object':
      // From the node itself, since zod drops a key named __proto__.
      return mapValues((node as { fields: object }).fields, inner);
  }
}
