import { toBase64, toBase64url } from '@exodus/bytes/base64.js';
import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { decodeUnpadded } from './base64.js';
import { toTextInChunks } from './chunks.js';

interface Encoding {
  toBytes(text: string): Uint8Array;
  toText?(bytes: Uint8Array): string;
}

/**
 * Decodes as leniently as Node does. It accepts either alphabet, stops at the first `=`, and skips other characters.
 */
function fromAnyBase64(text: string): Uint8Array {
  const standard = text.split('=', 1)[0]!.replaceAll('-', '+').replaceAll('_', '/');
  return decodeUnpadded(standard.replace(/[^A-Za-z0-9+/]+/g, ''));
}

function codeUnits(text: string, units: Uint8Array | Uint16Array): Uint8Array {
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return new Uint8Array(units.buffer);
}

const utf8: Encoding = { toBytes: utf8fromStringLoose, toText: utf8toStringLoose };
const latin1: Encoding = { toBytes: (text) => codeUnits(text, new Uint8Array(text.length)) };
const utf16: Encoding = { toBytes: (text) => codeUnits(text, new Uint16Array(text.length)) };
const ENCODINGS = new Map<string, Encoding>([
  ['utf8', utf8],
  ['utf-8', utf8],
  ['base64', { toBytes: fromAnyBase64, toText: (bytes) => toTextInChunks(bytes, toBase64) }],
  ['base64url', { toBytes: fromAnyBase64, toText: (bytes) => toTextInChunks(bytes, toBase64url) }],
  ['latin1', latin1],
  ['binary', latin1],
  ['ascii', latin1],
  ['utf16le', utf16],
]);

/**
 * Returns a replacement for one of the buffer package's encodings, if there is one. That package lacks base64url, and
 * needs many times the text's size in memory to convert the others.
 */
export function replacementEncoding(name: unknown): Encoding | undefined {
  return ENCODINGS.get(typeof name === 'string' && name !== '' ? name.toLowerCase() : 'utf8');
}
