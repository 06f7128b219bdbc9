import type { TransformStreamDefaultController } from 'web-streams-polyfill';
import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { tagClass } from '../stdlib/classes.js';
import { invalidType } from '../stdlib/coded-errors.js';
import { loadPart } from '../stdlib/parts.js';
import { StreamPair } from '../stdlib/stream-pair.js';

const { TextDecoder, TextEncoder } = loadPart('text');
const { TransformStream } = loadPart('streams');

function enqueue<T extends { length: number }>(controller: TransformStreamDefaultController<T>, chunk: T): void {
  if (chunk.length > 0) controller.enqueue(chunk);
}

class TextEncoderStream extends StreamPair<Uint8Array> {
  constructor() {
    const encoder = new TextEncoder();
    // A chunk may end between the two halves of a surrogate pair.
    let firstHalf = '';
    super(
      new TransformStream({
        transform(chunk, controller) {
          const text = `${firstHalf}${chunk}`;
          firstHalf = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
          enqueue(controller, encoder.encode(firstHalf ? text.slice(0, -1) : text));
        },
        flush: (controller) => enqueue(controller, encoder.encode(firstHalf)),
      }),
    );
  }

  get encoding(): string {
    return 'utf-8';
  }
}
tagClass(TextEncoderStream, 'TextEncoderStream', ['encoding', 'readable', 'writable']);

class TextDecoderStream extends StreamPair<string> {
  readonly #decoder: InstanceType<typeof TextDecoder>;

  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const decoder = new TextDecoder(label, options);
    super(
      new TransformStream({
        transform(chunk, controller) {
          const bytes = viewBytes(chunk);
          if (!bytes) throw invalidType('chunk', 'an ArrayBuffer or a view of one', chunk);
          enqueue(controller, decoder.decode(bytes, { stream: true }));
        },
        flush: (controller) => enqueue(controller, decoder.decode()),
      }),
    );
    this.#decoder = decoder;
  }

  get encoding(): string {
    return this.#decoder.encoding;
  }
  get fatal(): boolean {
    return this.#decoder.fatal;
  }
  get ignoreBOM(): boolean {
    return this.#decoder.ignoreBOM;
  }
}
tagClass(TextDecoderStream, 'TextDecoderStream', ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable']);

export default (() => ({ TextEncoderStream, TextDecoderStream })) satisfies Library<object>;
