import { CodecError, type CallFailure } from '@hardwall/protocol';

/** An error that `toCallFailure` turns back into this failure. */
export function fromCallFailure({ name, message, code, tooLarge }: CallFailure): Error {
  return Object.assign(tooLarge ? new CodecError('too-large', message) : new Error(message), { name, code });
}
