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

/** Decodes a client's value, and says what to charge for holding it, since a few bytes can stand for a huge array. */
export function decodeCharged(encoded: Encoded, maxBytes: number): { value: unknown; bytes: number } {
  const bytes = encodedBytes(encoded);
  const usual = Math.min(maxBytes, SMALL_BYTES + bytes * USUAL_GROWTH);
  for (const limit of new Set([usual, maxBytes])) {
    try {
      const value = decodeHostile(encoded, { maxBytes: limit, subject: 'The request' });
      return { value, bytes: limit === usual ? bytes : maxBytes };
    } catch (error) {
      if (codecErrorKind(error) !== 'too-large') throw error;
    }
  }
  throw requestTooLarge(maxBytes);
}

/** Wraps a client's value for a guest. Only the tagged form can expand much, so only that is read, to be measured. */
export function passOnCharged(encoded: Encoded, maxBytes: number): { value: unknown; bytes: number } {
  const bytes = encoded.text.startsWith(RICH_MARK) ? decodeCharged(encoded, maxBytes).bytes : encodedBytes(encoded);
  return { value: new EncodedValue(encoded), bytes };
}
