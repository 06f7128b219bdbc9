import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { invalidType } from '../stdlib/node/errors.js';

const constants = { MAX_LENGTH: Number.MAX_SAFE_INTEGER, MAX_STRING_LENGTH: 2 ** 29 - 24 };

function bytesOf(input: unknown): Uint8Array {
  const bytes = viewBytes(input);
  if (!bytes) throw invalidType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
  return bytes;
}

function isUtf8(input: unknown): boolean {
  const bytes = bytesOf(input);
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function transcode(source: Uint8Array, from: BufferEncoding, to: BufferEncoding): Buffer {
  const text = Buffer.from(source).toString(from);
  const beyond = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu, binary: /[^\0-\xff]/gu }[to as string]; // oxlint-disable-line no-control-regex
  return Buffer.from(beyond ? text.replace(beyond, '?') : text, to);
}

const buffer = {
  Buffer,
  constants,
  kMaxLength: constants.MAX_LENGTH,
  kStringMaxLength: constants.MAX_STRING_LENGTH,
  INSPECT_MAX_BYTES: 50,
  isAscii: (input: unknown): boolean => bytesOf(input).every((byte) => byte < 0x80),
  isUtf8,
  transcode,
};
defineLazily(buffer, { atob: () => atob, btoa: () => btoa, Blob: () => Blob, File: () => File });

export default (() => ({ buffer })) satisfies Library<object>;
