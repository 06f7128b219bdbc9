import { decode, type DecodeOptions } from '@hardwall/protocol/codec/decode';
import type { Encoded } from '@hardwall/protocol/codec/format';
import { typedArrayFields } from '@hardwall/protocol/codec/intrinsics';

/** Decodes a value from the runner. No size limit applies, because the sender has already enforced it. */
export function decodeTrusted(value: Encoded, toBuffer: DecodeOptions['toBuffer']): unknown {
  return decode(value, { maxBytes: Infinity, subject: 'a value', toBuffer });
}

export function bufferOf({ bytes }: Encoded): ArrayBuffer | undefined {
  return bytes && typedArrayFields.buffer(bytes);
}

export function sizeOf({ text, bytes }: Encoded): number {
  return text.length + (bytes ? typedArrayFields.byteLength(bytes) : 0);
}
