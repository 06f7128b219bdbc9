// Buffer's methods that read and write numbers, such as `readUInt16LE`.

import { outOfBounds, outOfRange } from '../coded-errors.js';
import { checkNumber } from './arguments.js';

interface Layout {
  size: number;
  signed: boolean;
  littleEndian: boolean;
}

function checkRange(value: unknown, name: string, min: number, max: number): asserts value is number {
  checkNumber(value, name);
  if (Math.floor(value) !== value) throw outOfRange(name, 'an integer', value);
  if (max < 0) throw outOfBounds();
  if (value < min || value > max) throw outOfRange(name, `>= ${min} and <= ${max}`, value);
}

function checkValue(value: number | bigint, min: number | bigint, max: number | bigint, size: number): void {
  if (!(value < min || value > max)) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${size * 8 - (min ? 1 : 0)}${n}`;
  const range = size > 4 ? `>= ${min ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${min} and <= ${max}`;
  throw outOfRange('value', range, value);
}

function readInteger(bytes: Uint8Array, offset: unknown, { size, signed, littleEndian }: Layout): number {
  checkRange(offset, 'offset', 0, bytes.length - size);
  let value = 0;
  for (let at = 0; at < size; at++) {
    const byte = bytes[offset + (littleEndian ? size - 1 - at : at)]!;
    value = value * 256 + (signed && at === 0 ? (byte << 24) >> 24 : byte);
  }
  return value;
}

function writeInteger(bytes: Uint8Array, given: unknown, offset: unknown, layout: Layout): number {
  const { size, signed, littleEndian } = layout;
  const value = +(given as number);
  const count = 256 ** size;
  if (size === 1) checkNumber(offset, 'offset');
  checkValue(value, signed ? -count / 2 : 0, (signed ? count / 2 : count) - 1, size);
  checkRange(offset, 'offset', 0, bytes.length - size);
  const high = Math.floor(value / 2 ** 32);
  for (let at = 0; at < size; at++) {
    bytes[offset + (littleEndian ? at : size - 1 - at)] = (at < 4 ? value : high) >> (8 * (at % 4));
  }
  return offset + size;
}

/** Floats and 64-bit integers pass through here, since a DataView of each buffer would cost more than the copy. */
const scratch = new DataView(new ArrayBuffer(8));

function load(bytes: Uint8Array, offset: unknown, size: number): DataView {
  checkRange(offset, 'offset', 0, bytes.length - size);
  for (let at = 0; at < size; at++) scratch.setUint8(at, bytes[offset + at]!);
  return scratch;
}

function store(bytes: Uint8Array, offset: unknown, size: number): number {
  checkRange(offset, 'offset', 0, bytes.length - size);
  for (let at = 0; at < size; at++) bytes[offset + at] = scratch.getUint8(at);
  return offset + size;
}

type Method = (this: Uint8Array, ...args: never[]) => unknown;

export const numberMethods: Record<string, Method> = {};

function add(type: string, { read, write }: { read: Method; write: Method }): void {
  for (const spelling of [type, type.replace('UInt', 'Uint')]) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

function addInteger(type: string, layout: Layout): void {
  add(type, {
    read(offset: unknown = 0) {
      return readInteger(this, offset, layout);
    },
    write(value: unknown, offset: unknown = 0) {
      return writeInteger(this, value, offset, layout);
    },
  });
}

function addIntegerOfAnySize(type: string, signed: boolean, littleEndian: boolean): void {
  add(type, {
    read(offset: unknown, size: unknown) {
      if (offset === undefined) checkNumber(offset, 'offset');
      checkRange(size, 'byteLength', 1, 6);
      return readInteger(this, offset, { size, signed, littleEndian });
    },
    write(value: unknown, offset: unknown, size: unknown) {
      checkRange(size, 'byteLength', 1, 6);
      return writeInteger(this, value, offset, { size, signed, littleEndian });
    },
  });
}

function addBigInteger(type: string, signed: boolean, littleEndian: boolean): void {
  add(type, {
    read(offset: unknown = 0) {
      return load(this, offset, 8)[signed ? 'getBigInt64' : 'getBigUint64'](0, littleEndian);
    },
    write(value: bigint, offset: unknown = 0) {
      checkValue(value, signed ? -(2n ** 63n) : 0n, signed ? 2n ** 63n - 1n : 2n ** 64n - 1n, 8);
      checkRange(offset, 'offset', 0, this.length - 8);
      // The mask makes any value but a BigInt throw, where a DataView would convert a string.
      scratch.setBigUint64(0, value & (2n ** 64n - 1n), littleEndian);
      return store(this, offset, 8);
    },
  });
}

function addFloat(type: string, size: number, littleEndian: boolean): void {
  add(type, {
    read(offset: unknown = 0) {
      return load(this, offset, size)[size === 4 ? 'getFloat32' : 'getFloat64'](0, littleEndian);
    },
    write(value: number, offset: unknown = 0) {
      scratch[size === 4 ? 'setFloat32' : 'setFloat64'](0, value, littleEndian);
      return store(this, offset, size);
    },
  });
}

addInteger('Int8', { size: 1, signed: true, littleEndian: true });
addInteger('UInt8', { size: 1, signed: false, littleEndian: true });
for (const order of ['LE', 'BE']) {
  const littleEndian = order === 'LE';
  addFloat(`Float${order}`, 4, littleEndian);
  addFloat(`Double${order}`, 8, littleEndian);
  for (const kind of ['Int', 'UInt']) {
    const signed = kind === 'Int';
    addInteger(`${kind}16${order}`, { size: 2, signed, littleEndian });
    addInteger(`${kind}32${order}`, { size: 4, signed, littleEndian });
    addIntegerOfAnySize(`${kind}${order}`, signed, littleEndian);
    addBigInteger(`Big${kind}64${order}`, signed, littleEndian);
  }
}
