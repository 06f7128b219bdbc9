import type { Library } from '../library.js';
import { loadBlobs } from '../stdlib/blob/load.js';
import { defineHidden } from '../stdlib/classes.js';
import { domException } from '../stdlib/dom-exception.js';
import { loadPart } from '../stdlib/parts.js';
import { host } from '../stdlib/scope.js';

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = [Boolean, Number, String, BigInt];
const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)!.get!;

function throwCloneError(what: string): never {
  throw domException(`${what} could not be cloned.`, 'DataCloneError');
}

function cloneError(error: Error): Error {
  if (error[Symbol.toStringTag as never] === 'DOMException') {
    return new (loadPart('exception').DOMException)(error.message, error.name);
  }
  const copy = new (ERRORS.find((type) => type.name === error.name) ?? Error)(error.message);
  defineHidden(copy, 'stack', error.stack);
  return copy;
}

function cloneView(view: ArrayBufferView, buffer: ArrayBuffer): object {
  if (view instanceof DataView) return new DataView(buffer, view.byteOffset, view.byteLength);
  const type = host.intrinsics[typedArrayName.call(view)] as Uint8ArrayConstructor;
  return new type(buffer, view.byteOffset, (view as Uint8Array).length);
}

function cloneBlob(value: object): object {
  const { Blob, File } = loadBlobs();
  if (value instanceof File) return new File([value], value.name, value);
  return value instanceof Blob ? new Blob([value], value) : {};
}

/** Returns an object of the same kind as `value`, without the values that it contains. Those are copied in later. */
function emptyCopy(value: object, clone: (value: unknown) => unknown): object {
  if (Array.isArray(value)) return Object.assign([], { length: value.length });
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof Error) return cloneError(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) return cloneView(value, clone(value.buffer) as ArrayBuffer);
  if (BOXES.some((box) => value instanceof box)) return Object(value.valueOf());
  // Objects such as a promise, a WeakMap or a URL have a tag and keep their state out of sight, so they cannot be
  // cloned. A guest's own class with a tag is told apart by having enumerable properties.
  const tag: unknown = value[Symbol.toStringTag as never];
  if (tag === 'Blob' || tag === 'File') return cloneBlob(value);
  return typeof tag === 'string' && Object.keys(value).length === 0 ? throwCloneError(`#<${tag}>`) : {};
}

function structuredClone(root: unknown, options?: { transfer?: Iterable<unknown> }): unknown {
  if (arguments.length === 0) throw new TypeError('structuredClone needs a value to clone.');
  const transfer = [...(options?.transfer ?? [])];
  if (!transfer.every((item) => item instanceof ArrayBuffer)) {
    throw domException('Only an ArrayBuffer can be transferred.', 'DataCloneError');
  }

  const copies = new Map<object, object>();
  function clone(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') throwCloneError(String(value));
    if (typeof value !== 'object' || value === null) return value;
    if (!copies.has(value)) copies.set(value, emptyCopy(value, clone));
    return copies.get(value);
  }

  const result = clone(root);
  // Iterating a Map also visits the entries that are added meanwhile, so deep nesting needs no recursion.
  for (const [value, copy] of copies) {
    if (copy instanceof Map) {
      for (const [key, item] of value as Map<unknown, unknown>) copy.set(clone(key), clone(item));
    } else if (copy instanceof Set) {
      for (const item of value as Set<unknown>) copy.add(clone(item));
    } else if (copy instanceof Error) {
      if (Object.hasOwn(value, 'cause')) defineHidden(copy, 'cause', clone((value as Error).cause));
    } else if (Array.isArray(copy) || Object.getPrototypeOf(copy) === Object.prototype) {
      for (const key of Object.keys(value)) {
        const item = clone(Reflect.get(value, key));
        if (key in copy)
          Object.defineProperty(copy, key, { value: item, writable: true, enumerable: true, configurable: true });
        else (copy as Record<string, unknown>)[key] = item;
      }
    }
  }
  for (const buffer of transfer) buffer.transfer(0);
  return result;
}

export default (() => ({ structuredClone })) satisfies Library<object>;
