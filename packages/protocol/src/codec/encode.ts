import { MAX_DEPTH } from '../limits.js';
import { CodecError, RICH_MARK, Tag, tooLarge, type Encoded } from './format.js';
import * as safe from './intrinsics.js';
import { builtins, keys, stringify } from './intrinsics.js';
import { survey } from './plain.js';

export interface EncodeOptions {
  maxBytes: number;
  /** What an error message calls the value, such as `the result`. */
  subject: string;
  /** Carry errors' stacks. Never on for the caller's values, whose stacks name its files. */
  stacks?: boolean;
  /** Gives a function's handle. Without it a function cannot cross. */
  retain?: ((fn: unknown, holder: unknown) => number) | undefined;
}

type Fields = Record<string, unknown>;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const errorPrototype = Error.prototype;
const mapPrototype = Map.prototype;
const setPrototype = Set.prototype;
/** These have enumerable keys, but only for their own bookkeeping. */
const MACHINERY = /^Timeout$|^(Readable|Writable|Transform)(Byte)?Stream/;

/** Throws a CodecError for a value that cannot cross or is too large, and lets a getter's own error through. */
export function encode(value: unknown, options: EncodeOptions): Encoded {
  const form = survey(value, options.maxBytes);
  if (form === 'too-large') throw tooLarge(options.subject, options.maxBytes);
  const encoded =
    form === 'plain' ? { text: stringify(value), bytes: undefined } : new RichEncoder(options).encode(value);
  if (encoded.text.length > options.maxBytes) throw tooLarge(options.subject, options.maxBytes);
  return encoded;
}

function succeeds(brandCheck: (value: unknown) => unknown, value: unknown): boolean {
  try {
    brandCheck(value);
    return true;
  } catch {
    return false;
  }
}

/** Private fields cannot be seen, but a class that has them offers a getter or `toJSON`. */
function showsHiddenState(object: object): boolean {
  let prototype: object | null = safe.getPrototypeOf(object);
  // Another realm's Object.prototype is the last of its chain too, and a proxy's chain may have no end.
  for (let depth = 0; prototype && safe.getPrototypeOf(prototype) && depth < MAX_DEPTH; depth++) {
    const names = safe.getOwnPropertyNames(prototype);
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      if (name === 'toJSON' || safe.hasOwn(safe.getOwnPropertyDescriptor(prototype, name) ?? {}, 'get')) return true;
    }
    prototype = safe.getPrototypeOf(prototype);
  }
  return false;
}

class RichEncoder {
  readonly #options: EncodeOptions;
  readonly #ids = new builtins.Map<unknown, number>();
  readonly #path = safe.table<string | number>();
  readonly #chunks = safe.table<Uint8Array>();
  #depth = 0;
  #chunkCount = 0;
  #byteCount = 0;
  #text = RICH_MARK;

  constructor(options: EncodeOptions) {
    this.#options = options;
  }

  encode(value: unknown): Encoded {
    this.#value(value, undefined);
    if (this.#byteCount === 0) return { text: this.#text, bytes: undefined };
    const bytes = new builtins.Uint8Array(this.#byteCount);
    for (let index = 0, offset = 0; index < this.#chunkCount; index++) {
      safe.copyBytes(bytes, this.#chunks[index]!, offset);
      offset += safe.typedArrayFields.byteLength(this.#chunks[index]);
    }
    return { text: this.#text, bytes };
  }

  #write(text: string): void {
    this.#reserve(text.length);
    this.#text += text;
  }

  #reserve(length: number): void {
    const { maxBytes, subject } = this.#options;
    if (this.#text.length + this.#byteCount + length > maxBytes) throw tooLarge(subject, maxBytes);
  }

  #value(value: unknown, holder: unknown): void {
    switch (typeof value) {
      case 'string':
        this.#reserve(value.length);
        return this.#write(stringify(value));
      case 'boolean':
        return this.#write(`${value}`);
      case 'number':
        if (safe.is(value, -0)) return this.#write(`[${Tag.Number},"-0"]`);
        return this.#write(safe.isFinite(value) ? `${value}` : `[${Tag.Number},"${value}"]`);
      case 'undefined':
        return this.#write(`[${Tag.Undefined}]`);
      case 'bigint':
        return this.#write(`[${Tag.BigInt},"${safe.bigintText(value, 16)}"]`);
      case 'symbol':
        throw this.#refusal('a symbol', 'Use a string.');
    }
    if (value === null) return this.#write('null');

    const id = safe.mapGet(this.#ids, value);
    if (id !== undefined) return this.#write(`[${Tag.Reference},${id}]`);
    safe.mapSet(this.#ids, value, safe.mapSize(this.#ids));
    if (this.#depth >= MAX_DEPTH) {
      const message = `${this.#options.subject} is nested more than ${MAX_DEPTH} levels deep. Flatten it.`;
      throw new CodecError('uncrossable', message);
    }

    if (typeof value === 'function') this.#function(value, holder);
    else if (safe.isArray(value)) this.#array(value);
    else this.#object(value as Fields);
    this.#write(']');
  }

  #member(step: string | number, value: unknown, holder?: unknown): void {
    this.#write(',');
    this.#path[this.#depth++] = step;
    this.#value(value, holder);
    this.#depth--;
  }

  #properties(object: object, names: string[]): void {
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      this.#write(`,${stringify(name)}`);
      this.#member(name, (object as Fields)[name], object);
    }
  }

  #function(fn: unknown, holder: unknown): void {
    const { retain } = this.#options;
    if (!retain) throw this.#refusal('a function', 'Call it and pass what it gives, or leave it out.');
    this.#write(`[${Tag.Function},${retain(fn, holder)}`);
  }

  #array(array: unknown[]): void {
    const { length } = array;
    this.#reserve(length);
    let dense = safe.values(array).length === length;
    for (let index = 0; dense && index < length; index++) dense = safe.hasOwn(array, index);
    if (!dense) {
      this.#write(`[${Tag.SparseArray},${length}`);
      return this.#properties(array, keys(array));
    }
    this.#write(`[${Tag.Array}`);
    for (let index = 0; index < length; index++) this.#member(index, array[index], array);
  }

