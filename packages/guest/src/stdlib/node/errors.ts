/** Makes an error with one of Node's codes. */
export function codedError(type: ErrorConstructor, code: string, message: string): Error {
  return Object.assign(new type(message), { code });
}

function describeReceived(value: unknown): string {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return `an instance of ${value.constructor?.name ?? 'Object'}`;
  return `type ${typeof value} (${typeof value === 'string' ? `'${value.slice(0, 25)}'` : String(value)})`;
}

/** `expected` completes the words "must be", as in `of type string`. */
export function invalidType(name: string, expected: string, value: unknown): Error {
  const message = `The "${name}" argument must be ${expected}. Received ${describeReceived(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

export function outOfRange(name: string, range: string, value: unknown): Error {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${value}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

export function requireFunction(name: string, value: unknown): asserts value is (...args: unknown[]) => unknown {
  if (typeof value !== 'function') throw invalidType(name, 'of type function', value);
}

export function requireInteger(name: string, value: unknown, min: number, max: number): asserts value is number {
  if (typeof value !== 'number') throw invalidType(name, 'of type number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

export function abortError(signal: AbortSignal): Error {
  const error = new Error('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

/** Returns a function that throws, in place of one that the sandbox cannot have. It also works with `new`. */
export function unavailable(name: string, advice: string): () => never {
  return function (): never {
    const message = `${name} is not available in this sandbox. ${advice}`;
    throw codedError(Error, 'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM', message);
  };
}

/** Returns an `unavailable` function for each of these names, which are separated by white space. */
export function unavailableMembers(module: string, names: string, advice: string): Record<string, () => never> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, unavailable(`${module}.${name}`, advice)]));
}
