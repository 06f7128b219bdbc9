import { fromBase64 } from '@exodus/bytes/base64.js';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/**
 * Decodes base64 text that has no padding and no characters outside the alphabet. Browsers ignore the unused bits of
 * the last character, but the strict decoder refuses them, so they are cleared first.
 */
export function decodeUnpadded(text: string): Uint8Array {
  const tail = text.length % 4;
  if (tail === 0) return fromBase64(text);
  if (tail === 1) return fromBase64(text.slice(0, -1));
  const last = ALPHABET.indexOf(text.at(-1)!) & (tail === 2 ? 0b110000 : 0b111100);
  return fromBase64(text.slice(0, -1) + ALPHABET[last]);
}
