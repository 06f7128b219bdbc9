import { isPlainObject } from './plain-object.js';

const MAX_DEPTH = 100;

export class NotJsonError extends Error {
  readonly path: PropertyKey[];

  constructor(path: PropertyKey[], message: string) {
    super(message);
    this.path = path;
  }
}

/**
 * Copies a value as JSON data, because JSON Schema cannot judge other values: NaN passes any range, and a Map passes as
 * any object. As in JSON.stringify, undefined properties are dropped and Dates become strings. The rest is refused.
 */
export function toJsonValue(root: unknown): unknown {
  const path: PropertyKey[] = [];

  function child(key: PropertyKey, value: unknown): unknown {
    if (path.push(key) > MAX_DEPTH) throw new NotJsonError(path, `a cycle, or nesting over ${MAX_DEPTH} deep`);
    const result = copy(value);
    path.pop();
    return result;
  }

  function copy(value: unknown): unknown {
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
      return value;
    }
    if (Array.isArray(value)) return Array.from(value, (item, index) => child(index, item));
    if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString();
    if (isPlainObject(value)) {
      const present = Object.entries(value).filter(([, item]) => item !== undefined);
      return Object.fromEntries(present.map(([key, item]) => [key, child(key, item)]));
    }
    const kind =
      value === undefined || typeof value === 'number' ? value : Object.prototype.toString.call(value).slice(8, -1);
    throw new NotJsonError(path, `expected JSON data, received ${kind}`);
  }

  return copy(root);
}
