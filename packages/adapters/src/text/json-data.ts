export type JsonData = null | boolean | number | string | JsonData[] | { [key: string]: JsonData };

/**
 * Converts a guest's value to the closest JSON data, even where JSON.stringify would throw or give `{}`. BigInt, NaN,
 * Infinity, Date and RegExp become strings. Sets and bytes become arrays. A Map becomes an object if its keys are
 * strings, and otherwise an array of pairs. A cycle becomes "[Circular]".
 */
export function toJsonData(root: unknown): JsonData {
  // Each object is converted once. Walking every path of a dense cyclic graph would take factorial time.
  const converted = new Map<object, JsonData>();

  function record(entries: [string, unknown][]): JsonData {
    const present = entries.filter(([, item]) => item !== undefined);
    return Object.fromEntries(present.map(([key, item]) => [key, convert(item)]));
  }

  function convertObject(value: object): JsonData {
    if (value instanceof Date) return value.toJSON();
    if (value instanceof RegExp) return String(value);
    if (value instanceof ArrayBuffer) return Array.from(new Uint8Array(value));
    if (value instanceof DataView) return Array.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    if (value instanceof Error) {
      return record([
        ['name', value.name],
        ['message', value.message],
        ['cause', value.cause],
        ...Object.entries(value),
      ]);
    }
    if (value instanceof Map && [...value.keys()].every((key) => typeof key === 'string')) return record([...value]);
    return Symbol.iterator in value ? Array.from(value as Iterable<unknown>, convert) : record(Object.entries(value));
  }

  function convert(value: unknown): JsonData {
    if (value === undefined || value === null) return null;
    if (typeof value === 'boolean' || Number.isFinite(value)) return value as boolean | number;
    if (typeof value !== 'object') return typeof value === 'function' ? '[Function]' : String(value);
    if (!converted.has(value)) {
      converted.set(value, '[Circular]');
      converted.set(value, convertObject(value));
    }
    return converted.get(value) as JsonData;
  }

  return convert(root);
}
