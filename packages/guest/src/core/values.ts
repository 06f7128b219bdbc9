import { decode } from '@hardwall/protocol/codec/decode';
import type { Encoded } from '@hardwall/protocol/codec/format';
import { typedArrayFields } from '@hardwall/protocol/codec/intrinsics';

/** The sender has already held the value to its limit. */
export function receive(value: Encoded): unknown {
  return decode(value, { maxBytes: Infinity, subject: 'a value' });
}

export function bufferOf({ bytes }: Encoded): ArrayBuffer | undefined {
  return bytes && typedArrayFields.buffer(bytes);
}

export function sizeOf({ text, bytes }: Encoded): number {
  return text.length + (bytes ? typedArrayFields.byteLength(bytes) : 0);
}
