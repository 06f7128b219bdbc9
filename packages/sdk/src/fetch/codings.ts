import { pipeline, type Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';

// Like a browser's, these decoders accept an empty body and a body whose trailer is missing.
const unzip = (): Transform => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
  ['zstd', () => zlib.createZstdDecompress()],
]);

/** Undoes a Content-Encoding. It gives nothing for one that it does not know, or for a list of them. */
export function decompress(body: Readable, header: string | undefined): Readable | undefined {
  const coding = header?.trim().toLowerCase();
  if (!coding || coding === 'identity') return body;
  const decoder = DECODERS.get(coding)?.();
  return decoder && pipeline(body, decoder, () => {});
}
