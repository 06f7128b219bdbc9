import * as pako from 'pako';
import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { codedError, invalidType, requireFunction, unavailableMembers } from '../stdlib/node/errors.js';
import { FORMATS, ZlibEngine, type Format, type ZlibOptions } from '../stdlib/node/zlib-engine.js';
import { streamClass } from '../stdlib/node/zlib-stream.js';

function bytesOf(data: unknown): Uint8Array {
  const bytes = typeof data === 'string' ? Buffer.from(data) : viewBytes(data);
  if (bytes) return bytes;
  throw invalidType('buffer', 'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer', data);
}

function convert(format: Format, bytes: Uint8Array, options: ZlibOptions): Buffer {
  const { finishFlush = pako.Z_FINISH, maxOutputLength = Infinity } = options;
  const blocks: Buffer[] = [];
  let length = 0;
  for (const block of new ZlibEngine(format, options).process(bytes, finishFlush)) {
    blocks.push(block);
    if ((length += block.length) > maxOutputLength)
      throw codedError(
        RangeError,
        'ERR_BUFFER_TOO_LARGE',
        `Cannot create a Buffer larger than ${maxOutputLength} bytes`,
      );
  }
  return Buffer.concat(blocks);
}

function convertLater(format: Format, data: unknown, rest: unknown[]): void {
  const bytes = bytesOf(data);
  const callback = rest.pop();
  requireFunction('callback', callback);
  setImmediate(() => {
    let result;
    try {
      result = convert(format, bytes, rest[0] ?? {});
    } catch (error) {
      return callback(error);
    }
    return callback(null, result);
  });
}

let crcTable: Uint32Array | undefined;

/** pako does not export its own. */
function crc32(data: unknown, start = 0): number {
  crcTable ??= Uint32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
  return ~bytesOf(data).reduce((crc, byte) => crcTable![(crc ^ byte) & 0xff]! ^ (crc >>> 8), ~start) >>> 0;
}

const constants = {
  ...Object.fromEntries(Object.entries(pako).filter(([name]) => name.startsWith('Z_'))),
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
};

const zlib: Record<string, unknown> = {
  ...constants,
  constants,
  crc32,
  ...unavailableMembers(
    'zlib',
    `brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync createBrotliCompress createBrotliDecompress
      zstdCompress zstdCompressSync zstdDecompress zstdDecompressSync createZstdCompress createZstdDecompress`,
    'Use gzip or deflate.',
  ),
};

for (const format of Object.keys(FORMATS) as Format[]) {
  const name = format[0]!.toLowerCase() + format.slice(1);
  zlib[name] = (data: unknown, ...rest: unknown[]) => convertLater(format, data, rest);
  zlib[`${name}Sync`] = (data: unknown, options?: ZlibOptions) => convert(format, bytesOf(data), options ?? {});
  zlib[`create${format}`] = (options?: ZlibOptions) => new (zlib[format] as ReturnType<typeof streamClass>)(options);
  defineLazily(zlib, { [format]: () => streamClass(format) });
}

export default (() => ({ zlib })) satisfies Library<object>;
