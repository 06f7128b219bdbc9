import type { ReadableStream, WritableStream } from 'web-streams-polyfill';

interface Streams<Output> {
  readonly readable: ReadableStream<Output>;
  readonly writable: WritableStream<unknown>;
}

/** The base class of the text and compression streams. */
export class StreamPair<Output> {
  readonly #streams: Streams<Output>;

  constructor(streams: Streams<Output>) {
    this.#streams = streams;
  }

  get readable(): ReadableStream<Output> {
    return this.#streams.readable;
  }
  get writable(): WritableStream<unknown> {
    return this.#streams.writable;
  }
}
