import { invalidType } from '../coded-errors.js';
import { isBytes, plainView } from './arguments.js';
import { findEncoding, requireEncoding, ucs2, utf8 } from './encodings.js';

type Units = Uint8Array | Uint16Array;

/**
 * Finds the first match from `from` onwards (`step` 1) or backwards (`step` -1). It uses the Knuth-Morris-Pratt
 * algorithm, so that repetitive data takes linear time too.
 */
function find(haystack: Units, needle: Units, from: number, step: 1 | -1): number {
  if (needle.length === 1) return haystack[step > 0 ? 'indexOf' : 'lastIndexOf'](needle[0]!, from);
  const pattern = step > 0 ? needle : needle.toReversed();
  const fallback = new Uint32Array(pattern.length);
  const advance = (matched: number, unit: number | undefined): number => {
    while (matched > 0 && pattern[matched] !== unit) matched = fallback[matched - 1]!;
    return pattern[matched] === unit ? matched + 1 : 0;
  };
  for (let at = 1; at < pattern.length; at++) fallback[at] = advance(fallback[at - 1]!, pattern[at]);

  const last = pattern.length - 1;
  const start = step > 0 ? from : Math.min(from + last, haystack.length - 1);
  for (let at = start, matched = 0; at >= 0 && at < haystack.length; at += step) {
    matched = advance(matched, haystack[at]);
    if (matched > last) return step > 0 ? at - last : at;
  }
  return -1;
}

function codeUnits(bytes: Uint8Array): Uint16Array {
  const aligned = bytes.byteOffset % 2 ? bytes.slice() : bytes;
  return new Uint16Array(aligned.buffer, aligned.byteOffset, bytes.length >>> 1);
}

function needleBytes(value: unknown, encoding: unknown): Uint8Array {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return (encoding === undefined ? utf8 : requireEncoding(encoding)).toBytes(value);
  if (isBytes(value)) return plainView(value);
  throw invalidType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);
}

/** Implements `indexOf` (`step` 1) and `lastIndexOf` (`step` -1). */
export function search(buffer: Uint8Array, value: unknown, offset: unknown, encoding: unknown, step: 1 | -1): number {
  if (typeof offset === 'string') [offset, encoding] = [undefined, offset];
  let from = Math.trunc(+(offset as number));
  const needle = needleBytes(value, encoding);
  // UTF-16 text matches only at even offsets.
  const wide = typeof value !== 'number' && findEncoding(encoding) === ucs2;
  const length = wide && typeof value === 'string' ? buffer.length & ~1 : buffer.length;

  if (Number.isNaN(from)) from = step > 0 ? 0 : buffer.length;
  if (from < 0) from += length;
  const start = Math.min(Math.max(from, 0), length);
  if (needle.length === 0) return start;
  if (from < 0 && step < 0) return -1;
  if (!wide) return find(plainView(buffer), needle, start, step);
  if (needle.length < 2 || needle.length + (step > 0 ? start : 0) > length) return -1;
  const found = find(codeUnits(plainView(buffer)), codeUnits(needle), start >>> 1, step);
  return found < 0 ? -1 : found * 2;
}
