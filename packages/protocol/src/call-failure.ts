import { CodecError, codecErrorKind } from './codec/format.js';
import { MAX_ERROR_TEXT } from './limits.js';

/** Everything that a guest learns about a failed call. It has no stack, which would reveal the caller's file paths. */
export interface CallFailure {
  name: string;
  message: string;
  code?: string | number;
  /** Set when a value was over `payloadBytes`. */
  tooLarge?: boolean;
  /** Set for a `CallParked`. A guest never sees this failure. */
  parked?: boolean;
}

/** Ends the serving of a durable run's call that has to wait for an answer. */
export class CallParked extends Error {}

function fieldsOf(thrown: unknown): Record<string, unknown> {
  if (typeof thrown !== 'object' || thrown === null) return { message: String(thrown) };
  try {
    const { name, message, code } = thrown as Record<string, unknown>;
    return { name, message, code };
  } catch {
    // One of the object's getters threw.
    return {};
  }
}

/** A failure is sent and stored as JSON, which has no NaN or Infinity. */
const isCode = (code: unknown): code is string | number =>
  Number.isFinite(code) || (typeof code === 'string' && code.length <= 256);

export function toCallFailure(thrown: unknown): CallFailure {
  const { name, message, code } = fieldsOf(thrown);
  return {
    name: typeof name === 'string' ? name.slice(0, 256) : 'Error',
    message: typeof message === 'string' ? message.slice(0, MAX_ERROR_TEXT) : 'The call failed without a message.',
    ...(isCode(code) ? { code } : {}),
    ...(codecErrorKind(thrown) === 'too-large' ? { tooLarge: true } : {}),
    ...(thrown instanceof CallParked ? { parked: true } : {}),
  };
}

/** An error that `toCallFailure` turns back into this failure. */
export function fromCallFailure({ name, message, code, tooLarge, parked }: CallFailure): Error {
  if (parked) return new CallParked();
  return Object.assign(tooLarge ? new CodecError('too-large', message) : new Error(message), { name, code });
}
