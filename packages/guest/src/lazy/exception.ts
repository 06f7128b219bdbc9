import type { Library } from '../library.js';
import { tagClass } from '../stdlib/classes.js';

/** The legacy numeric codes that Web IDL gives to some error names. */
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
    const isOptionsObject = typeof options === 'object' && options !== null;
    super(`${message}`, isOptionsObject ? options : undefined);
    const name = `${isOptionsObject ? (options.name ?? 'Error') : options}`;
    Object.defineProperty(this, 'name', { value: name, writable: true, configurable: true });
    // The stack is captured again, because its first line was written before the name was set.
    Error.captureStackTrace(this, new.target);
  }

  get code(): number {
    return Object.hasOwn(CODES, this.name) ? CODES[this.name]! : 0;
  }
}
tagClass(DOMException, 'DOMException');

export default (() => ({ DOMException })) satisfies Library<object>;
