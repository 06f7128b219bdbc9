// Drives pako's port of zlib one block of output at a time, so that a stream can pause between blocks.

import * as pako from 'pako';
import { requireInteger } from './errors.js';

export interface ZlibOptions {
  level?: number;
  memLevel?: number;
  strategy?: pako.Z_Strategy;
  windowBits?: number;
  dictionary?: Uint8Array;
  finishFlush?: pako.Z_FlushMode;
  maxOutputLength?: number;
}

/** For each of Node's classes: whether it compresses, and how zlib's window size also says which header it has. */
export const FORMATS = {
  Deflate: [true, (bits) => bits],
  Inflate: [false, (bits) => bits],
  DeflateRaw: [true, (bits) => -bits],
  InflateRaw: [false, (bits) => -bits],
  Gzip: [true, (bits) => bits + 16],
  Gunzip: [false, (bits) => bits + 16],
  Unzip: [false, (bits) => bits + 32],
} satisfies Record<string, [compresses: boolean, window: (bits: number) => number]>;

export type Format = keyof typeof FORMATS;

const BLOCK_BYTES = 16_384;
const METHOD_DEFLATE = 8;
const GZIP_FIRST_BYTE = 0x1f;
const STATUS_NAMES: Record<number, string> = {
  [pako.Z_NEED_DICT]: 'Z_NEED_DICT',
  [pako.Z_STREAM_ERROR]: 'Z_STREAM_ERROR',
  [pako.Z_DATA_ERROR]: 'Z_DATA_ERROR',
  [pako.Z_BUF_ERROR]: 'Z_BUF_ERROR',
};

function zlibError(errno: number, message: string): Error {
  return Object.assign(new Error(message), { errno, code: STATUS_NAMES[errno] });
}

export class ZlibEngine {
  readonly #stream = new pako.ZStream();
  readonly #format: Format;
  readonly #dictionary: Uint8Array | undefined;
  #ended = false;

  constructor(format: Format, options: ZlibOptions) {
    const { level = -1, memLevel = 8, strategy = pako.Z_DEFAULT_STRATEGY, windowBits = 15, dictionary } = options;
    const [compresses, window] = FORMATS[format];
    requireInteger('options.level', level, -1, 9);
    requireInteger('options.memLevel', memLevel, 1, 9);
    requireInteger('options.strategy', strategy, 0, 4);
    requireInteger('options.windowBits', windowBits, compresses ? 8 : 0, 15);
    this.#format = format;
    this.#dictionary = dictionary;
    if (!compresses) pako.zlibInflateInit2(this.#stream, window(windowBits));
    else
      pako.zlibDeflateInit2(
        this.#stream,
        level,
        METHOD_DEFLATE,
        window(Math.max(windowBits, 9)),
        memLevel,
        strategy,
        false,
      );
    if (dictionary && compresses) pako.zlibDeflateSetDictionary(this.#stream, dictionary);
    if (dictionary && format === 'InflateRaw') pako.zlibInflateSetDictionary(this.#stream, dictionary);
  }

  /** Yields the output that this input and this kind of flush give. */
  *process(input: Uint8Array, flush: pako.Z_FlushMode): Generator<Buffer> {
    const stream = Object.assign(this.#stream, { input, next_in: 0, avail_in: input.length });
    while (!this.#ended || this.#startsNextMember()) {
      const output = new Uint8Array(BLOCK_BYTES);
      Object.assign(stream, { output, next_out: 0, avail_out: BLOCK_BYTES });
      this.#step(flush);
      if (stream.next_out > 0) yield Buffer.from(output.buffer, 0, stream.next_out);
      if (this.#ended || stream.avail_out === 0 || stream.avail_in > 0) continue;
      if (flush === pako.Z_FINISH) throw zlibError(pako.Z_BUF_ERROR, 'unexpected end of file');
      return;
    }
  }

  #step(flush: pako.Z_FlushMode): void {
    const stream = this.#stream;
    const [compresses] = FORMATS[this.#format];
    const status = compresses ? pako.zlibDeflate(stream, flush) : pako.zlibInflate(stream, pako.Z_NO_FLUSH);
    if (status === pako.Z_NEED_DICT) {
      if (!this.#dictionary) throw zlibError(status, 'Missing dictionary');
      if (pako.zlibInflateSetDictionary(stream, this.#dictionary) !== pako.Z_OK)
        throw zlibError(status, 'Bad dictionary');
    } else if (status === pako.Z_STREAM_END) {
      this.#ended = true;
    } else if (status !== pako.Z_OK && status !== pako.Z_BUF_ERROR) {
      throw zlibError(status, stream.msg);
    }
  }

  /** A gzip file may be several joined together. Whatever else follows the end is ignored. */
  #startsNextMember(): boolean {
    const { input, next_in, avail_in } = this.#stream;
    const isGzip = this.#format === 'Gunzip' || this.#format === 'Unzip';
    if (!isGzip || avail_in === 0 || input[next_in] !== GZIP_FIRST_BYTE) return false;
    pako.zlibInflateReset(this.#stream);
    this.#ended = false;
    return true;
  }
}
