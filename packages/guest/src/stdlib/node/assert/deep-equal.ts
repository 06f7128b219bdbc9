// Node's three kinds of deep comparison. The `assert` package is not used, since it finds any two URLs equal.

import { viewBytes } from '../../bytes.js';

/** Under `partial`, the actual value may have more than the expected one. */
export type Mode = 'loose' | 'strict' | 'partial';

type Fields = Record<PropertyKey, unknown>;

const { toString, propertyIsEnumerable } = Object.prototype;
const BOXES = [Number, String, Boolean, BigInt, Symbol];

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isIndex = (key: PropertyKey): boolean => typeof key === 'string' && `${+key >>> 0}` === key;

class Comparison {
  readonly #mode: Mode;
  /** The pairs that are being compared. Meeting one again is a cycle, which makes no difference. */
  readonly #open = new Map<object, Set<object>>();

  constructor(mode: Mode) {
    this.#mode = mode;
  }

  equal(a: unknown, b: unknown): boolean {
    if (Object.is(a, b)) return true;
    if (!isObject(a) && !isObject(b)) return this.#mode === 'loose' && a == b; // oxlint-disable-line eqeqeq
    if (!isObject(a) || !isObject(b) || toString.call(a) !== toString.call(b)) return false;
    if (this.#mode === 'strict' && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;

    const partners = this.#open.get(a) ?? new Set();
    if (partners.has(b)) return true;
    this.#open.set(a, partners.add(b));
    const equal = this.#contents(a, b) && this.#properties(a as Fields, b as Fields);
    partners.delete(b);
    if (partners.size === 0) this.#open.delete(a);
    return equal;
  }

  /** Compares what is not in ordinary properties. Both values are of one kind. */
  #contents<T extends object>(a: T, b: T): boolean {
    const same = (...keys: string[]): boolean =>
      keys.every((key) => this.equal((a as Fields)[key], (b as Fields)[key]));
    if (Array.isArray(a)) return this.#sequence(a, b as unknown[]);
    if (a instanceof Date) return Object.is(a.getTime(), (b as Date).getTime());
    if (a instanceof RegExp) return same('source', 'flags', 'lastIndex');
    if (a instanceof Error) {
      const expects = (key: string): boolean => this.#mode !== 'partial' || Boolean((b as Fields)[key]);
      return same(...['name', 'message', 'cause', 'errors'].filter(expects));
    }
    if (a instanceof Set || a instanceof Map) return this.#collection(a, b as typeof a);
    if (a instanceof WeakMap || a instanceof WeakSet || a instanceof Promise) return false;
    if (BOXES.some((box) => a instanceof box)) return Object.is(a.valueOf(), b.valueOf());
    if (toString.call(a) === '[object URL]') return same('href');
    const bytes = viewBytes(a);
    return !bytes || this.#sequence(bytes, viewBytes(b)!);
  }

  #sequence(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
    if (this.#mode === 'partial') {
      let matched = 0;
      for (let at = 0; at < a.length && matched < b.length; at++) if (this.equal(a[at], b[matched])) matched++;
      return matched === b.length;
    }
    if (a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (at in a !== at in b || !this.equal(a[at], b[at])) return false;
    return true;
  }

  #collection(a: Set<unknown> | Map<unknown, unknown>, b: typeof a): boolean {
    if (this.#mode !== 'partial' && a.size !== b.size) return false;
    // Most keys are found directly. Each of the others needs a partner of its own, which takes a search.
    const valueOf = (from: typeof a, key: unknown): unknown => (from instanceof Map ? from.get(key) : undefined);
    const found = new Set([...b.keys()].filter((key) => a.has(key) && this.equal(valueOf(a, key), valueOf(b, key))));
    const spare = new Set([...a.keys()].filter((key) => !found.has(key)));
    for (const key of b.keys()) {
      if (found.has(key)) continue;
      const { size } = spare;
      for (const other of spare) {
        if (this.equal(other, key) && this.equal(valueOf(a, other), valueOf(b, key)) && spare.delete(other)) break;
      }
      if (spare.size === size) return false;
    }
    return true;
  }

  #properties(a: Fields, b: Fields): boolean {
    const keys = this.#keys(b);
    if (this.#mode !== 'partial' && keys.length !== this.#keys(a).length) return false;
    return keys.every((key) => propertyIsEnumerable.call(a, key) && this.equal(a[key], b[key]));
  }

  #keys(object: object): PropertyKey[] {
    // Listing a view's keys would make a string for each byte, and a URL keeps its internals under a symbol.
    if (ArrayBuffer.isView(object) || toString.call(object) === '[object URL]') return [];
    const names = Array.isArray(object) ? Object.keys(object).filter((key) => !isIndex(key)) : Object.keys(object);
    const symbols = this.#mode === 'loose' ? [] : Object.getOwnPropertySymbols(object);
    return [...names, ...symbols.filter((key) => propertyIsEnumerable.call(object, key))];
  }
}

export function deepEqual(actual: unknown, expected: unknown, mode: Mode): boolean {
  return new Comparison(mode).equal(actual, expected);
}
