import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import type { ReadableStream } from 'web-streams-polyfill';
import { viewBytes } from '../bytes.js';
import { loadPart } from '../parts.js';
import type { Headers } from './headers.js';

/**
 * A body is kept as bytes until the program asks for a stream, so that most programs never load the streams library.
 */
type Source = Uint8Array | ReadableStream<Uint8Array> | null;

const tagOf = (value: unknown): unknown => (value as Record<symbol, unknown>)[Symbol.toStringTag];

/** Converts the body that a program supplied, and sets the content type that it implies unless `headers` has one. */
export function extractBody(body: unknown, headers: Headers): Source {
  if (body == null) return null;
  if (tagOf(body) === 'ReadableStream') return body as Source;
  const bytes = viewBytes(body);
  if (bytes) return bytes.slice();
  const type = tagOf(body) === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  if (!headers.has('content-type')) headers.set('content-type', `${type};charset=UTF-8`);
  return utf8fromStringLoose(`${body}`);
}

async function drain(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) {
    if (!(chunk instanceof Uint8Array)) throw new TypeError('Each chunk of a body must be a Uint8Array.');
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export let hasBody: (body: Body) => boolean;
/** Marks the body as used, and returns its source. */
export let takeBody: (body: Body) => Source;
/** Returns a second source with the same bytes, without marking the body as used. */
export let copyBody: (body: Body) => Source;

/** The base class of Request and Response, which holds the body and the methods that read it. */
export class Body {
  #source: Source;
  #used = false;

  static {
    hasBody = (body) => body.#source !== null;
    takeBody = (body) => {
      body.#assertUnused();
      body.#used = body.#source !== null;
      return body.#source;
    };
    copyBody = (body) => {
      body.#assertUnused();
      if (body.#source === null || body.#source instanceof Uint8Array) return body.#source?.slice() ?? null;
      const [kept, copy] = body.#source.tee();
      body.#source = kept;
      return copy;
    };
  }

  constructor(source: Source) {
    this.#source = source;
  }

  #assertUnused(): void {
    if (this.bodyUsed)
      throw new TypeError('Body is unusable: it has already been read. Keep the result, or clone() first.');
  }

  get body(): ReadableStream<Uint8Array> | null {
    if (!(this.#source instanceof Uint8Array)) return this.#source;
    const bytes = this.#used ? new Uint8Array() : this.#source;
    const stream: ReadableStream<Uint8Array> = new (loadPart('streams').ReadableStream)(
      {
        pull: (controller) => {
          // After clone(), this stream feeds two branches, and the one that is being read may be the copy's.
          if (this.#source === stream) this.#used = true;
          if (bytes.length > 0) controller.enqueue(bytes);
          controller.close();
        },
      },
      { highWaterMark: 0 },
    );
    return (this.#source = stream);
  }

  get bodyUsed(): boolean {
    return this.#used;
  }

  async bytes(): Promise<Uint8Array> {
    const source = takeBody(this) ?? new Uint8Array();
    return source instanceof Uint8Array ? source : drain(source);
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    const bytes = await this.bytes();
    return bytes.length === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer;
  }

  async text(): Promise<string> {
    return utf8toStringLoose(await this.bytes()).replace(/^\ufeff/, '');
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  async blob(): Promise<never> {
    throw new TypeError('There is no Blob here. Use bytes() or arrayBuffer().');
  }

  async formData(): Promise<never> {
    throw new TypeError('There is no FormData here. Use new URLSearchParams(await body.text()).');
  }
}
