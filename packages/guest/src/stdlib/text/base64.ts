import { fromBase64 } from '@exodus/bytes/base64.js';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Takes only the alphabet's characters. The strict decoder refuses spare bits at the end, which the web ignores. */
export function decodeUnpadded(text: string): Uint8Array {
  const tail = text.length % 4;
  if (tail === 0) return fromBase64(text);
  if (tail === 1) return fromBase64(text.slice(0, -1));
  const last = ALPHABET.indexOf(text.at(-1)!) & (tail === 2 ? 0b110000 : 0b111100);
  return fromBase64(text.slice(0, -1) + ALPHABET[last]);
}
