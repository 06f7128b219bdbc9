// Plain data is its JSON. Anything else is RICH_MARK and then JSON in which each value that JSON lacks, and each
// object, is an array that starts with a tag. Objects are numbered as they are met, for `Reference` to name.

import { builtins } from './intrinsics.js';

export interface Encoded {
  text: string;
  /** The contents of buffers and typed arrays, one after another. */
  bytes?: Uint8Array | undefined;
}

export const RICH_MARK = '!';

export const enum Tag {
  Undefined,
  /** 'NaN', 'Infinity', '-Infinity' or '-0' */
  Number,
  /** hexadecimal digits, perhaps after a minus sign */
  BigInt,
  /** the number of an object already met */
  Reference,
  /** ...items */
  Array,
  /** length, ...(key, value): an array with holes or named properties */
  SparseArray,
  /** ...(key, value) */
  Object,
  /** time */
  Date,
  /** source, flags */
  RegExp,
  /** ...(key, value) */
  Map,
  /** ...items */
  Set,
  /** type, byte length */
  Bytes,
  /** name, message, stack or null, ...(key, enumerable, value) */
  Error,
  /** the primitive */
  Boxed,
  /** the handle of a retained function */
  Function,
}

/** What a part of a value counts against the size limit, where it costs its receiver more than its text does. */
export const enum Cost {
  Container = 16,
  Key = 12,
  Hole = 5,
  Builtin = 64,
  Error = 512,
  BigIntDigit = 8,
  RegExpCharacter = 32,
  /** With `u` or `v`, one `\p{…}` or range can stand for thousands of characters. */
  UnicodeRegExpCharacter = 4096,
  /** `\p{RGI_Emoji}` stands for thousands of strings, and takes milliseconds to compile. */
  EmojiRegExpCharacter = 65_536,
}

type CodecFault = 'too-large' | 'uncrossable' | 'malformed';

export class CodecError extends builtins.Error {
  override readonly name = 'DataCloneError';
  readonly #kind: CodecFault;

  constructor(kind: CodecFault, message: string) {
    super(message);
    this.#kind = kind;
  }

  /** Asks nothing of the value itself, which may be a guest's proxy. */
  static readonly kindOf = (thrown: unknown): CodecFault | undefined =>
    typeof thrown === 'object' && thrown !== null && #kind in thrown ? thrown.#kind : undefined;
}

/** Taken now, since a guest that catches a CodecError can reach the class. */
export const codecFault = CodecError.kindOf;

export function tooLarge(subject: string, maxBytes: number): CodecError {
  return new CodecError(
    'too-large',
    `${subject} is over the limit of ${maxBytes} bytes (limits.payloadBytes). Pass less: filter, count or page the data.`,
  );
}
