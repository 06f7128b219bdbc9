import {
  codecErrorKind,
  encode,
  exceeds,
  invalidOptions,
  toCallFailure,
  tooLarge,
  type Encoded,
} from '@hardwall/protocol';

/** A value that is already encoded, and is passed on as it is between a client, a daemon and a guest. */
export class EncodedValue {
  readonly encoded: Encoded;

  constructor(encoded: Encoded) {
    this.encoded = encoded;
  }
}

/** Encodes one of the caller's values for a guest. `subject` names the value in an error. */
export function encodeForGuest(value: unknown, subject: string, maxBytes: number, toJSON?: boolean): Encoded {
  const encoded =
    value instanceof EncodedValue
      ? value.encoded
      : encode(value, { maxBytes, subject, toJSON, isBuffer: Buffer.isBuffer });
  if (exceeds(encoded, maxBytes)) throw tooLarge(subject, maxBytes);
  return encoded;
}

/** Like `encodeForGuest`, for an option. A value that cannot be copied, or is too large, is the caller's mistake. */
export function encodeOption(value: unknown, name: string, maxBytes: number, toJSON?: boolean): Encoded {
  try {
    return encodeForGuest(value, name, maxBytes, toJSON);
  } catch (error) {
    const { message } = toCallFailure(error);
    throw invalidOptions(codecErrorKind(error) ? message : `${name} could not be read: ${message}`, error);
  }
}
