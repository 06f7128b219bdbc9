import type { Library } from '../library.js';
import { brand } from '../stdlib/classes.js';

/** Web IDL's legacy codes. */
const CODES: Record<string, number> = {
  IndexSizeError: 1,
  HierarchyRequestError: 3,
  WrongDocumentError: 4,
  InvalidCharacterError: 5,
  NoModificationAllowedError: 7,
  NotFoundError: 8,
  NotSupportedError: 9,
  InUseAttributeError: 10,
  InvalidStateError: 11,
  SyntaxError: 12,
  InvalidModificationError: 13,
  NamespaceError: 14,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  SecurityError: 18,
  NetworkError: 19,
  AbortError: 20,
  URLMismatchError: 21,
  QuotaExceededError: 22,
  TimeoutError: 23,
  InvalidNodeTypeError: 24,
  DataCloneError: 25,
};

class DOMException extends Error {
  constructor(message: unknown = '', options: string | { name?: string; cause?: unknown } = 'Error') {
    const isBag = typeof options === 'object' && options !== null;
    super(`${message}`, isBag ? options : undefined);
    const name = `${isBag ? (options.name ?? 'Error') : options}`;
    Object.defineProperty(this, 'name', { value: name, writable: true, configurable: true });
    // The first line of the stack was written before the name was known.
    Error.captureStackTrace(this, new.target);
  }

  get code(): number {
    return Object.hasOwn(CODES, this.name) ? CODES[this.name]! : 0;
  }
}
brand(DOMException, 'DOMException');

export default (() => ({ DOMException })) satisfies Library<object>;
