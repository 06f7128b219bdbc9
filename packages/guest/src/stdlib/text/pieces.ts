/** A multiple of three for base64, and of two for UTF-16. */
const PIECE_BYTES = 3 * 2 ** 14;

/**
 * The packages build text a character or two at a time, which V8 keeps as a tree of some 30 bytes for each step. A few
 * megabytes would fill the isolate, so each piece is made flat before the next.
 */
export function textInPieces(bytes: Uint8Array, toText: (piece: Uint8Array) => string): string {
  if (bytes.length <= PIECE_BYTES) return toText(bytes);
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    // Slicing flattens a string.
    text += ` ${toText(bytes.subarray(at, at + PIECE_BYTES))}`.slice(1);
  }
  return text;
}
