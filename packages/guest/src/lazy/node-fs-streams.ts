import type { Library } from '../library.js';
import { builtin } from '../stdlib/node/builtin.js';

type Callback = (error?: Error | null) => void;

interface Options {
  flags?: string;
  mode?: number;
  encoding?: BufferEncoding;
  fd?: number | { fd: number; close(): Promise<void> };
  autoClose?: boolean;
  start?: number;
  end?: number;
  highWaterMark?: number;
  signal?: AbortSignal;
}

const fs = builtin('fs');
const { Readable, Writable } = builtin('stream');

const asOptions = (given?: Options | BufferEncoding | null): Options =>
  typeof given === 'string' ? { encoding: given } : { ...given };

/** The file behind a stream. */
class OpenFile {
  fd: number | undefined;
  /** Where the next read or write goes. With `null`, it is the descriptor's own position. */
  position: number | null;
  readonly #path: string;
  readonly #options: Options;

  constructor(path: string, options: Options) {
    this.#path = path;
    this.#options = options;
    this.fd = typeof options.fd === 'object' ? options.fd?.fd : options.fd;
    this.position = options.start ?? null;
  }

  open(stream: NodeJS.EventEmitter, flags: string, done: Callback): void {
    if (this.fd !== undefined) return done();
    // As in Node, the outcome comes in a later turn, so that a program has time to listen for it.
    setImmediate(() => {
      try {
        this.fd = fs.openSync(this.#path, this.#options.flags ?? flags, this.#options.mode);
        // Reading a folder through its descriptor would give no error, and no data.
        if (fs.fstatSync(this.fd).isDirectory()) fs.readFileSync(this.#path);
      } catch (error) {
        return done(error as Error);
      }
      done();
      stream.emit('open', this.fd);
      stream.emit('ready');
    });
  }

  advance(bytes: number): number {
    if (this.position !== null) this.position += bytes;
    return bytes;
  }

  close(error: Error | null, done: Callback): void {
    const { fd: given, autoClose = true } = this.#options;
    if (this.fd === undefined || !autoClose) done(error);
    else if (given && typeof given === 'object') given.close().then(() => done(error), done);
    else fs.close(this.fd, (failure) => done(error ?? failure));
  }
}

class ReadStream extends Readable {
  readonly path: string;
  bytesRead = 0;
  readonly #file: OpenFile;
  readonly #length: number;

  constructor(path: string, given?: Options | BufferEncoding) {
    const options = asOptions(given);
    super(options);
    this.path = path;
    this.#file = new OpenFile(path, options);
    this.#length = (options.end ?? Infinity) - (options.start ?? 0) + 1;
  }

  get pending(): boolean {
    return this.#file.fd === undefined;
  }

  override _construct(done: Callback): void {
    this.#file.open(this, 'r', done);
  }

  override _read(size: number): void {
    const chunk = Buffer.alloc(Math.min(size, this.#length - this.bytesRead));
    if (chunk.length === 0) return void this.push(null);
    fs.read(this.#file.fd!, chunk, 0, chunk.length, this.#file.position, (error, bytes) => {
      if (error) return void this.destroy(error);
      this.bytesRead += this.#file.advance(bytes);
      this.push(bytes > 0 ? chunk.subarray(0, bytes) : null);
    });
  }

  override _destroy(error: Error | null, done: Callback): void {
    this.#file.close(error, done);
  }

  close(callback?: () => void): void {
    if (callback) this.once('close', callback);
    this.destroy();
  }
}

class WriteStream extends Writable {
  readonly path: string;
  bytesWritten = 0;
  readonly #file: OpenFile;

  constructor(path: string, given?: Options | BufferEncoding) {
    const options = asOptions(given);
    super({ ...options, defaultEncoding: options.encoding ?? 'utf8' });
    this.path = path;
    this.#file = new OpenFile(path, options);
  }

  get pending(): boolean {
    return this.#file.fd === undefined;
  }

  override _construct(done: Callback): void {
    this.#file.open(this, 'w', done);
  }

  override _write(chunk: Buffer, _encoding: unknown, done: Callback): void {
    fs.write(this.#file.fd!, chunk, 0, chunk.length, this.#file.position, (error, bytes) => {
      if (!error) this.bytesWritten += this.#file.advance(bytes);
      done(error);
    });
  }

  override _destroy(error: Error | null, done: Callback): void {
    this.#file.close(error, done);
  }

  close(callback?: () => void): void {
    if (callback) this.once('close', callback);
    if (!this.writableEnded) this.end();
  }
}

export default (() => ({ ReadStream, WriteStream })) satisfies Library<object>;
