import { toBase64, toBase64url } from '@exodus/bytes/base64.js';
import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { unknownEncoding } from '../coded-errors.js';
import { decodeUnpadded } from '../text/base64.js';
import { toTextInChunks } from '../text/chunks.js';

export interface Encoding {
  toBytes(text: string): Uint8Array;
  toText(bytes: Uint8Array): string;
  /** What `Buffer.byteLength` reports. For base64 and hex it assumes that the text is valid, as Node does. */
  byteLength(text: string): number;
  /** Returns the bytes of as much of the text as fits in `room`, where that is not simply its first bytes. */
  fit?(text: string, room: number): Uint8Array;
}

/** A call takes only so many arguments. */
const UNITS_PER_CALL = 8192;

function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  let text = '';
  for (let at = 0; at < units.length; at += UNITS_PER_CALL) {
    text += String.fromCharCode.apply(null, units.subarray(at, at + UNITS_PER_CALL) as never);
  }
  return text;
}

function toCodeUnits(text: string, units: Uint8Array | Uint16Array): Uint8Array {
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return new Uint8Array(units.buffer);
}

export const utf8: Encoding = {
  toBytes: utf8fromStringLoose,
  toText: utf8toStringLoose,
  byteLength(text) {
    let length = text.length;
    for (let at = 0; at < text.length; at++) {
      const point = text.codePointAt(at)!;
      if (point > 0x7f) length += point > 0x7ff ? 2 : 1;
      if (point > 0xffff) at++;
    }
    return length;
  },
  fit(text, room) {
    const bytes = utf8fromStringLoose(text.slice(0, room + 1));
    let end = room;
    while (end < bytes.length && (bytes[end]! & 0xc0) === 0x80) end--;
    return bytes.subarray(0, end);
  },
};

export const ucs2: Encoding = {
  toBytes: (text) => toCodeUnits(text, new Uint16Array(text.length)),
  // The bytes are copied, because a Uint16Array cannot start at an odd offset.
  toText: (bytes) => fromCodeUnits(new Uint16Array(bytes.slice().buffer, 0, bytes.length >>> 1)),
  byteLength: (text) => text.length * 2,
  fit: (text, room) => ucs2.toBytes(text.slice(0, room >>> 1)),
};

const latin1: Encoding = {
  toBytes: (text) => toCodeUnits(text, new Uint8Array(text.length)),
  toText: fromCodeUnits,
  byteLength: (text) => text.length,
};

const ascii: Encoding = { ...latin1, toText: (bytes) => fromCodeUnits(bytes.map((byte) => byte & 0x7f)) };

/** Returns the value of a hex digit, or -1. Node reads only the low byte of each character. */
function hexDigit(text: string, at: number): number {
  const code = text.charCodeAt(at) & 0xff;
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x66 ? (code | 0x20) - 0x57 : -1;
}

const hex: Encoding = {
  toBytes(text) {
    const bytes = new Uint8Array(text.length >>> 1);
    for (let at = 0; at < bytes.length; at++) {
      const byte = (hexDigit(text, 2 * at) << 4) | hexDigit(text, 2 * at + 1);
      if (byte < 0) return bytes.subarray(0, at);
      bytes[at] = byte;
    }
    return bytes;
  },
  toText: (bytes) =>
    toTextInChunks(bytes, (chunk) => {
      const digits = new Uint8Array(chunk.length * 2);
      for (let at = 0; at < digits.length; at++) {
        const digit = at % 2 ? chunk[at >>> 1]! & 15 : chunk[at >>> 1]! >>> 4;
        digits[at] = digit + (digit < 10 ? 0x30 : 0x57);
      }
      return fromCodeUnits(digits);
    }),
  byteLength: (text) => text.length >>> 1,
};

const base64: Encoding = {
  /** Is as lenient as Node. It accepts either alphabet, stops at the first `=`, and skips other characters. */
  toBytes(text) {
    const narrow = /[\u0100-\uffff]/.test(text) ? fromCodeUnits(latin1.toBytes(text)) : text;
    const standard = narrow.split('=', 1)[0]!.replaceAll('-', '+').replaceAll('_', '/');
    return decodeUnpadded(standard.replace(/[^A-Za-z0-9+/]+/g, ''));
  },
  toText: (bytes) => toTextInChunks(bytes, toBase64),
  byteLength: (text) => ((text.length - (text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0)) * 3) >>> 2,
};

const base64url: Encoding = { ...base64, toText: (bytes) => toTextInChunks(bytes, toBase64url) };

/** Each encoding, under the name that its methods have, as in `utf8Slice` and `utf8Write`. */
export const ENCODINGS = { ascii, base64, base64url, latin1, hex, ucs2, utf8 };

const BY_NAME = new Map<string, Encoding>(
  Object.entries({ ...ENCODINGS, 'utf-8': utf8, binary: latin1, 'ucs-2': ucs2, utf16le: ucs2, 'utf-16le': ucs2 }),
);

export const findEncoding = (name: unknown): Encoding | undefined => BY_NAME.get(`${name}`.toLowerCase());

export function requireEncoding(name: unknown): Encoding {
  const encoding = findEncoding(name);
  if (!encoding) throw unknownEncoding(name);
  return encoding;
}