  #object(object: Fields): void {
    if (safe.isView(object)) {
      const type = safe.typedArrayName(object);
      const fields = type ? safe.typedArrayFields : safe.dataViewFields;
      // Only the view's own bytes: the rest of its buffer may hold something else, as Node's Buffer pool does.
      return this.#bytes(
        type ?? 'DataView',
        fields.buffer(object),
        fields.byteOffset(object),
        fields.byteLength(object),
      );
    }

    const type = safe.slice(safe.objectTag(object), 8, -1);
    const unbox = safe.unboxers[type];
    if (type === 'Error' || safe.inherits(errorPrototype, object)) return this.#error(object);
    if ((type === 'Map' || safe.inherits(mapPrototype, object)) && succeeds(safe.mapSize, object))
      return this.#map(object);
    if ((type === 'Set' || safe.inherits(setPrototype, object)) && succeeds(safe.setSize, object))
      return this.#set(object);
    if (type === 'ArrayBuffer' && succeeds(safe.bufferLength, object)) {
      return this.#bytes(type, object as unknown as ArrayBuffer, 0, safe.bufferLength(object));
    }
    if (type === 'Date' && succeeds(safe.dateTime, object)) {
      this.#write(`[${Tag.Date},`);
      return this.#value(safe.dateTime(object), undefined);
    }
    if (type === 'RegExp' && succeeds(safe.regExpSource, object)) {
      return this.#write(
        `[${Tag.RegExp},${stringify(safe.regExpSource(object))},${stringify(safe.regExpFlags(object))}`,
      );
    }
    if (unbox && succeeds(unbox, object)) {
      this.#write(`[${Tag.Boxed},`);
      return this.#value(unbox(object), undefined);
    }
    if (type === 'Promise') throw this.#refusal('a promise', 'Put await before it, or use await Promise.all(…).');

    const names = keys(object);
    // Such an object keeps its state where no copy can see it, and would arrive empty.
    if (type !== 'Object' && type !== 'Arguments' && (names.length === 0 || safe.regExpExec(MACHINERY, type))) {
      throw this.#refusal(`an object of type ${type}`, 'Convert it to plain data, such as a string or an array.');
    }
    if (names.length === 0 && showsHiddenState(object)) {
      throw this.#refusal('an instance of a class with only private state', 'Read what you need into a plain object.');
    }
    this.#write(`[${Tag.Object}`);
    this.#properties(object, names);
  }

  #map(map: object): void {
    let index = 0;
    this.#write(`[${Tag.Map}`);
    safe.mapForEach(map, (value, key) => {
      this.#member(index, key);
      this.#member(typeof key === 'string' ? key : index, value);
      index++;
    });
  }

  #set(set: object): void {
    let index = 0;
    this.#write(`[${Tag.Set}`);
    safe.setForEach(set, (value) => this.#member(index++, value));
  }

  #bytes(type: string, buffer: ArrayBuffer, offset: number, length: number): void {
    this.#byteCount += length;
    this.#write(`[${Tag.Bytes},"${type}",${length}`);
    if (length > 0) this.#chunks[this.#chunkCount++] = new builtins.Uint8Array(buffer, offset, length);
  }

  #error(error: Fields): void {
    const stack = this.#options.stacks ? error.stack : undefined;
    this.#write(`[${Tag.Error},${stringify(builtins.String(error.name))},${stringify(builtins.String(error.message))}`);
    this.#write(`,${stringify(typeof stack === 'string' ? stack : null)}`);

    const written = safe.table<boolean>({ stack: true });
    const field = (name: string, enumerable: boolean): void => {
      if (written[name]) return;
      written[name] = true;
      this.#write(`,${stringify(name)},${enumerable}`);
      this.#member(name, error[name], error);
    };
    const names = keys(error);
    for (let index = 0; index < names.length; index++) field(names[index]!, true);
    if (safe.hasOwn(error, 'cause')) field('cause', false);
    if (safe.hasOwn(error, 'errors')) field('errors', false);
    if (error.code !== undefined) field('code', false);
  }

  #refusal(what: string, mend: string): CodecError {
    let path = '';
    for (let index = 0; index < this.#depth; index++) {
      const step = this.#path[index]!;
      if (typeof step === 'number') path += `[${step}]`;
      else if (safe.regExpExec(IDENTIFIER, step)) path += `${path && '.'}${safe.slice(step, 0, 100)}`;
      else path += `[${stringify(safe.slice(step, 0, 100))}]`;
    }
    const found = path ? `has ${what} at ${path}` : `is ${what}`;
    return new CodecError('uncrossable', `${this.#options.subject} ${found}, which cannot be copied. ${mend}`);
  }
}
