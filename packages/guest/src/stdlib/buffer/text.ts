// Buffer's methods that convert to and from text.

import { INSPECT } from '../classes.js';
import { invalidType, outOfBounds, outOfRange } from '../coded-errors.js';
import { checkIndex, plainView } from './arguments.js';
import { ENCODINGS, requireEncoding, utf8, type Encoding } from './encodings.js';

const SHOWN_BYTES = 50;

function writeText(buffer: Uint8Array, text: unknown, offset: number, room: number, encoding: Encoding): number {
  if (typeof text !== 'string') throw invalidType('string', 'of type string', text);
  const bytes = encoding.fit?.(text, room) ?? encoding.toBytes(text).subarray(0, room);
  buffer.set(bytes, offset);
  return bytes.length;
}

function toString(this: Uint8Array, encoding?: unknown, start = 0, end = this.length): string {
  const from = start <= 0 ? 0 : start >= this.length ? this.length : Math.trunc(start) || 0;
  if (from === this.length) return '';
  const to = end > this.length ? this.length : Math.trunc(end) || 0;
  if (to <= from) return '';
  return (encoding === undefined ? utf8 : requireEncoding(encoding)).toText(plainView(this, from, to));
}

function write(this: Uint8Array, text: unknown, offset?: unknown, length?: unknown, encoding?: unknown): number {
  if (offset === undefined) return writeText(this, text, 0, this.length, utf8);
  if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
  else if (typeof length === 'string') [length, encoding] = [undefined, length];
  const start = checkIndex(offset, 'offset', this.length);
  const room = Math.min(
    length === undefined ? Infinity : checkIndex(length, 'length', this.length),
    this.length - start,
  );
  return writeText(this, text, start, room, encoding ? requireEncoding(encoding) : utf8);
}

function inspect(this: Uint8Array): string {
  const shown = toString.call(this, 'hex', 0, SHOWN_BYTES).replace(/(..)(?=.)/g, '$1 ');
  const more = this.length - SHOWN_BYTES;
  return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
}

export const textMethods: Record<PropertyKey, unknown> = {
  toString,
  toLocaleString: toString,
  write,
  inspect,
  [INSPECT]: inspect,
};

// Node does not document methods such as `utf8Slice` and `latin1Write`, but packages call them for speed.
for (const [name, encoding] of Object.entries(ENCODINGS)) {
  textMethods[`${name}Slice`] = function (this: Uint8Array, start = 0, end = this.length): string {
    if (this.length === 0) return '';
    for (const position of [start, end]) {
      if (position < 0 || position > this.length) throw outOfRange('index', `>= 0 && <= ${this.length}`, position);
    }
    return encoding.toText(plainView(this, start, end));
  };
  textMethods[`${name}Write`] = function (this: Uint8Array, text: unknown, offset = 0, length = Infinity): number {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0) throw outOfBounds('length');
    return writeText(this, text, offset, Math.min(length, this.length - offset), encoding);
  };
}
