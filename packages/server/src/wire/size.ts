import { codecErrorKind, decodeHostile, encodedBytes, HardwallError, type Encoded } from '@hardwall/protocol';
import { RICH_MARK } from '@hardwall/protocol/codec/format';
import { EncodedValue } from '@hardwall/sdk/remote';

const SMALL_BYTES = 64 * 1024;
/** Ordinary data expands by less than this. */
const USUAL_GROWTH = 16;

export function requestTooLarge(maxBytes: number): HardwallError {
  const message = `the request is over the daemon's limit of ${maxBytes} bytes (policy.requestBytes). Send less at once.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}

interface Measured {
  value: unknown;
  /** What to charge the client's quota for holding the value. */
  bytes: number;
}

/** A client's `globals` are encoded again, and must keep their Buffers. */
const toBuffer = (bytes: ArrayBuffer): Buffer => Buffer.from(bytes);

/** Decodes a client's value, and measures it, since a few bytes can stand for a huge array. */
export function decodeAndMeasure(encoded: Encoded, maxBytes: number, subject = 'The request'): Measured {
  const bytes = encodedBytes(encoded);
  const usual = Math.min(maxBytes, SMALL_BYTES + bytes * USUAL_GROWTH);
  try {
    return { value: decodeHostile(encoded, { maxBytes: usual, subject, toBuffer }), bytes };
  } catch (error) {
    if (codecErrorKind(error) !== 'too-large' || usual === maxBytes) throw error;
  }
  return { value: decodeHostile(encoded, { maxBytes, subject, toBuffer }), bytes: maxBytes };
}

/** Wraps a client's value for a guest. Plain JSON is not read. The tagged form can expand hugely, so it is measured. */
export function wrapAndMeasure(encoded: Encoded, maxBytes: number, subject?: string): Measured {
  const wrapped = new EncodedValue(encoded);
  if (!encoded.text.startsWith(RICH_MARK)) return { value: wrapped, bytes: encodedBytes(encoded) };
  const { value, bytes } = decodeAndMeasure(encoded, maxBytes, subject);
  return { value: value === undefined ? undefined : wrapped, bytes };
}
