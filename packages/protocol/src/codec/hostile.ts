import { MAX_DEPTH } from '../limits.js';
import { encodedBytes } from '../payload.js';
import { decode, type DecodeOptions } from './decode.js';
import { CodecError, Cost, RICH_MARK, tooLarge, type Encoded } from './format.js';

/** Decodes what a guest or a runner sent. Whatever the input, it throws only a CodecError, and soon. */
export function decodeHostile(encoded: Encoded, options: DecodeOptions): unknown {
  if (encodedBytes(encoded) > options.maxBytes) {
    throw tooLarge(options.subject, options.maxBytes);
  }
  inspect(encoded.text, options);
  try {
    return decode(encoded, options);
  } catch (error) {
    if (error instanceof CodecError) throw error;
    throw new CodecError('malformed', 'a value is not in the form that the codec writes');
  }
}

/** Bounds nesting and structure before JSON.parse, which cannot be stopped, builds any of it. */
function inspect(text: string, { maxBytes, subject }: DecodeOptions): void {
  // In the rich form the deepest object may hold a tagged primitive.
  const maxDepth = MAX_DEPTH + (text[0] === RICH_MARK ? 1 : 0);
  let depth = 0;
  let structureBytes = 0;
  for (let at = 0; at < text.length; at++) {
    switch (text[at]) {
      case '"':
        for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
        break;
      case '[':
      case '{':
        structureBytes += Cost.Container;
        if (++depth > maxDepth)
          throw new CodecError('malformed', `a value is nested more than ${MAX_DEPTH} levels deep`);
        break;
      case ']':
      case '}':
        depth--;
        break;
      case ':':
        structureBytes += Cost.Key;
    }
  }
  if (structureBytes > maxBytes) throw tooLarge(`${subject}, at its expanded size,`, maxBytes);
}
