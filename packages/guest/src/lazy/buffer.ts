import { Buffer } from 'buffer/index.js';
import type { Library } from '../library.js';
import { INSPECT } from '../stdlib/classes.js';
import { replacementEncoding } from '../stdlib/text/buffer-encodings.js';
import { toTextInChunks } from '../stdlib/text/chunks.js';

const SHOWN_BYTES = 50;

const { from, byteLength, isEncoding } = Buffer;
const { toString, write } = Buffer.prototype;
const encode = (value: unknown, encoding: unknown): Uint8Array | undefined =>
  typeof value === 'string' ? replacementEncoding(encoding)?.toBytes(value) : undefined;

Object.assign(Buffer, {
  from(...args: unknown[]): Buffer {
    const bytes = encode(args[0], args[1]);
    return Reflect.apply(from, Buffer, bytes ? [bytes.buffer, bytes.byteOffset, bytes.length] : args);
  },
  byteLength: (value: string, encoding?: string): number =>
    encode(value, encoding)?.length ?? byteLength(value, encoding),
  isEncoding: (name: string): boolean => isEncoding(name) || `${name}`.toLowerCase() === 'base64url',
});

Object.assign(Buffer.prototype, {
  toString(this: Buffer, encoding?: string, start = 0, end = this.length): string {
    const bytes = this.subarray(Math.max(start, 0), Math.max(end, 0));
    return (
      replacementEncoding(encoding)?.toText?.(bytes) ?? toTextInChunks(bytes, (chunk) => toString.call(chunk, encoding))
    );
  },
  [INSPECT](this: Buffer): string {
    const shown = this.toString('hex', 0, SHOWN_BYTES).replace(/(..)(?=.)/g, '$1 ');
    const more = this.length - SHOWN_BYTES;
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  },
  write(this: Buffer, text: string, ...rest: unknown[]): number {
    // The buffer package's base64 decoder accepts the base64url alphabet too.
    return Reflect.apply(write, this, [text, ...rest.map((value) => (value === 'base64url' ? 'base64' : value))]);
  },
});

export default (() => ({ Buffer })) satisfies Library<object>;
