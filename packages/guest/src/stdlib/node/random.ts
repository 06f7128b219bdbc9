import { viewBytes } from '../bytes.js';
import { host } from '../scope.js';
import { invalidType, outOfRange, requireInteger } from './errors.js';

const BYTES_PER_REQUEST = 65_536;
const INTEGER_BYTES = 6;
const INTEGER_RANGE = 2 ** (8 * INTEGER_BYTES);
/** Each request leaves the isolate, so small amounts are served from bytes that were fetched together. */
const POOL_BYTES = 4096;

let pool: Uint8Array = new Uint8Array(0);

function take(length: number): Uint8Array {
  if (length > pool.length) pool = host.randomBytes(Math.max(length, POOL_BYTES));
  const taken = pool.subarray(0, length);
  pool = pool.subarray(length);
  return taken;
}

export function randomFillSync<T>(target: T, offset = 0, size?: number): T {
  const bytes = viewBytes(target);
  if (!bytes) throw invalidType('buf', 'an instance of ArrayBuffer or ArrayBufferView', target);
  const width = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  requireInteger('offset', offset, 0, bytes.length / width);
  if (size !== undefined) requireInteger('size', size, 0, bytes.length / width - offset);
  const end = size === undefined ? bytes.length : (offset + size) * width;
  for (let at = offset * width; at < end; at += BYTES_PER_REQUEST)
    bytes.set(take(Math.min(end - at, BYTES_PER_REQUEST)), at);
  return target;
}

export function randomBytes(size: number): Buffer {
  requireInteger('size', typeof size === 'number' ? Math.trunc(size) : size, 0, 2 ** 31 - 1);
  return randomFillSync(Buffer.alloc(Math.trunc(size)));
}

export function randomInt(first: number, second?: number): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  if (!Number.isSafeInteger(min)) throw invalidType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= INTEGER_RANGE) throw outOfRange('max - min', `<= ${INTEGER_RANGE - 1}`, range);
  // A number beyond the last whole multiple of the range would favour small results, so it is drawn again.
  for (;;) {
    const drawn = take(INTEGER_BYTES).reduce((number, byte) => number * 256 + byte, 0);
    if (drawn < INTEGER_RANGE - (INTEGER_RANGE % range)) return min + (drawn % range);
  }
}
