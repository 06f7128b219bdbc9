// Buffer's methods that compare, copy, fill or reorder a range of bytes.

import { invalidBufferSize, invalidType, invalidValue, outOfRange } from '../coded-errors.js';
import { checkBytes, checkIndex, plainView } from './arguments.js';
import { requireEncoding, utf8 } from './encodings.js';

export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) if (a[at] !== b[at]) return a[at]! < b[at]! ? -1 : 1;
  return Math.sign(a.length - b.length);
}

export function equals(this: Uint8Array, other: unknown): boolean {
  checkBytes(other, 'otherBuffer');
  return this.length === other.length && compareBytes(this, other) === 0;
}

export function compare(this: Uint8Array, target: unknown, ...range: unknown[]): number {
  checkBytes(target, 'target');
  const [targetStart = 0, targetEnd = target.length, sourceStart = 0, sourceEnd = this.length] = range;
  const theirs = plainView(
    target,
    checkIndex(targetStart, 'targetStart'),
    checkIndex(targetEnd, 'targetEnd', target.length),
  );
  const ours = plainView(this, checkIndex(sourceStart, 'sourceStart'), checkIndex(sourceEnd, 'sourceEnd', this.length));
  return compareBytes(ours, theirs);
}

/** Unlike most methods, `copy` converts a position of any type. */
function copyPosition(value: unknown, name: string, max = Infinity): number {
  const number = +(value as number);
  const position = Number.isInteger(value) || Math.abs(number) <= Number.MAX_SAFE_INTEGER ? Math.floor(number) : 0;
  if (position < 0 || position > max) throw outOfRange(name, max < Infinity ? `>= 0 && <= ${max}` : '>= 0', position);
  return position;
}

export function copy(
  this: Uint8Array,
  target: unknown,
  at?: unknown,
  from?: unknown,
  to: unknown = this.length,
): number {
  if (!ArrayBuffer.isView(target)) throw invalidType('target', 'an instance of Buffer or Uint8Array', target);
  const room = plainView(target, copyPosition(at, 'targetStart'));
  const start = copyPosition(from, 'sourceStart', this.length);
  const bytes = plainView(this, start, Math.min(copyPosition(to, 'sourceEnd'), this.length, start + room.length));
  room.set(bytes);
  return bytes.length;
}

function fillPattern(value: unknown, encoding: unknown): Uint8Array | undefined {
  if (typeof value !== 'string') return ArrayBuffer.isView(value) ? plainView(value) : undefined;
  if (encoding != null && typeof encoding !== 'string') throw invalidType('encoding', 'of type string', encoding);
  const { toBytes } = encoding ? requireEncoding(encoding) : utf8;
  return value === '' ? new Uint8Array(1) : toBytes(value);
}

export function fill<T extends Uint8Array>(
  this: T,
  value: unknown,
  offset?: unknown,
  end?: unknown,
  encoding?: unknown,
): T {
  if (typeof value === 'string') {
    if (offset === undefined || typeof offset === 'string') [offset, encoding] = [undefined, offset];
    else if (typeof end === 'string') [end, encoding] = [undefined, end];
  }
  const pattern = fillPattern(value, encoding);
  const start = offset === undefined ? 0 : checkIndex(offset, 'offset');
  const stop = offset === undefined || end === undefined ? this.length : checkIndex(end, 'end', this.length);
  const range = plainView(this, start, stop);
  if (range.length === 0) return this;
  if (!pattern || pattern.length === 1) {
    range.fill(pattern ? pattern[0]! : (value as number));
    return this;
  }
  if (pattern.length === 0) throw invalidValue('value', value);
  range.set(pattern.subarray(0, range.length));
  for (let filled = pattern.length; filled < range.length; filled *= 2) range.copyWithin(filled, 0, filled);
  return this;
}

/** Reverses each group of `size` bytes. */
export function swap<T extends Uint8Array>(buffer: T, size: number): T {
  if (buffer.length % size !== 0) throw invalidBufferSize(size * 8);
  for (let group = 0; group < buffer.length; group += size) {
    for (let low = group, high = group + size - 1; low < high; low++, high--) {
      const byte = buffer[low]!;
      buffer[low] = buffer[high]!;
      buffer[high] = byte;
    }
  }
  return buffer;
}
