// Every value that crosses the HTTP API is converted here, in one direction or the other.

import { fromJson, toJson } from './json.js';

type Fields = Record<string, unknown>;

const each = (object: unknown, convert: (value: unknown, key: string) => unknown): Fields =>
  Object.fromEntries(Object.entries(object as Fields).map(([key, value]) => [key, convert(value, key)]));

/** Gives a request's body, which has been validated, with the values that its JSON stands for. */
export async function readValues<T extends object>(body: T): Promise<T> {
  return each(body, (field, name) => {
    if (name === 'input' || name === 'stdin') return fromJson(field, name);
    if (name !== 'globals' && name !== 'files' && name !== 'answers') return field;
    return each(field, (node, key) => fromJson(node, `${name}.${key}`));
  }) as T;
}

/** Gives an answer or an event as JSON. Throws a RangeError if that is over `maxBytes`. */
export async function writeJson(answer: object, maxBytes: number): Promise<Buffer> {
  const convert = (value: unknown): unknown => toJson(value, maxBytes);
  const fields = each(answer, (field, name) => {
    // A program that gives nothing has no `value`, which is what other languages expect.
    if (field === undefined) return undefined;
    if (name === 'files') return each(field, convert);
    return ['value', 'displays', 'pending', 'bytes'].includes(name) ? convert(field) : field;
  });
  const text = JSON.stringify(fields);
  if (Buffer.byteLength(text) > maxBytes) throw new RangeError('The answer is too large.');
  return Buffer.from(text);
}
