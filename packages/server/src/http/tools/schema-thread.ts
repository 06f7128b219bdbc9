// The entry point of a thread that checks tools' arguments against clients' JSON Schemas.

import { parentPort } from 'node:worker_threads';
import { validateJson } from '@hardwall/sdk/json-schema';

export interface Check {
  schema: string;
  /** The argument as a client would get it, under the key `value`. */
  json: Uint8Array;
}

/** `text` is the argument as plain JSON, if it was not that already. */
export type Checked = { ok: true; text?: string } | { ok: false; reason: string };

/** Undoes the tags of the values that a schema can judge. Any other becomes an object that it refuses by name. */
function untag(node: unknown): unknown {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map(untag);
  const { $type, value, fields = node } = ('$type' in node ? node : {}) as Record<string, unknown>;
  if ($type === 'undefined') return undefined;
  if ($type === 'date' && value !== null) return value;
  if ($type === 'number') return Number(value);
  if ($type !== undefined && $type !== 'object') return Object.create({ [Symbol.toStringTag]: $type });
  return Object.fromEntries(Object.entries(fields as object).map(([key, field]) => [key, untag(field)]));
}

async function check({ schema, json }: Check): Promise<Checked> {
  const text = new TextDecoder().decode(json);
  const verdict = await validateJson(JSON.parse(schema), untag(JSON.parse(text).value));
  if (!verdict.ok) return verdict;
  return text.includes('"$type"') ? { ok: true, text: JSON.stringify(verdict.value) } : { ok: true };
}

parentPort!.on('message', (job: Check) => void check(job).then((checked) => parentPort!.postMessage(checked)));
