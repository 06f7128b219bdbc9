import { MAX_DEPTH } from '../limits.js';
import { CodecError, codecErrorKind, RICH_MARK, Tag, tooLarge, type Encoded } from './format.js';
import * as safe from './intrinsics.js';
import { builtins, keys, stringify } from './intrinsics.js';
import { classifyValue } from './classify.js';

export interface EncodeOptions {
  maxBytes: number;
  /** What error messages call the value, such as `the result`. */
  subject: string;
  /**
   * Whether to include the stacks of errors. Never set it for the caller's values, whose stacks reveal its file paths.
   */
  stacks?: boolean;
  /** Whether to prefer an object's `toJSON` to its fields. Otherwise it is used only if they cannot be copied. */
  toJSON?: boolean | undefined;
  /** Keeps a function alive and returns a handle to it. Without this option, a function cannot be encoded. */
  retain?: ((fn: unknown, receiver: unknown) => number) | undefined;
  /** Picks out the views that are marked as Node's Buffers. */
  isBuffer?: (view: unknown) => boolean;
}

type Fields = Record<string, unknown>;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const objectPrototype = Object.prototype as Fields;
const dateToJson = Date.prototype.toJSON;
const errorPrototype = Error.prototype;
const mapPrototype = Map.prototype;
const setPrototype = Set.prototype;
/** Objects of these types have enumerable keys, but only for internal bookkeeping, so a copy would be useless. */
const OPAQUE_TYPES = /^Timeout$|^(Readable|Writable|Transform)(Byte)?Stream/;

