import { invalidType, outOfRange } from '../coded-errors.js';

export { invalidType, outOfRange };

/** Makes an error with one of Node's codes. */
export function codedError(type: ErrorConstructor, code: string, message: string): Error {
  return Object.assign(new type(message), { code });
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
