import { TextDecoder } from '@exodus/bytes/encoding.js';
import type { Library } from '../library.js';

/** A decoder that has the tables of the Chinese, Japanese and Korean encodings. */
export default (() => ({ TextDecoder })) satisfies Library<object>;
