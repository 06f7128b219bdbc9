import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import type { ReadableStream } from 'web-streams-polyfill';
import { joinBytes, viewBytes } from '../bytes.js';
import { tagClass } from '../classes.js';
import { invalidType, invalidValue, missingArguments } from '../coded-errors.js';
import { loadPart } from '../parts.js';

interface BlobOptions {
  type?: unknown;
  endings?: unknown;
  lastModified?: unknown;
}

const STREAM_CHUNK_BYTES = 2 ** 16;

/** Returns a Blob's own bytes, which must not be changed, or undefined for any other value. */
export let blobBytes: (value: unknown) => Uint8Array | undefined;

function mediaType(type: unknown = ''): string {
  const text = `${type}`;
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : '';
}

/** Rounds as WebIDL's `[Clamp]` does: to the nearest whole number, and a half to the even one. */
function position(value: unknown): number {
  const number = Number(value) || 0;
  const rounded = Math.round(number);
  return rounded - number === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

export class Blob {
  #bytes: Uint8Array;
  readonly #type: string;

  static {
    blobBytes = (value) => (typeof value === 'object' && value !== null && #bytes in value ? value.#bytes : undefined);
  }

  constructor(parts: Iterable<unknown> = [], options?: BlobOptions | null) {
    if (typeof parts !== 'object' || typeof parts?.[Symbol.iterator] !== 'function') {
      throw invalidType('sources', 'an array of parts, such as [text]', parts);
    }
    if (options != null && Object(options) !== options) throw invalidType('options', 'an object', options);
    const endings = `${options?.endings ?? 'transparent'}`;
    if (endings !== 'transparent' && endings !== 'native') throw invalidValue('options.endings', endings);
    const encode = (text: string): Uint8Array =>
      utf8fromStringLoose(endings === 'native' ? text.replaceAll('\r\n', '\n') : text);
    this.#bytes = joinBytes(Array.from(parts, (part) => blobBytes(part) ?? viewBytes(part) ?? encode(`${part}`)));
    this.#type = mediaType(options?.type);
  }

  get size(): number {
    return this.#bytes.length;
  }
  get type(): string {
    return this.#type;
  }

  slice(start: unknown = 0, end: unknown = this.size, type?: unknown): Blob {
    const slice = new Blob([], { type });
    slice.#bytes = this.#bytes.subarray(position(start), position(end));
    return slice;
  }

  async bytes(): Promise<Uint8Array> {
    return this.#bytes.slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this.#bytes.slice().buffer;
  }

  async text(): Promise<string> {
    return utf8toStringLoose(this.#bytes).replace(/^\ufeff/, '');
  }

  stream(): ReadableStream<Uint8Array> {
    let rest = this.#bytes;
    return new (loadPart('streams').ReadableStream)({
      type: 'bytes',
      pull(controller) {
        if (rest.length > 0) controller.enqueue(rest.slice(0, STREAM_CHUNK_BYTES));
        rest = rest.subarray(STREAM_CHUNK_BYTES);
        if (rest.length > 0) return;
        controller.close();
        // A reader that brought its own buffer waits until it is given back.
        controller.byobRequest?.respond(0);
      },
    });
  }
}
tagClass(Blob, 'Blob', ['size', 'type']);

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(parts: Iterable<unknown>, name: unknown, options?: BlobOptions | null) {
    if (arguments.length < 2) throw missingArguments('The "fileBits" and "fileName" arguments must be specified');
    super(parts, options);
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  get name(): string {
    return this.#name;
  }
  get lastModified(): number {
    return this.#lastModified;
  }
}
tagClass(File, 'File', ['size', 'type', 'name', 'lastModified']);
