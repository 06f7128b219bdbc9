import { widenFloat16 } from './float16.js';
import { CodecError, Cost, RICH_MARK, Tag, tooLarge, type Encoded } from './format.js';
import * as safe from './intrinsics.js';
import { builtins, define } from './intrinsics.js';

export interface DecodeOptions {
  /** The limit on the expanded size, in which a shared object counts each time that it is reached. */
  maxBytes: number;
  /** What error messages call the value, such as `the result`. */
  subject: string;
  /**
   * Returns a proxy for the retained function with this handle. Without it, a value that has a function is malformed.
   */
  revive?: ((handle: number) => unknown) | undefined;
  /** Makes a Buffer over these bytes. Without it, a Buffer arrives as a Uint8Array. */
  toBuffer?: ((bytes: ArrayBuffer) => object) | undefined;
}

/** Decodes a value from a trusted encoder. Anything from a guest or a runner must go through hostile.ts instead. */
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
/** For numeric keys below this, the spare capacity that V8 reserves in an object is too small to matter. */
const FEW_ELEMENTS = 16;

/** An object whose members are still being decoded. */
interface OpenObject {
  object: object;
  node: unknown[];
  at: number;
  id: number;
  sizeBefore: number;
  /** In a Map, this is the key whose value comes next. */
  key: unknown;
  /** Whether V8 has been made to store this object's numeric keys in a dictionary. */
  usesDictionary: boolean;
  outer: OpenObject | undefined;
}

/**
 * Decodes the tagged form. It keeps an explicit stack, so that it can pause after any member. It is not a generator,
 * because a guest could replace the methods of generators.
 */
export class RichDecoder {
  readonly value: unknown;
  readonly #bytes: Uint8Array | undefined;
  readonly #options: DecodeOptions;
  readonly #objects = safe.dictionary<unknown>();
  /** The expanded size of each object that is complete. */
  readonly #sizes = safe.dictionary<number>();
  #objectCount = 0;
  #offset = 0;
  #size = 0;
  #open: OpenObject | undefined;

  constructor(tree: unknown, bytes: Uint8Array | undefined, options: DecodeOptions) {
    this.#bytes = bytes;
    this.#options = options;
    this.value = this.#value(tree);
  }

  get size(): number {
    return this.#size;
  }

  /** Decodes up to this many members, and returns whether any are left. */
  advance(members: number): boolean {
    for (let left = members; left > 0 && this.#open; left--) {
      const open = this.#open;
      if (open.at < open.node.length) this.#member(open);
      else this.#complete(open);
    }
    return this.#open !== undefined;
  }

  /** Decodes one node. An object is returned empty, and is pushed on the stack so that its members are decoded next. */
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
    this.#open = { object, node, at, id, sizeBefore, key: undefined, usesDictionary: false, outer: this.#open };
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
        return this.#view(this.#string(node[1]), count(node[2]), node.length > 3);
      default:
        check(node[0] === Tag.Function && this.#options.revive !== undefined);
        return this.#options.revive(count(node[1])) as object;
    }
  }

  #view(type: string, length: number, isBuffer: boolean): object {
    const { buffer, byteOffset, byteLength } = safe.typedArrayFields;
    this.#charge(Cost.Builtin + length);
    check(this.#offset + length <= (this.#bytes ? byteLength(this.#bytes) : 0));
    // The bytes are copied, so that the receiver cannot read the rest of the frame through the view's buffer.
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
    if (isBuffer && this.#options.toBuffer) return this.#options.toBuffer(buffer(copy));
    const View = safe.viewTypes[type];
    if (View === undefined && type === 'Float16Array') return widenFloat16(buffer(copy));
    check(View !== undefined);
    return new View(buffer(copy));
  }

  #member(open: OpenObject): void {
    const { object, node, at } = open;
    switch (node[0]) {
      case Tag.Array:
        open.at++;
        (object as unknown[])[at - 1] = this.#value(node[at]);
        return;
      case Tag.Set:
        open.at++;
        this.#charge(Cost.Key);
        return void safe.setAdd(object as Set<unknown>, this.#value(node[at]));
      case Tag.Map:
        open.at++;
        if (at % 2 === 0) return void safe.mapSet(object as Map<unknown, unknown>, open.key, this.#value(node[at]));
        this.#charge(Cost.Key);
        open.key = this.#value(node[at]);
        return;
      case Tag.Error:
        open.at += 3;
        return this.#property(open, node[at], node[at + 2], node[at + 1] === true);
      default:
        open.at += 2;
        return this.#property(open, node[at], node[at + 1], true);
    }
  }

  #complete({ object, node, id, sizeBefore, outer }: OpenObject): void {
    // A member must not have made the array longer than the length that was counted against the limit.
    if (node[0] === Tag.SparseArray) check((object as unknown[]).length === node[1]);
    this.#sizes[id] = this.#size - sizeBefore;
    this.#open = outer;
  }

  #property(open: OpenObject, keyNode: unknown, valueNode: unknown, enumerable: boolean): void {
    const object = open.object as Record<string, unknown>;
    const key = this.#string(keyNode);
    this.#charge(Cost.Key);
    if (!open.usesDictionary && open.node[0] !== Tag.SparseArray && +key >= FEW_ELEMENTS) {
      // For the key "1000" alone, V8 would reserve 12 KB. Once an object has had a huge index, V8 uses a dictionary
      // instead, so one is added and removed.
      open.usesDictionary = true;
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
