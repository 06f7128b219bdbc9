// The work on a client's values that cannot be cut into slices. Each task takes and gives what a thread can be sent.

import { decodeHostile, invalidOptions, type Encoded, type ErrorCode } from '@hardwall/protocol';
import type { CodecErrorKind } from '@hardwall/protocol/codec/format';
import { encodeOption, parseOptions, schemas } from '@hardwall/sdk/remote';
import { fromJson } from '../http/json.js';
import { NOT_JSON } from '../wire/outline.js';
import { MAX_GLOBALS, tooManyGlobals } from '../wire/size.js';

/** A client's `globals` are encoded again, and must keep their Buffers. */
export const toBuffer = (bytes: ArrayBuffer): Buffer => Buffer.from(bytes);

export function utf8(bytes: Uint8Array, { ignoreBOM = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM }).decode(bytes);
  } catch {
    throw invalidOptions('the body is not UTF-8.');
  }
}

export const tasks = {
  /** Converts one value of an HTTP request. */
  fromJson(json: Uint8Array, path: string, maxBytes: number): Encoded | undefined {
    let node: unknown;
    try {
      node = JSON.parse(utf8(json, { ignoreBOM: true }));
    } catch (error) {
      throw error instanceof SyntaxError ? invalidOptions(NOT_JSON) : error;
    }
    const value = fromJson(node, path);
    return value === undefined ? undefined : encodeOption(value, path, maxBytes);
  },

  /** Throws if a WebSocket's value is malformed or too large. Otherwise it says whether the value is defined. */
  check: (encoded: Encoded, maxBytes: number, subject: string): boolean =>
    decodeHostile(encoded, { maxBytes, subject }) !== undefined,

  /** Splits a WebSocket request's globals by name. `maxBytes` limits them together, at their expanded size. */
  splitGlobals(encoded: Encoded, maxBytes: number): [string, Encoded][] | undefined {
    const globals = decodeHostile(encoded, { maxBytes, subject: 'The request', toBuffer }) as Record<string, unknown>;
    if (globals === undefined) return undefined;
    if (Object.keys(globals ?? {}).length > MAX_GLOBALS) throw tooManyGlobals();
    parseOptions(schemas.runOptions, { globals });
    return Object.entries(globals).map(([name, value]) => [name, encodeOption(value, `globals.${name}`, Infinity)]);
  },
};

export type Tasks = typeof tasks;
export type Job = { [Name in keyof Tasks]: { name: Name; args: Parameters<Tasks[Name]> } }[keyof Tasks];
export type Done =
  { value: unknown } | { kind: CodecErrorKind; message: string } | { code: ErrorCode; message: string };
