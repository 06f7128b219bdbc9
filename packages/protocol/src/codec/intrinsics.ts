// The codec also runs inside the isolate, where guest code may replace any built-in. This file captures the originals
// before any guest code runs.

const { bind, call } = Function.prototype;
const uncurry = bind.bind(call) as <F>(method: unknown) => F;

export const {
  defineProperty,
  getOwnPropertyDescriptor,
  getOwnPropertyNames,
  getPrototypeOf,
  hasOwn,
  is,
  keys,
  values,
} = Object;
const { assign, create } = Object;
export const { isArray } = Array;
export const { isView } = ArrayBuffer;
export const { isFinite, isSafeInteger } = Number;
export const { parse, stringify } = JSON;
export const { apply } = Reflect;

export const builtins = {
  Array,
  BigInt,
  Date,
  Error,
  Map,
  Number,
  Object,
  RegExp,
  Set,
  String,
  Uint8Array,
  toStringTag: Symbol.toStringTag,
} as const;

function getter<T>(prototype: object, key: PropertyKey): (self: unknown) => T {
  return uncurry(getOwnPropertyDescriptor(prototype, key)!.get);
}

type ForEach = (self: unknown, visit: (value: unknown, key: unknown) => void) => void;

export const objectTag = uncurry<(self: unknown) => string>(Object.prototype.toString);
export const inherits = uncurry<(prototype: object, value: unknown) => boolean>(Object.prototype.isPrototypeOf);
export const slice = uncurry<(self: string, start: number, end?: number) => string>(String.prototype.slice);
export const indexOf = uncurry<(self: string, part: string, from?: number) => number>(String.prototype.indexOf);
export const bigintText = uncurry<(self: bigint, radix: number) => string>(BigInt.prototype.toString);
export const dateTime = uncurry<(self: unknown) => number>(Date.prototype.getTime);
export const regExpSource = getter<string>(RegExp.prototype, 'source');
export const regExpFlags = getter<string>(RegExp.prototype, 'flags');
export const regExpExec = uncurry<(self: RegExp, text: string) => unknown>(RegExp.prototype.exec);
export const mapGet = uncurry<<K, V>(self: Map<K, V>, key: K) => V | undefined>(Map.prototype.get);
export const mapSet = uncurry<<K, V>(self: Map<K, V>, key: K, value: V) => void>(Map.prototype.set);
export const mapForEach = uncurry<ForEach>(Map.prototype.forEach);
export const mapSize = getter<number>(Map.prototype, 'size');
export const setAdd = uncurry<<V>(self: Set<V>, value: V) => void>(Set.prototype.add);
export const setForEach = uncurry<ForEach>(Set.prototype.forEach);
export const setSize = getter<number>(Set.prototype, 'size');
export const bufferLength = getter<number>(ArrayBuffer.prototype, 'byteLength');

const typedArray: object = getPrototypeOf(Uint8Array.prototype);
export const typedArrayName = getter<string | undefined>(typedArray, Symbol.toStringTag);
export const copyBytes = uncurry<(target: Uint8Array, source: Uint8Array, offset: number) => void>(
  Uint8Array.prototype.set,
);

export interface ViewFields {
  buffer(view: unknown): ArrayBuffer;
  byteOffset(view: unknown): number;
  byteLength(view: unknown): number;
}

function viewFields(prototype: object): ViewFields {
  return {
    buffer: getter(prototype, 'buffer'),
    byteOffset: getter(prototype, 'byteOffset'),
    byteLength: getter(prototype, 'byteLength'),
  };
}

export const typedArrayFields = viewFields(typedArray);
export const dataViewFields = viewFields(DataView.prototype);

/** Creates an object with no prototype, so that a lookup in it never finds an inherited property. */
export function dictionary<T>(entries?: Record<string, T>): Record<string | number, T | undefined> {
  return assign(create(null), entries);
}

export const viewTypes = dictionary<new (buffer: ArrayBuffer) => object>({
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array: Reflect.get(globalThis, 'Float16Array'),
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
});

export const errorTypes = dictionary({
  Error,
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
} as unknown as Record<string, ErrorConstructor>);

export const unboxers = dictionary<(self: unknown) => unknown>({
  Boolean: uncurry(Boolean.prototype.valueOf),
  Number: uncurry(Number.prototype.valueOf),
  String: uncurry(String.prototype.valueOf),
  BigInt: uncurry(BigInt.prototype.valueOf),
});

/**
 * Creates an own data property. Unlike an assignment, it never calls an inherited setter, such as that of `__proto__`.
 */
export function define(target: object, key: PropertyKey, value: unknown, enumerable = true): void {
  defineProperty(target, key, { __proto__: null, value, enumerable, writable: true, configurable: true } as object);
}