/** Throws a CodecError if the value cannot be copied or is too large. An error from one of its getters is passed on. */
export function encode(value: unknown, options: EncodeOptions): Encoded {
  const form = classifyValue(value, options.maxBytes);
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

/** Guesses whether an object has private fields. They cannot be seen, but such a class offers a getter or `toJSON`. */
function seemsToHavePrivateState(object: object): boolean {
  let prototype: object | null = safe.getPrototypeOf(object);
  // The last prototype in the chain is skipped, since it is the Object.prototype of this or another realm. The depth is
  // bounded because a proxy's chain may be endless.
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

/** Returns an object's `toJSON`, unless that was added to Object.prototype or the object is a date or a view. */
function toJsonOf(object: object): (() => unknown) | undefined {
  const { toJSON } = object as Fields;
  if (typeof toJSON !== 'function' || toJSON === objectPrototype.toJSON || safe.isView(object)) return undefined;
  return toJSON === dateToJson || safe.objectTag(object) === '[object Date]' ? undefined : (toJSON as () => unknown);
}

/** Returns whether the codec keeps this object's type, where it would turn any other into a plain object. */
function hasOwnEncoding(object: object): boolean {
  const type = safe.slice(safe.objectTag(object), 8, -1);
  if (safe.isArray(object) || type === 'Error' || safe.inherits(errorPrototype, object)) return true;
  if (type === 'Map' || safe.inherits(mapPrototype, object)) return succeeds(safe.mapSize, object);
  if (type === 'Set' || safe.inherits(setPrototype, object)) return succeeds(safe.setSize, object);
  return type === 'RegExp' || type === 'ArrayBuffer' || type in safe.unboxers;
}

class RichEncoder {
  readonly #options: EncodeOptions;
  readonly #ids = new builtins.Map<unknown, number>();
  readonly #path = safe.dictionary<string | number>();
  readonly #chunks = safe.dictionary<Uint8Array>();
  #depth = 0;
  #chunkCount = 0;
  #byteCount = 0;
  #text = RICH_MARK;
  /** What each `toJSON` gave, so that shared objects and cycles stay so. */
  #converted: Map<unknown, { value: unknown }> | undefined;
  /** A second encoder, whose output is thrown away. It finds out whether an object with a `toJSON` can be copied. */
  #trial: RichEncoder | undefined;
  /** Only a trial encoder has this. It holds the error of each object that could not be copied, to try none twice. */
  readonly #refusals: Map<unknown, unknown> | undefined;

  constructor(options: EncodeOptions, isTrial = false) {
    this.#options = options;
    this.#refusals = isTrial ? new builtins.Map() : undefined;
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

  /** As in JSON, `toJSON` is not called on what a `toJSON` has just returned, which `isConverted` marks. */
  #value(value: unknown, receiver: unknown, isConverted = false): void {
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
        throw this.#cannotCopy('a symbol', 'Use a string.');
    }
    if (value === null) return this.#write('null');

    const toJSON = isConverted ? undefined : toJsonOf(value as object);
    if (this.#refusals) {
      // An inner object with a `toJSON` crosses in one form or the other, so it does not decide a trial.
      if (toJSON) return;
      const refusal = safe.mapGet(this.#refusals, value);
      if (refusal) throw refusal;
    }
    const id = safe.mapGet(this.#ids, value);
    if (id !== undefined) return this.#write(`[${Tag.Reference},${id}]`);

    const converted = toJSON && this.#convert(value as object, toJSON);
    if (converted) return this.#value(converted.value, receiver, true);
    if (!this.#refusals) return this.#copy(value, receiver);
    try {
      this.#copy(value, receiver);
    } catch (error) {
      safe.mapSet(this.#refusals, value, error);
      throw error;
    }
  }

  /** Returns what the object's `toJSON` gives, or undefined if the object is to be copied as it is. */
  #convert(object: object, toJSON: () => unknown): { value: unknown } | undefined {
    const known = safe.mapGet((this.#converted ??= new builtins.Map()), object);
    if (known) return known;
    const { toJSON: preferred, retain } = this.#options;
    if (!preferred || hasOwnEncoding(object)) {
      const trial = this.#trial ?? new RichEncoder({ ...this.#options, retain: retain && (() => 0) }, true);
      this.#trial = trial;
      if (trial.#canCopy(object)) return undefined;
    }
    const converted = { value: safe.apply(toJSON, object, []) };
    safe.mapSet(this.#converted, object, converted);
    return converted;
  }

  #canCopy(object: object): boolean {
    this.#text = '';
    this.#depth = this.#byteCount = this.#chunkCount = 0;
    try {
      this.#value(object, undefined, true);
      return true;
    } catch (error) {
      if (codecErrorKind(error) === 'unsupported') return false;
      throw error;
    }
  }

  #copy(value: unknown, receiver: unknown): void {
    safe.mapSet(this.#ids, value, safe.mapSize(this.#ids));
    if (this.#depth >= MAX_DEPTH) {
      const message = `${this.#options.subject} is nested more than ${MAX_DEPTH} levels deep. Flatten it.`;
      throw new CodecError('unsupported', message);
    }

    if (typeof value === 'function') this.#function(value, receiver);
    else if (safe.isArray(value)) this.#array(value);
    else this.#object(value as Fields);
    this.#write(']');
  }

  #member(step: string | number, value: unknown, receiver?: unknown): void {
    this.#write(',');
    this.#path[this.#depth++] = step;
    this.#value(value, receiver);
    this.#depth--;
  }

  #properties(object: object, names: string[]): void {
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      this.#write(`,${stringify(name)}`);
      this.#member(name, (object as Fields)[name], object);
    }
  }

  #function(fn: unknown, receiver: unknown): void {
    const { retain } = this.#options;
    if (!retain) throw this.#cannotCopy('a function', 'Call it and pass what it gives, or leave it out.');
    this.#write(`[${Tag.Function},${retain(fn, receiver)}`);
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
      // Only the view's own bytes are sent. The rest of its buffer may hold unrelated data, as Node's Buffer pool does.
      this.#bytes(type ?? 'DataView', fields.buffer(object), fields.byteOffset(object), fields.byteLength(object));
      if (safe.hasOwn(this.#options, 'isBuffer') && this.#options.isBuffer!(object)) this.#write(',true');
      return;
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
    if (type === 'Promise') throw this.#cannotCopy('a promise', 'Put await before it, or use await Promise.all(…).');

    const names = keys(object);
    // Such an object keeps its state in internal slots, so a copy of it would arrive empty.
    if (type !== 'Object' && type !== 'Arguments' && (names.length === 0 || safe.regExpExec(OPAQUE_TYPES, type))) {
      throw this.#cannotCopy(`an object of type ${type}`, 'Convert it to plain data, such as a string or an array.');
    }
    if (names.length === 0 && seemsToHavePrivateState(object)) {
      throw this.#cannotCopy(
        'an instance of a class with only private state',
        'Read what you need into a plain object.',
      );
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

    const written = safe.dictionary<boolean>({ stack: true });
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

  #cannotCopy(what: string, advice: string): CodecError {
    let path = '';
    for (let index = 0; index < this.#depth; index++) {
      const step = this.#path[index]!;
      if (typeof step === 'number') path += `[${step}]`;
      else if (safe.regExpExec(IDENTIFIER, step)) path += `${path && '.'}${safe.slice(step, 0, 100)}`;
      else path += `[${stringify(safe.slice(step, 0, 100))}]`;
    }
    const found = path ? `has ${what} at ${path}` : `is ${what}`;
    return new CodecError('unsupported', `${this.#options.subject} ${found}, which cannot be copied. ${advice}`);
  }
}
