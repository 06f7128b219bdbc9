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

/** Decodes text that we wrote ourselves. Any other goes through hostile.ts. */
export function decode({ text, bytes }: Encoded, options: DecodeOptions): unknown {
  if (text[0] !== RICH_MARK) return safe.parse(text);
  const decoder = new RichDecoder(safe.parse(safe.slice(text, 1)), bytes, options);
  decoder.advance(Infinity);
  return decoder.value;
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

const LAST_INDEX = 2 ** 32 - 2;
/** Below this, V8's spare room for an object's numbered properties is small. */
const FEW_ELEMENTS = 16;

/** An object whose members are still being decoded. */
interface Filling {
  object: object;
  node: unknown[];
  at: number;
  id: number;
  sizeBefore: number;
  /** In a Map, the key whose value comes next. */
  key: unknown;
  scattered: boolean;
  outer: Filling | undefined;
}

/** It keeps a stack of its own, so that it can pause anywhere. A generator would be in a guest's power to change. */
export class RichDecoder {
  readonly value: unknown;
  readonly #bytes: Uint8Array | undefined;
  readonly #options: DecodeOptions;
  readonly #objects = safe.table<unknown>();
  /** The expanded size of each object that is complete. */
  readonly #sizes = safe.table<number>();
  #objectCount = 0;
  #offset = 0;
  #size = 0;
  #filling: Filling | undefined;

  constructor(tree: unknown, bytes: Uint8Array | undefined, options: DecodeOptions) {
    this.#bytes = bytes;
    this.#options = options;
    this.value = this.#value(tree);
  }

  get size(): number {
    return this.#size;
  }

  /** Decodes up to this many members, and says whether any are left. */
  advance(members: number): boolean {
    for (let left = members; left > 0 && this.#filling; left--) {
      const filling = this.#filling;
      if (filling.at < filling.node.length) this.#member(filling);
      else this.#complete(filling);
    }
    return this.#filling !== undefined;
  }

  /** An object is given empty, and is filled next. */
  #value(node: unknown): unknown {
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
    const sizeBefore = this.#size;
    this.#charge(Cost.Container);
    const object = (this.#objects[id] = this.#create(node));
    const at = firstMember(node);
    this.#filling = { object, node, at, id, sizeBefore, key: undefined, scattered: false, outer: this.#filling };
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
        // Guard (sparse-array-charge): a few bytes can declare a huge array, so its holes count against the limit.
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
        const time = this.#value(node[1]);
        check(typeof time === 'number');
        return new builtins.Date(time);
      }
      case Tag.RegExp: {
        const flags = this.#string(node[2]);
        const unicode = safe.indexOf(flags, 'u') >= 0 || safe.indexOf(flags, 'v') >= 0;
        const source = this.#string(node[1], unicode ? Cost.UnicodeRegExpCharacter : Cost.RegExpCharacter);
        const emoji = safe.indexOf(source, '{RGI_') >= 0 || safe.indexOf(source, '{Basic_Emoji') >= 0;
        if (unicode && emoji) this.#charge(source.length * Cost.EmojiRegExpCharacter);
        return new builtins.RegExp(source, flags);
      }
      case Tag.Boxed: {
        const primitive = this.#value(node[1]);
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

  #member(filling: Filling): void {
    const { object, node, at } = filling;
    switch (node[0]) {
      case Tag.Array:
        filling.at++;
        (object as unknown[])[at - 1] = this.#value(node[at]);
        return;
      case Tag.Set:
        filling.at++;
        this.#charge(Cost.Key);
        return void safe.setAdd(object as Set<unknown>, this.#value(node[at]));
      case Tag.Map:
        filling.at++;
        if (at % 2 === 0) return void safe.mapSet(object as Map<unknown, unknown>, filling.key, this.#value(node[at]));
        this.#charge(Cost.Key);
        filling.key = this.#value(node[at]);
        return;
      case Tag.Error:
        filling.at += 3;
        return this.#property(filling, node[at], node[at + 2], node[at + 1] === true);
      default:
        filling.at += 2;
        return this.#property(filling, node[at], node[at + 1], true);
    }
  }

  #complete({ object, node, id, sizeBefore, outer }: Filling): void {
    // Only the length that was charged may stand.
    if (node[0] === Tag.SparseArray) check((object as unknown[]).length === node[1]);
    this.#sizes[id] = this.#size - sizeBefore;
    this.#filling = outer;
  }

  #property(filling: Filling, keyNode: unknown, valueNode: unknown, enumerable: boolean): void {
    const object = filling.object as Record<string, unknown>;
    const key = this.#string(keyNode);
    this.#charge(Cost.Key);
    if (!filling.scattered && filling.node[0] !== Tag.SparseArray && +key >= FEW_ELEMENTS) {
      // For the key "1000" alone, V8 would set 12 KB aside. After a huge index it keeps a table instead.
      filling.scattered = true;
      define(object, `${LAST_INDEX}`, 0);
      delete object[LAST_INDEX];
    }
    const value = this.#value(valueNode);
    if (key in object || !enumerable) define(object, key, value, enumerable);
    else object[key] = value;
  }
}

function firstMember(node: unknown[]): number {
  switch (node[0]) {
    case Tag.Array:
    case Tag.Object:
    case Tag.Map:
    case Tag.Set:
      return 1;
    case Tag.SparseArray:
      return 2;
    case Tag.Error:
      return 4;
    default:
      return node.length;
  }
}
