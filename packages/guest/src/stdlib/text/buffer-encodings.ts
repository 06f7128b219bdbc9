import { toBase64, toBase64url } from '@exodus/bytes/base64.js';
import { toHex } from '@exodus/bytes/hex.js';
import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { decodeUnpadded } from './base64.js';

interface Encoding {
  toBytes?(text: string): Uint8Array;
  toText(bytes: Uint8Array): string;
}

/** As Node: either alphabet, up to the first `=`, and anything else is skipped. */
function fromAnyBase64(text: string): Uint8Array {
  const standard = text.split('=', 1)[0]!.replaceAll('-', '+').replaceAll('_', '/');
  return decodeUnpadded(standard.replace(/[^A-Za-z0-9+/]+/g, ''));
}

const utf8: Encoding = { toBytes: utf8fromStringLoose, toText: utf8toStringLoose };
const ENCODINGS = new Map<string, Encoding>([
  ['utf8', utf8],
  ['utf-8', utf8],
  ['base64', { toBytes: fromAnyBase64, toText: toBase64 }],
  ['base64url', { toBytes: fromAnyBase64, toText: toBase64url }],
  ['hex', { toText: toHex }],
]);

/** The buffer package lacks base64url, and takes many times the text's size in memory to convert the others. */
export function betterEncoding(name: unknown): Encoding | undefined {
  return ENCODINGS.get(typeof name === 'string' && name !== '' ? name.toLowerCase() : 'utf8');
}
