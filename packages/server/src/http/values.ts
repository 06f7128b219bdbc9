// Every value that crosses the HTTP API is converted here, in one direction or the other.

import { decodeWithPauses } from '@hardwall/sdk/remote';
import { inOneStep } from '../daemon/serial.js';
import { UnreadValue } from './body.js';
import { fromJson } from './json.js';
import { JsonWriter, type Writing } from './write-json.js';

type Fields = Record<string, unknown>;

const GUEST_FIELDS = new Set(['value', 'displays', 'pending', 'bytes']);

async function each(object: unknown, convert: (value: unknown, key: string) => unknown): Promise<Fields> {
  const entries = Object.entries(object as Fields);
  for (const entry of entries) entry[1] = await convert(entry[1], entry[0]);
  return Object.fromEntries(entries);
}

function read(node: unknown, path: string): Promise<unknown> {
  if (node instanceof UnreadValue) return node.read(path);
  const isAnswer = (node as Fields | null)?.value instanceof UnreadValue;
  return isAnswer ? each(node, (field) => read(field, path)) : inOneStep(() => fromJson(node, path));
}

/** Gives a request's body, which has been validated, with the values that its JSON stands for. */
export async function readValues<T extends object>(body: T): Promise<T> {
  const fields = each(body, (field, name) => {
    if (name === 'input' || name === 'stdin') return read(field, name);
    if (name !== 'globals' && name !== 'files' && name !== 'answers') return field;
    return each(field, (node, key) => read(node, `${name}.${key}`));
  });
  return (await fields) as T;
}

/** Gives an answer or an event as JSON. Throws a RangeError if that is over `maxBytes`. */
export async function writeJson(answer: object, maxBytes: number): Promise<Buffer> {
  const writer = new JsonWriter(maxBytes);
  const write = (field: unknown, name: string): Writing => {
    if (name === 'files') return writer.fields(field as object, (bytes) => writer.value(bytes));
    return GUEST_FIELDS.has(name) ? writer.value(field) : writer.plain(field);
  };
  // A program that gives nothing has no `value`, which is what other languages expect.
  await decodeWithPauses(writer.fields(answer, write));
  return decodeWithPauses(writer.finish());
}
