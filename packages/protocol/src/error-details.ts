// Reads the `code` and the chain of causes of a thrown value. This also runs inside the isolate, so it uses only the
// captured built-ins, and expects any getter to throw.

import { builtins, dictionary, inherits, is, isFinite, objectTag, slice, stringify } from './codec/intrinsics.js';
import { MAX_CAUSE_TEXT, MAX_CAUSES, MAX_ERROR_NAME } from './limits.js';
import type { ErrorCause } from './records.js';

export type ErrorDetails = Pick<ErrorCause, 'code' | 'cause'>;

const errorPrototype = Error.prototype;

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function field(value: unknown, key: string): unknown {
  return typeof value === 'object' ? attempt(() => (value as Record<string, unknown> | null)?.[key]) : undefined;
}

function messageOf(value: unknown): string {
  const message = field(value, 'message');
  if (typeof message === 'string') return message;
  const isData = attempt(() => objectTag(value) !== '[object Error]' && !inherits(errorPrototype, value));
  const json = isData && typeof value === 'object' ? attempt(() => stringify(value)) : undefined;
  return json ?? attempt(() => builtins.String(value)) ?? '';
}

/** The objects that this returns have no prototype, so that JSON.stringify finds no `toJSON` of a guest's on them. */
export function errorDetails(thrown: unknown): ErrorDetails {
  const chain = dictionary<unknown>();
  const details = dictionary() as ErrorDetails;
  let target = details;
  for (let depth = 0, value = thrown; ; depth++) {
    chain[depth] = value;
    const code = field(value, 'code');
    if (typeof code === 'string' ? code.length <= MAX_ERROR_NAME : isFinite(code))
      target.code = code as string | number;

    value = depth < MAX_CAUSES ? field(value, 'cause') : undefined;
    if (value === undefined || value === null) return details;
    for (let earlier = 0; earlier <= depth; earlier++) if (is(chain[earlier], value)) return details;
    const name = field(value, 'name');
    const message = messageOf(value);
    target = target.cause = dictionary({
      name: typeof name === 'string' ? slice(name, 0, MAX_ERROR_NAME) : 'Error',
      message: message.length > MAX_CAUSE_TEXT ? `${slice(message, 0, MAX_CAUSE_TEXT - 1)}…` : message,
    }) as unknown as ErrorCause;
  }
}
