// The members of Node's Buffer. `packages/guest/test/stdlib/buffer.test.ts` compares them with Node's own.

import { invalidType, outOfBounds, outOfRange } from '../coded-errors.js';
import { host } from '../scope.js';
import { checkBytes, checkIndex, checkNumber, plainView, typedArrayName } from './arguments.js';
import { findEncoding, requireEncoding, utf8 } from './encodings.js';
import { numberMethods } from './numbers.js';
import { compare, compareBytes, copy, equals, fill, swap } from './ranges.js';
import { search } from './search.js';
import { textMethods } from './text.js';

type Instance = Uint8Array;
const { Instance } = host.load<{ Instance: Uint8ArrayConstructor }>('buffer');

const wrap = ({ buffer, byteOffset, length }: Uint8Array): Instance =>
  new Instance(buffer as ArrayBuffer, byteOffset, length);

function fromArrayBuffer(buffer: ArrayBuffer, byteOffset: unknown, length: unknown): Instance {
  const start = +(byteOffset as number) || 0;
  if (start > buffer.byteLength) throw outOfBounds('offset');
  const count = length === undefined ? undefined : Math.max(+(length as number) || 0, 0);
  if (count && count > buffer.byteLength - start) throw outOfBounds('length');
  return new Instance(buffer, start, count);
}

function fromObject(
  value: Record<PropertyKey, unknown>,
  encodingOrOffset: unknown,
  length: unknown,
): Instance | undefined {
  if (value instanceof ArrayBuffer) return fromArrayBuffer(value, encodingOrOffset, length);
  const inner: unknown = value.valueOf?.();
  if (inner !== value && inner !== null && (typeof inner === 'string' || typeof inner === 'object')) {
    return from(inner, encodingOrOffset, length);
  }
  if (value.length !== undefined || value.buffer instanceof ArrayBuffer) {
    return typeof value.length === 'number' && value.length > 0 ? new Instance(value as never) : new Instance(0);
  }
  if (value.type === 'Buffer' && Array.isArray(value.data)) return new Instance(value.data);
  const toPrimitive = value[Symbol.toPrimitive];
  const primitive: unknown = typeof toPrimitive === 'function' ? toPrimitive.call(value, 'string') : undefined;
  return typeof primitive === 'string' ? from(primitive, encodingOrOffset) : undefined;
}

function from(value: unknown, encodingOrOffset?: unknown, length?: unknown): Instance {
  if (typeof value === 'string') {
    const encoding =
      encodingOrOffset && typeof encodingOrOffset === 'string' ? requireEncoding(encodingOrOffset) : utf8;
    return wrap(encoding.toBytes(value));
  }
  const buffer = typeof value === 'object' && value && fromObject(value as never, encodingOrOffset, length);
  if (buffer) return buffer;
  const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw invalidType('first argument', expected, value);
}

function allocate(size: unknown): Instance {
  checkNumber(size, 'size');
  const max = Number.MAX_SAFE_INTEGER;
  if (!(size >= 0 && size <= max)) throw outOfRange('size', `>= 0 && <= ${max}`, size);
  return new Instance(size);
}

function alloc(size: unknown, value?: unknown, encoding?: unknown): Instance {
  const buffer = allocate(size);
  return value === undefined || size === 0
    ? buffer
    : (fill.call(buffer, value, 0, buffer.length, encoding) as Instance);
}

function concat(list: unknown, length?: unknown): Instance {
  if (!Array.isArray(list)) throw invalidType('list', 'an instance of Array', list);
  if (list.length === 0) return new Instance(0);
  const wanted = length === undefined ? undefined : checkIndex(length, 'length');
  let total = 0;
  for (const [index, item] of list.entries()) {
    checkBytes(item, `list[${index}]`);
    total += item.length;
  }
  const joined = new Instance(wanted ?? total);
  let offset = 0;
  for (const item of list as Uint8Array[]) {
    const part = offset + item.length > joined.length ? item.subarray(0, joined.length - offset) : item;
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

function copyBytesFrom(view: Uint8Array, offset: unknown = 0, length: unknown = view?.length): Instance {
  if (!typedArrayName(view)) throw invalidType('view', 'an instance of TypedArray', view);
  const start = view.length > 0 ? checkIndex(offset, 'offset') : 0;
  if (start >= view.length) return new Instance(0);
  return new Instance(plainView(view.subarray(start, start + checkIndex(length, 'length'))));
}

function byteLength(value: unknown, encoding?: unknown): number {
  if (typeof value === 'string') return (findEncoding(encoding) ?? utf8).byteLength(value);
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value.byteLength;
  throw invalidType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
}

export function construct(value: unknown, encodingOrOffset?: unknown, length?: unknown): Instance {
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidType('string', 'of type string', value);
  return allocate(value);
}

export const statics = {
  from,
  copyBytesFrom,
  of: (...bytes: number[]) => new Instance(bytes),
  alloc,
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  compare(a: unknown, b: unknown): number {
    checkBytes(a, 'buf1');
    checkBytes(b, 'buf2');
    return compareBytes(a, b);
  },
  isEncoding: (name: unknown) => typeof name === 'string' && findEncoding(name) !== undefined,
  concat,
  byteLength,
};

export const methods = {
  ...numberMethods,
  ...textMethods,
  copy,
  equals,
  compare,
  fill,
  indexOf(value: unknown, offset?: unknown, encoding?: unknown): number {
    return search(this, value, offset, encoding, 1);
  },
  lastIndexOf(value: unknown, offset?: unknown, encoding?: unknown): number {
    return search(this, value, offset, encoding, -1);
  },
  includes(value: unknown, offset?: unknown, encoding?: unknown): boolean {
    return search(this, value, offset, encoding, 1) >= 0;
  },
  subarray: Uint8Array.prototype.subarray,
  slice(start?: number, end?: number): Uint8Array {
    return this.subarray(start, end);
  },
  swap16(): Uint8Array {
    return swap(this, 2);
  },
  swap32(): Uint8Array {
    return swap(this, 4);
  },
  swap64(): Uint8Array {
    return swap(this, 8);
  },
  toJSON(): object {
    return { type: 'Buffer', data: Array.from(this) };
  },
} satisfies ThisType<Uint8Array>;
