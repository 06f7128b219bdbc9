import { MAX_DEPTH } from '../limits.js';
import { exceeds } from '../payload.js';
import { RichDecoder, type DecodeOptions } from './decode.js';
import { CodecError, RICH_MARK, tooLarge, type Encoded } from './format.js';
import { parseInSlices } from './parse.js';

/** A slice of either size takes a few milliseconds to decode at worst. */
export const SLICE_CHARACTERS = 16_384;
const SLICE_NODES = 256;

/** A decoding in progress. It yields after each slice of work, and returns the value with its expanded size. */
export type Decoding = Generator<void, { value: unknown; bytes: number }>;

/** Decodes what a guest or a runner sent. Whatever the input, it throws only a CodecError. */
export function* decodeInSlices(encoded: Encoded, options: DecodeOptions, slice = SLICE_CHARACTERS): Decoding {
  const { maxBytes, subject } = options;
  if (exceeds(encoded, maxBytes)) throw tooLarge(subject, maxBytes);
  const { text, bytes } = encoded;
  try {
    if (text[0] !== RICH_MARK) return yield* parseInSlices(text, { maxBytes, subject, slice, maxDepth: MAX_DEPTH });
    // In the rich form the deepest object may hold a tagged primitive.
    const tree = yield* parseInSlices(text.slice(1), { maxBytes, subject, slice, maxDepth: MAX_DEPTH + 1 });
    const decoder = new RichDecoder(tree.value, bytes, options);
    while (decoder.advance(SLICE_NODES)) yield;
    return { value: decoder.value, bytes: Math.max(tree.bytes, decoder.size) };
  } catch (error) {
    if (error instanceof CodecError) throw error;
    throw new CodecError('malformed', 'a value is not in the form that the codec writes');
  }
}

/** Works like `decodeInSlices`, but runs to the end without pausing. */
export function decodeHostile(encoded: Encoded, options: DecodeOptions): unknown {
  const decoding = decodeInSlices(encoded, options, Infinity);
  for (;;) {
    const step = decoding.next();
    if (step.done) return step.value.value;
  }
}
