/** The size is a multiple of three and of two, so that a chunk never splits a base64 group or a UTF-16 code unit. */
const CHUNK_BYTES = 3 * 2 ** 14;

/**
 * Converts bytes to text one chunk at a time. The packages build text by appending a character or two, which V8 stores
 * as a rope that takes about 30 bytes for each append. A few megabytes would fill the isolate, so each chunk's text is
 * flattened before the next is converted.
 */
export function toTextInChunks(bytes: Uint8Array, toText: (chunk: Uint8Array) => string): string {
  if (bytes.length <= CHUNK_BYTES) return toText(bytes);
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    // Slicing a string makes V8 flatten it.
    text += ` ${toText(bytes.subarray(at, at + CHUNK_BYTES))}`.slice(1);
  }
  return text;
}
