import { Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH, type Z_FlushMode } from 'pako';
import { builtin } from './builtin.js';
import { ZlibEngine, type Format, type ZlibOptions } from './zlib-engine.js';

type Callback = (error?: Error | null) => void;

/** An empty chunk that asks for a flush, and so takes its turn among the data. */
const flushRequests = new WeakMap<object, Z_FlushMode>();

/** Makes the stream class of a format. It is made on first use, because `stream` is slow to load. */
export function streamClass(format: Format): new (options?: ZlibOptions) => object {
  class ZlibStream extends builtin('stream').Transform {
    bytesWritten = 0;
    readonly #engine: ZlibEngine;
    readonly #finishFlush: Z_FlushMode;
    /** Goes on with a chunk whose output filled the stream's buffer. */
    #resume: (() => void) | undefined;

    constructor(options: ZlibOptions = {}) {
      super(options as object);
      this.#engine = new ZlibEngine(format, options);
      this.#finishFlush = options.finishFlush ?? Z_FINISH;
    }

    flush(kind?: Z_FlushMode | Callback, callback?: Callback): void {
      const request = Buffer.alloc(0);
      flushRequests.set(request, typeof kind === 'number' ? kind : Z_FULL_FLUSH);
      this.write(request, typeof kind === 'function' ? kind : callback);
    }

    close(callback?: Callback): void {
      if (callback) this.once('close', callback);
      this.destroy();
    }

    override _transform(chunk: Buffer, _encoding: unknown, done: Callback): void {
      this.bytesWritten += chunk.length;
      this.#pushAll(this.#engine.process(chunk, flushRequests.get(chunk) ?? Z_NO_FLUSH), done);
    }

    override _flush(done: Callback): void {
      this.#pushAll(this.#engine.process(new Uint8Array(0), this.#finishFlush), done);
    }

    override _read(size: number): void {
      const resume = this.#resume;
      this.#resume = undefined;
      if (resume) resume();
      else super._read(size);
    }

    #pushAll(blocks: Generator<Buffer>, done: Callback): void {
      for (;;) {
        let step;
        try {
          step = blocks.next();
        } catch (error) {
          return done(error as Error);
        }
        if (step.done) return done();
        if (!this.push(step.value)) return void (this.#resume = () => this.#pushAll(blocks, done));
      }
    }
  }
  return Object.defineProperty(ZlibStream, 'name', { value: format });
}
