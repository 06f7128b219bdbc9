// A value that JSON cannot express is written as an object with a `$type`. docs/deployment.md has the table.

import { invalidOptions } from '@hardwall/protocol';
import { z } from 'zod';

const mapValues = (object: object, convert: (value: unknown, key: string) => unknown): object =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));

const UNDEFINED = { $type: 'undefined' };
const UNDEFINED_BYTES = JSON.stringify(UNDEFINED).length;

/** Throws a RangeError once the text is sure to be over `maxBytes`, since a small value can have a huge one. */
export function toJson(root: unknown, maxBytes: number): unknown {
  // Each object is converted once: walking every path of a cyclic graph would take factorial time.
  const converted = new Map<object, { json: unknown; bytes: number }>();
  let size = 0;

  function charge(bytes: number): void {
    if ((size += bytes) > maxBytes) throw new RangeError('The value is too large.');
  }

  function convertObject(value: object): unknown {
    if (Array.isArray(value)) return Array.from(value, convert);
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
      const view = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
      const base64 = Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString('base64');
      charge(base64.length);
      return { $type: 'bytes', base64, ...(!(value instanceof Uint8Array) && { view: value.constructor.name }) };
    }
    if (value instanceof Date) return { $type: 'date', value: value.toJSON() };
    if (value instanceof RegExp) return { $type: 'regexp', source: convert(value.source), flags: value.flags };
    if (value instanceof Map) return { $type: 'map', entries: Array.from(value, (pair) => pair.map(convert)) };
    if (value instanceof Set) return { $type: 'set', values: Array.from(value, convert) };
    if (value instanceof Error) {
      const fields = { ...value, ...('cause' in value && { cause: value.cause }) };
      return { $type: 'error', name: convert(value.name), message: convert(value.message), fields: convert(fields) };
    }
    // All that is left of the codec's types is a boxed primitive.
    if (Object.getPrototypeOf(value) !== Object.prototype) return convert(value.valueOf());
    for (const key of Object.keys(value)) charge(key.length + 3);
    const fields = mapValues(value, convert);
    return Object.hasOwn(value, '$type') ? { $type: 'object', fields } : fields;
  }

  function convert(value: unknown): unknown {
    charge(value === undefined ? UNDEFINED_BYTES : typeof value === 'string' ? value.length + 2 : 1);
    if (value === undefined) return UNDEFINED;
    if (typeof value === 'bigint') return { $type: 'bigint', value: convert(String(value)) };
    if (Object.is(value, -0)) return { $type: 'number', value: '-0' };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $type: 'number', value: String(value) };
    if (typeof value !== 'object' || value === null) return value;
    const known = converted.get(value);
    charge(known?.bytes ?? 0);
    if (known) return known.json;
    const before = size;
    converted.set(value, { json: { $type: 'circular' }, bytes: UNDEFINED_BYTES - 2 });
    const json = convertObject(value);
    converted.set(value, { json, bytes: size - before });
    return json;
  }

  return convert(root);
}

const tag = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ $type: z.ZodLiteral<Name> } & Shape, z.core.$strict> =>
  z.strictObject({ $type: z.literal(name), ...shape });

// The pattern has no group, since a group that repeats for megabytes overflows V8's stack.
export const bytes = tag('bytes', { base64: z.string().regex(/^[A-Za-z0-9+/]*={0,2}$/, 'expected base64') });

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

/** `path` names the value in an error. */
export function fromJson(node: unknown, path: string): unknown {
  if (typeof node !== 'object' || node === null) return node;
  const inner = (value: unknown): unknown => fromJson(value, path);
  if (Array.isArray(node)) return node.map(inner);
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
      return Buffer.from(data.base64, 'base64');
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
