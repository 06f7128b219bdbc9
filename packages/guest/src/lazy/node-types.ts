// `util.types`. It is a part of its own because packages such as lodash read it as they load.

import type { Library } from '../library.js';

type Test = (value: unknown) => boolean;

const getter = (prototype: object, key: PropertyKey): (() => unknown) => {
  return Object.getOwnPropertyDescriptor(prototype, key)!.get!;
};
const typedArrayName = getter(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);
const { toString } = Object.prototype;

const tagged =
  (...tags: string[]): Test =>
  (value) =>
    tags.includes(toString.call(value).slice('[object '.length, -1));

/** Tests whether a built-in method accepts the value as its receiver, which no look-alike passes. */
const branded =
  (type: { prototype: object; name: string }, method: (...args: never[]) => unknown): Test =>
  (value) => {
    // Throwing is slow, so most other values are ruled out first.
    if (typeof value !== 'object' || !(tagged(type.name)(value) || value instanceof (type as never))) return false;
    try {
      Reflect.apply(method, value, []);
      return true;
    } catch {
      return false;
    }
  };

const boxes = Object.fromEntries(
  [Boolean, Number, String, Symbol, BigInt].map((type) => [
    `is${type.name}Object`,
    branded(type, type.prototype.valueOf),
  ]),
);

const typedArrays = Object.fromEntries(
  'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'
    .split(' ')
    .map((kind) => [`is${kind}Array`, (value: unknown) => typedArrayName.call(value) === `${kind}Array`]),
);

const isArrayBuffer = branded(ArrayBuffer, getter(ArrayBuffer.prototype, 'byteLength'));
const never: Test = () => false;

const types: Record<string, Test> = {
  ...boxes,
  ...typedArrays,
  isBoxedPrimitive: (value) => Object.values(boxes).some((test) => test(value)),
  isTypedArray: (value) => typedArrayName.call(value) !== undefined,
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: (value) => ArrayBuffer.isView(value) && typedArrayName.call(value) === undefined,
  isArrayBuffer,
  isAnyArrayBuffer: isArrayBuffer,
  isDate: branded(Date, Date.prototype.getTime),
  isRegExp: branded(RegExp, getter(RegExp.prototype, 'source')),
  isMap: branded(Map, Map.prototype.has),
  isSet: branded(Set, Set.prototype.has),
  isWeakMap: branded(WeakMap, WeakMap.prototype.has),
  isWeakSet: branded(WeakSet, WeakSet.prototype.has),
  isNativeError: Error.isError,
  isPromise: (value) => value instanceof Promise,
  isArgumentsObject: tagged('Arguments'),
  isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isGeneratorFunction: tagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: tagged('Generator', 'AsyncGenerator'),
  isMapIterator: tagged('Map Iterator'),
  isSetIterator: tagged('Set Iterator'),
  isModuleNamespaceObject: tagged('Module'),
  isCryptoKey: tagged('CryptoKey'),
  isKeyObject: tagged('KeyObject'),
  // A guest has none of the first two, and JavaScript cannot tell a proxy from its target.
  isSharedArrayBuffer: never,
  isExternal: never,
  isProxy: never,
};

export default (() => ({ types })) satisfies Library<object>;
