import { codecFault, decodeHostile, encodedBytes, HardwallError, type Encoded } from '@hardwall/protocol';

const SMALL_BYTES = 64 * 1024;
/** Ordinary data expands by less than this. */
const USUAL_GROWTH = 16;

export function requestTooLarge(maxBytes: number): HardwallError {
  const message = `the request is over the daemon's limit of ${maxBytes} bytes (policy.requestBytes). Send less at once.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}

/** Decodes a client's value, and says what to charge for holding it: a few bytes can stand for a huge array. */
export function decodeSized(encoded: Encoded, maxBytes: number, subject: string): { value: unknown; bytes: number } {
  const bytes = encodedBytes(encoded);
  const usual = Math.min(maxBytes, SMALL_BYTES + bytes * USUAL_GROWTH);
  try {
    return { value: decodeHostile(encoded, { maxBytes: usual, subject }), bytes };
  } catch (error) {
    if (codecFault(error) !== 'too-large' || usual === maxBytes) throw error;
  }
  return { value: decodeHostile(encoded, { maxBytes, subject }), bytes: maxBytes };
}

/** The same, for a request. */
export function decodeCharged(encoded: Encoded, maxBytes: number): { value: unknown; bytes: number } {
  try {
    return decodeSized(encoded, maxBytes, 'The request');
  } catch (error) {
    throw codecFault(error) === 'too-large' ? requestTooLarge(maxBytes) : error;
  }
}
