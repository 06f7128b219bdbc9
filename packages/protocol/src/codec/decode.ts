import { CodecError, Cost, RICH_MARK, Tag, tooLarge, type Encoded } from './format.js';
import * as safe from './intrinsics.js';
import { builtins, define } from './intrinsics.js';

export interface DecodeOptions {
  /** The limit on the expanded size, in which a shared object counts each time that it is reached. */
  maxBytes: number;
  /** What an error message calls the value. */
  subject: string;
  /** Gives the stand-in for a retained function. Without it, a function is malformed. */
  revive?: ((handle: number) => unknown) | undefined;
}

/** Decodes text that we wrote or that `inspect` has passed. `decodeHostile` does both. */
export function decode({ text, bytes }: Encoded, options: DecodeOptions): unknown {
  if (text[0] !== RICH_MARK) return safe.parse(text);
  return new RichDecoder(bytes, options).value(safe.parse(safe.slice(text, 1)));
}

export function makeError(name: string, message: string): Error {
  const type = safe.errorTypes[name] ?? builtins.Error;
  const error = name === 'AggregateError' ? new type('', message as ErrorOptions) : new type(message);
  if (error.name !== name) define(error, 'name', name, false);
  return error;
}

function check(condition: boolean): asserts condition {
  if (!condition) throw new CodecError('malformed', 'a value is not in the form that the codec writes');
}

function count(node: unknown): number {
  check(safe.isSafeInteger(node) && (node as number) >= 0);
  return node as number;
}

class RichDecoder {
  readonly #bytes: Uint8Array | undefined;
  readonly #options: DecodeOptions;
  readonly #objects = safe.table<unknown>();
  /** The expanded size of each object that is complete. */
  readonly #sizes = safe.table<number>();
  #objectCount = 0;
  #offset = 0;
  #size = 0;

  constructor(bytes: Uint8Array | undefined, options: DecodeOptions) {
    this.#bytes = bytes;
    this.#options = options;
  }

  value(node: unknown): unknown {
    if (typeof node === 'string') return this.#string(node);
    this.#charge(2);
    if (typeof node !== 'object' || node === null) return node;
    check(safe.isArray(node));

    switch (node[0]) {
      case Tag.Undefined:
        return undefined;
      case Tag.Number:
        return builtins.Number(this.#string(node[1]));
      case Tag.BigInt: {
        const digits = this.#string(node[1], Cost.BigIntDigit);
        return digits[0] === '-' ? -builtins.BigInt(`0x${safe.slice(digits, 1)}`) : builtins.BigInt(`0x${digits}`);
      }
      case Tag.Reference: {
        const id = count(node[1]);
        check(id < this.#objectCount && this.#objects[id] !== undefined);
        this.#charge(this.#sizes[id] ?? Cost.Container);
        return this.#objects[id];
      }
    }

    const id = this.#objectCount++;
    const before = this.#size;
    this.#charge(Cost.Container);
    const object = (this.#objects[id] = this.#create(node));
    this.#fill(object, node);
    this.#sizes[id] = this.#size - before;
    return object;
  }

  #charge(bytes: number): void {
    const { maxBytes, subject } = this.#options;
    if ((this.#size += bytes) > maxBytes) throw tooLarge(`${subject}, at its expanded size,`, maxBytes);
  }

  #string(node: unknown, costPerCharacter = 1): string {
    check(typeof node === 'string');
    this.#charge(2 + node.length * costPerCharacter);
    return node;
  }

  #create(node: unknown[]): object {
    switch (node[0]) {
      case Tag.Array:
        return [];
      case Tag.Object:
        return {};
      case Tag.SparseArray:
        this.#charge(count(node[1]) * Cost.Hole);
        return new builtins.Array(node[1]);
      case Tag.Error: {
        this.#charge(Cost.Error);
        const error = makeError(this.#string(node[1]), this.#string(node[2]));
        define(error, 'stack', node[3] === null ? `${error.name}: ${error.message}` : this.#string(node[3]), false);
        return error;
      }
    }

    this.#charge(Cost.Builtin);
    switch (node[0]) {
      case Tag.Map:
        return new builtins.Map();
      case Tag.Set:
        return new builtins.Set();
      case Tag.Date: {
        const time = this.value(node[1]);
        check(typeof time === 'number');
        return new builtins.Date(time);
      }
      case Tag.RegExp: {
        const flags = this.#string(node[2]);
        const unicode = safe.indexOf(flags, 'u') >= 0 || safe.indexOf(flags, 'v') >= 0;
        const source = this.#string(node[1], unicode ? Cost.UnicodeRegExpCharacter : Cost.RegExpCharacter);
        return new builtins.RegExp(source, flags);
      }
      case Tag.Boxed: {
        const primitive = this.value(node[1]);
        check(typeof primitive !== 'object' && primitive !== undefined);
        return builtins.Object(primitive) as object;
      }
      case Tag.Bytes:
        return this.#view(this.#string(node[1]), count(node[2]));
      default:
        check(node[0] === Tag.Function && this.#options.revive !== undefined);
        return this.#options.revive(count(node[1])) as object;
    }
  }

  #view(type: string, length: number): object {
    const { buffer, byteOffset, byteLength } = safe.typedArrayFields;
    this.#charge(Cost.Builtin + length);
    check(this.#offset + length <= (this.#bytes ? byteLength(this.#bytes) : 0));
    // A buffer of its own, so that the receiver sees nothing of the frame around it.
    const copy = new builtins.Uint8Array(length);
    if (length > 0) {
      safe.copyBytes(
        copy,
        new builtins.Uint8Array(buffer(this.#bytes), byteOffset(this.#bytes) + this.#offset, length),
        0,
      );
    }
    this.#offset += length;
    if (type === 'ArrayBuffer') return buffer(copy);
    const View = safe.viewTypes[type];
    check(View !== undefined);
    return new View(buffer(copy));
  }

  #fill(object: object, node: unknown[]): void {
    switch (node[0]) {
      case Tag.Array:
        for (let at = 1; at < node.length; at++) (object as unknown[])[at - 1] = this.value(node[at]);
        return;
      case Tag.Object:
        for (let at = 1; at < node.length; at += 2) this.#property(object, node[at], node[at + 1], true);
        return;
      case Tag.SparseArray:
        for (let at = 2; at < node.length; at += 2) this.#property(object, node[at], node[at + 1], true);
        // Only the length that was charged may stand.
        return check((object as unknown[]).length === node[1]);
      case Tag.Error:
        for (let at = 4; at < node.length; at += 3)
          this.#property(object, node[at], node[at + 2], node[at + 1] === true);
        return;
      case Tag.Map:
        for (let at = 1; at < node.length; at += 2) {
          this.#charge(Cost.Key);
          safe.mapSet(object as Map<unknown, unknown>, this.value(node[at]), this.value(node[at + 1]));
        }
        return;
      case Tag.Set:
        for (let at = 1; at < node.length; at++) {
          this.#charge(Cost.Key);
          safe.setAdd(object as Set<unknown>, this.value(node[at]));
        }
    }
  }

  #property(object: object, keyNode: unknown, valueNode: unknown, enumerable: boolean): void {
    const key = this.#string(keyNode);
    this.#charge(Cost.Key);
    const value = this.value(valueNode);
    if (key in object || !enumerable) define(object, key, value, enumerable);
    else (object as Record<string, unknown>)[key] = value;
  }
}
