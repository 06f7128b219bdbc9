import { builtin } from './builtin.js';
import { invalidType } from './errors.js';
import { LazyWritable } from './lazy-stream.js';
import { writeOutput, type OutputLevel } from './output.js';

/** `process.stdout` or `process.stderr`. */
export class OutputStream extends LazyWritable {
  readonly fd: number;
  readonly #level: OutputLevel;
  #decoder: InstanceType<typeof TextDecoder> | undefined;

  constructor(level: OutputLevel, fd: number) {
    super();
    this.#level = level;
    this.fd = fd;
  }

  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
    const isEncoded = typeof chunk === 'string' && typeof encoding === 'string' && !/^utf-?8$/i.test(encoding);
    const data = isEncoded ? Buffer.from(chunk, encoding as BufferEncoding) : chunk;
    if (typeof data === 'string') writeOutput(this.#level, data);
    else if (ArrayBuffer.isView(data))
      writeOutput(this.#level, (this.#decoder ??= new TextDecoder()).decode(data as Uint8Array, { stream: true }));
    else throw invalidType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') process.nextTick(done);
    return true;
  }

  /** The `end` of a Writable writes its last chunk through this. */
  _write(chunk: Buffer, _encoding: unknown, done: () => void): void {
    this.write(chunk);
    done();
  }
}

/** Makes `process.stdin`, which is empty. A program's data is in `input` or in its files. */
export function inputStream(): object {
  return Object.assign(builtin('stream').Readable.from([], { objectMode: false }), { fd: 0 });
}
