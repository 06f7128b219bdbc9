import * as zlib from 'pako';
import type { ReadableStream, ReadableStreamDefaultReader, WritableStream } from 'web-streams-polyfill';
import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { tagClass } from '../stdlib/classes.js';
import { invalidType, invalidValue } from '../stdlib/coded-errors.js';
import { loadPart } from '../stdlib/parts.js';
import { StreamPair } from '../stdlib/stream-pair.js';

/** zlib chooses the format by this number. */
const WINDOW_BITS = new Map([
  ['gzip', 31],
  ['deflate', 15],
  ['deflate-raw', -15],
]);
const OUTPUT_CHUNK_BYTES = 2 ** 14;
/** A program may write this much before it starts to read, as programs for Node often do. */
const QUEUED_BYTES = 2 ** 20;

/** Takes a chunk of input, or none at the end, and gives output only as fast as it is read. */
type Codec = (input: Uint8Array | undefined) => Iterable<Uint8Array>;

function windowBits(format: unknown): number {
  const bits = WINDOW_BITS.get(`${format}`);
  if (!bits) throw invalidValue('format', format, "must be 'gzip', 'deflate' or 'deflate-raw'");
  return bits;
}

/** Calls `step` until it has used all of the input and has no more output. Returns its last status. */
function* pump(state: zlib.ZStream, input: Uint8Array, step: () => number): Generator<Uint8Array, number> {
  const output = new Uint8Array(OUTPUT_CHUNK_BYTES);
  Object.assign(state, { input, next_in: 0, avail_in: input.length, output });
  for (;;) {
    Object.assign(state, { next_out: 0, avail_out: output.length });
    const status = step();
    if (state.next_out > 0) yield output.slice(0, state.next_out);
    if (status !== zlib.Z_OK || (state.avail_in === 0 && state.avail_out > 0)) return status;
  }
}

function compressor(format: unknown): Codec {
  const state = new zlib.ZStream();
  // These are zlib's defaults for the level, the method, the memory and the strategy.
  zlib.zlibDeflateInit2(state, 6, 8, windowBits(format), 8, zlib.Z_DEFAULT_STRATEGY);
  return (input) =>
    pump(state, input ?? new Uint8Array(), () => zlib.zlibDeflate(state, input ? zlib.Z_NO_FLUSH : zlib.Z_FINISH));
}

const badData = (message: string, code: string): TypeError => Object.assign(new TypeError(message), { code });

function decompressor(format: unknown): Codec {
  const state = new zlib.ZStream();
  zlib.zlibInflateInit2(state, windowBits(format));
  let ended = false;
  return function* (input) {
    if (!input && !ended) throw badData('The compressed data ends too soon.', 'Z_BUF_ERROR');
    for (let rest = input; rest?.length; rest = rest.subarray(state.next_in)) {
      if (ended) {
        // A gzip file may hold several members, each of which starts with this byte.
        const isMember = `${format}` === 'gzip' && rest[0] === 0x1f;
        if (!isMember) throw badData('There is more after the compressed data.', 'ERR_TRAILING_JUNK_AFTER_STREAM_END');
        zlib.zlibInflateReset(state);
      }
      const status = yield* pump(state, rest, () => zlib.zlibInflate(state, zlib.Z_NO_FLUSH));
      ended = status === zlib.Z_STREAM_END;
      if (ended || status === zlib.Z_OK || status === zlib.Z_BUF_ERROR) continue;
      throw badData(`The data is not valid ${format}: ${state.msg || 'it needs a dictionary'}.`, 'Z_DATA_ERROR');
    }
  };
}

async function* convert(reader: ReadableStreamDefaultReader<Uint8Array>, codec: Codec): AsyncGenerator<Uint8Array> {
  for (let done = false; !done;) {
    const next = await reader.read();
    done = next.done;
    yield* codec(next.value);
  }
}

/** One TransformStream would not do, since it would expand the whole of a chunk before any of it had been read. */
function codecStreams(codec: Codec): { readable: ReadableStream<Uint8Array>; writable: WritableStream<unknown> } {
  const streams = loadPart('streams');
  const input = new streams.TransformStream<unknown, Uint8Array>(
    {
      transform(chunk, controller) {
        const bytes = typeof chunk === 'string' ? new (loadPart('text').TextEncoder)().encode(chunk) : viewBytes(chunk);
        if (!bytes) throw invalidType('chunk', 'a string, an ArrayBuffer or a view of one', chunk);
        controller.enqueue(bytes.slice());
      },
    },
    undefined,
    { highWaterMark: QUEUED_BYTES, size: ({ length }) => length },
  );
  const reader = input.readable.getReader();
  const output = convert(reader, codec);
  const readable = new streams.ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const { done, value } = await output.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        await reader.cancel(error);
        throw error;
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return { readable, writable: input.writable };
}

class CompressionStream extends StreamPair<Uint8Array> {
  constructor(format: unknown) {
    super(codecStreams(compressor(format)));
  }
}
tagClass(CompressionStream, 'CompressionStream', ['readable', 'writable']);

class DecompressionStream extends StreamPair<Uint8Array> {
  constructor(format: unknown) {
    super(codecStreams(decompressor(format)));
  }
}
tagClass(DecompressionStream, 'DecompressionStream', ['readable', 'writable']);

export default (() => ({ CompressionStream, DecompressionStream })) satisfies Library<object>;
