// The checks that Buffer's methods make of their arguments.

import { invalidType, outOfRange } from '../coded-errors.js';

/** Returns the name of a typed array's class, or undefined for any other value. */
export const typedArrayName: (value: unknown) => string | undefined = Function.prototype.call.bind(
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)!.get!,
);

export const isBytes = (value: unknown): value is Uint8Array => typedArrayName(value) === 'Uint8Array';

export function checkBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (!isBytes(value)) throw invalidType(name, 'an instance of Buffer or Uint8Array', value);
}

export function checkNumber(value: unknown, name: string): asserts value is number {
  if (typeof value !== 'number') throw invalidType(name, 'of type number', value);
}

export function checkIndex(value: unknown, name: string, max = Number.MAX_SAFE_INTEGER): number {
  checkNumber(value, name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < 0 || value > max) throw outOfRange(name, `>= 0 && <= ${max}`, value);
  return value;
}

/** Returns a plain view of part of a buffer. Its methods, such as `slice` and `fill`, are those of Uint8Array. */
export function plainView(view: ArrayBufferView, start = 0, end = view.byteLength): Uint8Array {
  return end > start ? new Uint8Array(view.buffer, view.byteOffset + start, end - start) : new Uint8Array(0);
}
