import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import type { ReadableStream } from 'web-streams-polyfill';
import type forms from '../../lazy/form-data.js';
import type { Blob } from '../blob/blob.js';
import type { FormData } from '../blob/form-data.js';
import { loadBlobs } from '../blob/load.js';
import { joinBytes, viewBytes } from '../bytes.js';
import { loadPart } from '../parts.js';
import { host } from '../scope.js';
import type { Headers } from './headers.js';

/**
 * A body is kept as bytes until the program asks for a stream, so that most programs never load the streams library.
 */
type Source = Uint8Array | ReadableStream<Uint8Array> | null;

const loadForms = (): ReturnType<typeof forms> => host.load('form-data');
const tagOf = (value: unknown): unknown => (value as Record<symbol, unknown>)[Symbol.toStringTag];

function encodeBody(body: unknown): { bytes: Uint8Array; type: string } {
  const bytes = viewBytes(body);
  if (bytes) return { bytes: bytes.slice(), type: '' };
  // The tag is read first, so that other bodies do not load these parts.
  const tag = tagOf(body);
  const blobBytes = tag === 'Blob' || tag === 'File' ? loadBlobs().blobBytes(body) : undefined;
  if (blobBytes) return { bytes: blobBytes.slice(), type: (body as Blob).type };
  if (tag === 'FormData') return loadForms().encodeForm(body as FormData);
  const type = tag === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: utf8fromStringLoose(`${body}`), type: `${type};charset=UTF-8` };
}

/** Converts the body that a program supplied, and sets the content type that it implies unless `headers` has one. */
export function extractBody(body: unknown, headers: Headers): Source {
  if (body == null) return null;
  if (tagOf(body) === 'ReadableStream') return body as Source;
  const { bytes, type } = encodeBody(body);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return bytes;
}

async function drain(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) {
    if (!(chunk instanceof Uint8Array)) throw new TypeError('Each chunk of a body must be a Uint8Array.');
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

export let hasBody: (body: Body) => boolean;
/** Marks the body as used, and returns its source. */
export let takeBody: (body: Body) => Source;
/** Returns a second source with the same bytes, without marking the body as used. */
export let copyBody: (body: Body) => Source;

/** The base class of Request and Response, which holds the body and the methods that read it. */
export abstract class Body {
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

  abstract get headers(): Headers;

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

  async blob(): Promise<Blob> {
    const type = this.headers.get('content-type')?.replace(/;\s+/g, ';');
    return new (loadBlobs().Blob)([await this.bytes()], { type });
  }

  async formData(): Promise<FormData> {
    return loadForms().decodeForm(await this.bytes(), this.headers.get('content-type') ?? '');
  }
}
