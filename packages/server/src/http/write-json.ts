// Writes values as JSON, in the forms that json.ts reads. It yields after each slice of the work.

const SLICE_NODES = 1024;
const SLICE_CHARACTERS = 3 * 2 ** 16;
const UNDEFINED = '{"$type":"undefined"}';
const CIRCULAR = '{"$type":"circular"}';

export type Writing = Generator<void, void>;

/** Throws a RangeError as soon as the text is over `maxBytes`, since a small value can have a huge one. */
export class JsonWriter {
  readonly #maxBytes: number;
  readonly #chunks: Buffer[] = [];
  /** The objects that are being written. */
  readonly #open = new Set<object>();
  /** The chunks of each object that is part of a cycle. Walking every path of such a graph would take factorial time. */
  readonly #cyclic = new Map<object, { from: number; skip: number; to: number }>();
  #cycles = 0;
  #pending = '';
  #size = 0;
  #nodes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** An answer may be kept for long, so it must not be a part of Node's shared pool, and hold all of that. */
  *finish(): Generator<void, Buffer> {
    this.#flush();
    const whole = Buffer.allocUnsafeSlow(this.#size);
    let at = 0;
    for (const chunk of this.#chunks) {
      if (at > 0) yield;
      at += chunk.copy(whole, at);
    }
    return whole;
  }

  /** Writes an object of ours. `write` writes each field, and a field that is undefined is left out. */
  *fields(object: object, write: (value: unknown, key: string) => Writing, keepUndefined = false): Writing {
    let separator = '';
    this.#pending += '{';
    for (const key of Object.keys(object)) {
      const value = (object as Record<string, unknown>)[key];
      if (value === undefined && !keepUndefined) continue;
      this.#pending += separator;
      yield* this.#string(key);
      this.#pending += ':';
      yield* write(value, key);
      separator = ',';
    }
    this.#pending += '}';
  }

  /** Writes data of ours as JSON.stringify would, with no tags. */
  *plain(value: unknown): Writing {
    if (Array.isArray(value)) yield* this.#list(value, (item) => this.plain(item ?? null));
    else if (typeof value === 'string') yield* this.#string(value);
    else if (value && Object.getPrototypeOf(value) === Object.prototype)
      yield* this.fields(value, (field) => this.plain(field));
    else this.#pending += JSON.stringify(value);
    if (this.#due()) yield;
  }

  /** Writes a guest's value. */
  *value(value: unknown): Writing {
    if (typeof value === 'string') yield* this.#string(value);
    else if (typeof value !== 'object' || value === null) this.#pending += scalar(value);
    else if (this.#open.has(value)) {
      this.#cycles++;
      this.#pending += CIRCULAR;
    } else if (this.#cyclic.has(value)) yield* this.#repeat(value);
    else {
      const [cycles, from, skip] = [this.#cycles, this.#chunks.length, this.#pending.length];
      this.#open.add(value);
      yield* this.#object(value);
      this.#open.delete(value);
      if (this.#cycles > cycles) this.#cyclic.set(value, { from, skip, to: this.#flush() });
    }
    if (this.#due()) yield;
  }

  *#repeat(value: object): Writing {
    const { from, skip, to } = this.#cyclic.get(value)!;
    this.#cycles++;
    for (let at = from; at < to; at++) {
      this.#pending += this.#chunks[at]!.toString().slice(at === from ? skip : 0);
      if (this.#due()) yield;
    }
  }

  *#object(value: object): Writing {
    const each = (item: unknown): Writing => this.value(item);
    if (Array.isArray(value)) return yield* this.#list(value, each);
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return yield* this.#bytes(value);
    if (value instanceof Date) return yield* this.plain({ $type: 'date', value: value.toJSON() });
    if (value instanceof RegExp)
      return yield* this.plain({ $type: 'regexp', source: value.source, flags: value.flags });
    if (value instanceof Map) return yield* this.#tagged('map', 'entries', this.#list(value, each));
    if (value instanceof Set) return yield* this.#tagged('set', 'values', this.#list(value, each));
    if (value instanceof Error) {
      const fields = { ...value, ...('cause' in value && { cause: value.cause }) };
      return yield* this.fields({ $type: 'error', name: value.name, message: value.message, fields }, each, true);
    }
    // All that is left of the codec's types is a boxed primitive.
    if (Object.getPrototypeOf(value) !== Object.prototype) return yield* this.value(value.valueOf());
    const fields = this.fields(value, each, true);
    yield* Object.hasOwn(value, '$type') ? this.#tagged('object', 'fields', fields) : fields;
  }

  *#tagged(type: string, key: string, content: Writing): Writing {
    this.#pending += `{"$type":"${type}","${key}":`;
    yield* content;
    this.#pending += '}';
  }

  *#list(items: Iterable<unknown>, write: (item: unknown) => Writing): Writing {
    let separator = '';
    this.#pending += '[';
    for (const item of items) {
      this.#pending += separator;
      yield* write(item);
      separator = ',';
    }
    this.#pending += ']';
  }

  *#bytes(value: ArrayBuffer | ArrayBufferView): Writing {
    const view = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
    const bytes = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
    this.#pending += '{"$type":"bytes","base64":"';
    for (let at = 0; at < bytes.length; at += SLICE_CHARACTERS) {
      this.#pending += bytes.toString('base64', at, at + SLICE_CHARACTERS);
      if (this.#due()) yield;
    }
    this.#pending += value instanceof Uint8Array ? '"}' : `","view":"${value.constructor.name}"}`;
  }

  /** A surrogate pair that a slice divides is written as two escapes, which JSON reads as the pair. */
  *#string(text: string): Writing {
    this.#pending += '"';
    for (let at = 0; at < text.length; at += SLICE_CHARACTERS) {
      this.#pending += JSON.stringify(text.slice(at, at + SLICE_CHARACTERS)).slice(1, -1);
      if (this.#due()) yield;
    }
    this.#pending += '"';
  }

  /** Says whether a slice is complete. */
  #due(): boolean {
    if (++this.#nodes < SLICE_NODES && this.#pending.length < SLICE_CHARACTERS) return false;
    this.#nodes = 0;
    this.#flush();
    return true;
  }

  /** Gives the number of chunks. */
  #flush(): number {
    const chunk = Buffer.from(this.#pending);
    if ((this.#size += chunk.length) > this.#maxBytes) throw new RangeError('The answer is too large.');
    this.#pending = '';
    return this.#chunks.push(chunk);
  }
}

function scalar(value: unknown): string {
  if (value === undefined) return UNDEFINED;
  if (typeof value === 'bigint') return `{"$type":"bigint","value":"${value}"}`;
  if (Object.is(value, -0)) return '{"$type":"number","value":"-0"}';
  return typeof value === 'number' && !Number.isFinite(value) ? `{"$type":"number","value":"${value}"}` : String(value);
}
