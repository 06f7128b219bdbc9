// Packs encoded values into a frame's payload. Each value is [u32 text length][u32 bytes length][text: UTF-8][bytes].

import type { Encoded } from './codec/format.js';
import { ProtocolError } from './frames.js';

export const VALUE_PREFIX_BYTES = 8;

/** The most bytes that UTF-8 needs for one UTF-16 code unit. */
export const BYTES_PER_CHARACTER = 3;

export function encodedBytes({ text, bytes }: Encoded): number {
  return Buffer.byteLength(text) + (bytes?.length ?? 0);
}

/** Returns whether a value takes more than `maxBytes`. It measures the text only if its length leaves any doubt. */
export function exceeds(value: Encoded, maxBytes: number): boolean {
  const atMost = value.text.length * BYTES_PER_CHARACTER + (value.bytes?.length ?? 0);
  return atMost > maxBytes && encodedBytes(value) > maxBytes;
}

export function packValue({ text, bytes }: Encoded): Uint8Array[] {
  const head = Buffer.allocUnsafe(VALUE_PREFIX_BYTES + Buffer.byteLength(text));
  head.writeUInt32BE(head.length - VALUE_PREFIX_BYTES, 0);
  head.writeUInt32BE(bytes?.length ?? 0, 4);
  head.write(text, VALUE_PREFIX_BYTES);
  return bytes ? [head, bytes] : [head];
}

export function unpackValues(payload: Buffer, count: number): Encoded[] {
  const values: Encoded[] = [];
  let offset = 0;
  while (values.length < count && offset + VALUE_PREFIX_BYTES <= payload.length) {
    const textStart = offset + VALUE_PREFIX_BYTES;
    const textEnd = textStart + payload.readUInt32BE(offset);
    offset = textEnd + payload.readUInt32BE(offset + 4);
    const bytes = offset > textEnd ? payload.subarray(textEnd, offset) : undefined;
    values.push({ text: payload.toString('utf8', textStart, textEnd), bytes });
  }
  if (values.length < count || offset !== payload.length) {
    throw new ProtocolError('the lengths in a payload do not add up');
  }
  return values;
}

export function unpackValue(payload: Buffer): Encoded {
  return unpackValues(payload, 1)[0]!;
}
