type Serialisable = { toJSON?: () => unknown };

/**
 * Copies a tool's result for the guest. Frameworks send results as JSON, so apps rely on `toJSON` being called, often
 * to hide a field, and on functions being dropped. This copy does both. Unlike JSON, it keeps the types that the guest
 * can receive directly, such as dates, bytes and maps.
 */
export function toolOutput(root: unknown): unknown {
  const copies = new Map<object, unknown>();

  function copy(given: unknown): unknown {
    if (given instanceof Date || ArrayBuffer.isView(given)) return given;
    if (copies.has(given as object)) return copies.get(given as object);
    const source = given as Serialisable | null | undefined;
    const value = typeof source?.toJSON === 'function' ? source.toJSON() : given;
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null) return value;

    // Each copy is recorded before it is filled, so that a cyclic value does not recurse forever.
    const begin = <T>(empty: T): T => {
      copies.set(given as object, empty);
      return empty;
    };
    if (Array.isArray(value)) {
      const array = begin<unknown[]>([]);
      for (const item of value) array.push(copy(item));
      return array;
    }
    if (value instanceof Map) {
      const map = begin(new Map());
      for (const [key, item] of value) map.set(copy(key), copy(item));
      return map;
    }
    if (value instanceof Set) {
      const set = begin(new Set());
      for (const item of value) set.add(copy(item));
      return set;
    }
    if (Object.prototype.toString.call(value) !== '[object Object]') return value;
    // With no prototype, `__proto__` is a key like any other.
    const object = begin(Object.create(null));
    for (const [key, item] of Object.entries(value)) if (typeof item !== 'function') object[key] = copy(item);
    return object;
  }

  return copy(root);
}
