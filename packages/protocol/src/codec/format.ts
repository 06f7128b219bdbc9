// The format of an encoded value. Plain data is encoded as its JSON. Any other value uses the rich form, which is
// RICH_MARK followed by tagged JSON. There, each object and each value that JSON lacks is an array that starts with a
// `Tag`. Objects are numbered in the order that they are met, so that `Tag.Reference` can refer to one.

import { builtins } from './intrinsics.js';

export interface Encoded {
  text: string;
  /** The contents of buffers and typed arrays, one after another. */
  bytes?: Uint8Array | undefined;
}

export const RICH_MARK = '!';

/** The first item of a tagged array. Each comment lists the items that follow the tag. */
export const enum Tag {
  Undefined,
  /** One of 'NaN', 'Infinity', '-Infinity' and '-0'. */
  Number,
  /** Hexadecimal digits, with a minus sign if the value is negative. */
  BigInt,
  /** The number of an object that was met earlier. */
  Reference,
  /** The items. */
  Array,
  /** The length, then each key and its value. This is for an array with holes or named properties. */
  SparseArray,
  /** Each key and its value. */
  Object,
  /** The time in milliseconds. */
  Date,
  /** The source, then the flags. */
  RegExp,
  /** Each key and its value. */
  Map,
  /** The items. */
  Set,
  /**
   * The name of the type, then the length in bytes. The contents are in `Encoded.bytes`. A Buffer is a Uint8Array with
   * `true` as a third item, which a decoder may ignore.
   */
  Bytes,
  /**
   * The name, the message and the stack (or null), then each property's key, whether it is enumerable, and its value.
   */
  Error,
  /** The primitive value. */
  Boxed,
  /** The handle of a retained function. */
  Function,
}

/**
 * The bytes that each part of a value counts against the size limit. These parts cost the receiver more memory or time
 * than their text suggests. The total for a value is called its expanded size.
 */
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

export type CodecErrorKind = 'too-large' | 'unsupported' | 'malformed';

export class CodecError extends builtins.Error {
  override readonly name = 'DataCloneError';
  readonly #kind: CodecErrorKind;

  constructor(kind: CodecErrorKind, message: string) {
    super(message);
    this.#kind = kind;
  }

  /** Checks a private field, which runs no code of the thrown value, even if that is a guest's proxy. */
  static readonly kindOf = (thrown: unknown): CodecErrorKind | undefined =>
    typeof thrown === 'object' && thrown !== null && #kind in thrown ? thrown.#kind : undefined;
}

/** This is captured now, because a guest that catches a CodecError can reach the class and replace the method. */
export const codecErrorKind = CodecError.kindOf;

export function tooLarge(subject: string, maxBytes: number): CodecError {
  return new CodecError(
    'too-large',
    `${subject} is over the limit of ${maxBytes} bytes (limits.payloadBytes). Pass less: filter, count or page the data.`,
  );
}
