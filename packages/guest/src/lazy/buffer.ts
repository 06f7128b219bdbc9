// Node's Buffer. Many packages look at it as they load and never use it, so this part is kept small. Each member starts
// as a function that loads the real ones from `buffer-members.ts`.

import type { Library } from '../library.js';
import { defineHidden, INSPECT } from '../stdlib/classes.js';
import { host } from '../stdlib/scope.js';

type Member = (this: unknown, ...args: unknown[]) => unknown;
type Members = Record<PropertyKey, Member>;

const STATICS = 'from copyBytesFrom of alloc allocUnsafe allocUnsafeSlow compare isEncoding concat byteLength'.split(
  ' ',
);
const NUMBERS = `Int8 UInt8 Uint8 IntLE IntBE UIntLE UIntBE UintLE UintBE Int16LE Int16BE UInt16LE UInt16BE Uint16LE
  Uint16BE Int32LE Int32BE UInt32LE UInt32BE Uint32LE Uint32BE BigInt64LE BigInt64BE BigUInt64LE BigUInt64BE BigUint64LE
  BigUint64BE FloatLE FloatBE DoubleLE DoubleBE`.split(/\s+/);
const OTHERS =
  `toString toLocaleString write inspect copy equals compare fill indexOf lastIndexOf includes subarray slice
  swap16 swap32 swap64 toJSON`.split(/\s+/);
const METHODS: PropertyKey[] = [INSPECT, ...OTHERS];
for (const type of NUMBERS) METHODS.push(`read${type}`, `write${type}`);
for (const name of 'ascii base64 base64url latin1 hex ucs2 utf8'.split(' '))
  METHODS.push(`${name}Slice`, `${name}Write`);

const { apply, defineProperty, setPrototypeOf } = Reflect;
const real = (): { construct: Member; statics: Members; methods: Members } => host.load('buffer-members');

function addMembers(target: object, names: PropertyKey[], kind: 'statics' | 'methods'): void {
  const members = target as Members;
  for (const name of names) {
    let member: Member | undefined;
    const { forward } = {
      forward(this: unknown, ...args: unknown[]): unknown {
        if (!member) {
          member = real()[kind][name]!;
          // Later calls go to the real member directly, unless this one has been frozen or replaced.
          if (members[name] === forward) defineProperty(target, name, { value: member });
        }
        return apply(member, this, args);
      },
    };
    members[name] = forward;
  }
}

function Buffer(...args: unknown[]): unknown {
  return real().construct(...args);
}

/** The class of each instance. `Buffer` shares its prototype, but is a function that can be called without `new`. */
class Instance extends Uint8Array {}

// The parents are set last, because assigning over a frozen built-in's member would fail. As in Node, the members are
// enumerable, since packages such as safe-buffer copy them with `for…in`.
const { prototype } = Instance;
setPrototypeOf(prototype, null);
addMembers(prototype, METHODS, 'methods');
addMembers(Buffer, STATICS, 'statics');
Object.assign(Buffer, { prototype, poolSize: 8192, isBuffer: (value: unknown) => value instanceof Instance });
defineHidden(prototype, 'constructor', Buffer);
defineProperty(Buffer, Symbol.species, { value: Instance, configurable: true });
for (const [name, field] of [
  ['parent', 'buffer'],
  ['offset', 'byteOffset'],
] as const) {
  defineProperty(prototype, name, {
    enumerable: true,
    get(): unknown {
      return ArrayBuffer.isView(this) ? this[field] : undefined;
    },
  });
}
setPrototypeOf(prototype, Uint8Array.prototype);
setPrototypeOf(Buffer, Uint8Array);

export default (() => ({ Buffer: Buffer as unknown as BufferConstructor, Instance })) satisfies Library<object>;
