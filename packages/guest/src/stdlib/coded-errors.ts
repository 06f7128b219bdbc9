// Errors with the `code` and wording that Node gives them, since programs and packages test for both.

function coded<T extends Error>(error: T, code: string): T {
  return Object.assign(error, { code });
}

function quote(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 28 ? `${value.slice(0, 25)}...` : value}'`;
  return typeof value === 'bigint' ? `${value}n` : Object.is(value, -0) ? '-0' : String(value);
}

function describe(value: unknown): string {
  if (value == null) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return `an instance of ${value.constructor?.name ?? 'Object'}`;
  return `type ${typeof value} (${quote(value)})`;
}

/** `expected` completes the words "must be", as in `of type string`. */
export function invalidType(name: string, expected: string, value: unknown): TypeError {
  const subject = name.endsWith(' argument') ? name : `"${name}" argument`;
  const message = `The ${subject} must be ${expected}. Received ${describe(value)}`;
  return coded(new TypeError(message), 'ERR_INVALID_ARG_TYPE');
}

export function invalidValue(name: string, value: unknown, reason = 'is invalid'): TypeError {
  const message = `The argument '${name}' ${reason}. Received ${Object(value) === value ? describe(value) : quote(value)}`;
  return coded(new TypeError(message), 'ERR_INVALID_ARG_VALUE');
}

export function outOfRange(name: string, range: string, value: unknown): RangeError {
  const isLarge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const shown = isLarge ? quote(value).replace(/\B(?=(\d{3})+n?$)/g, '_') : quote(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(new RangeError(message), 'ERR_OUT_OF_RANGE');
}

export function outOfBounds(name?: string): RangeError {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return coded(new RangeError(message), 'ERR_BUFFER_OUT_OF_BOUNDS');
}

export const invalidBufferSize = (bits: number): RangeError =>
  coded(new RangeError(`Buffer size must be a multiple of ${bits}-bits`), 'ERR_INVALID_BUFFER_SIZE');

export const unknownEncoding = (name: unknown): TypeError =>
  coded(new TypeError(`Unknown encoding: ${String(name)}`), 'ERR_UNKNOWN_ENCODING');

export const missingArguments = (message: string): TypeError => coded(new TypeError(message), 'ERR_MISSING_ARGS');
