import { MAX_DEPTH } from '../limits.js';
import { Cost } from './format.js';
import {
  builtins,
  getPrototypeOf,
  hasOwn,
  is,
  isArray,
  isFinite,
  keys,
  setAdd,
  setSize,
  values,
} from './intrinsics.js';

const objectPrototype = Object.prototype;
const arrayPrototype = Array.prototype;

/**
 * Decides how a value must be encoded. It is `plain` if JSON represents it without loss, `too-large` if no encoding of
 * it can fit in `maxBytes`, and otherwise `rich`.
 */
export function classifyValue(root: unknown, maxBytes: number): 'plain' | 'rich' | 'too-large' {
  // `for in` is the fastest way to visit keys, but it also finds any that have been added to Object.prototype.
  const polluted = typeof root === 'object' && keys(objectPrototype).length > 0;
  const seen = new builtins.Set<object>();
  let objects = 0;
  let textBytes = 0;
  let structureBytes = 0;

  function visit(value: unknown, depth: number): boolean {
    if (typeof value === 'string') return (textBytes += value.length + 2) <= maxBytes;
    if (typeof value === 'number') return isFinite(value) && !is(value, -0) && ++textBytes <= maxBytes;
    if (typeof value === 'boolean' || value === null) return (textBytes += 4) <= maxBytes;
    if (typeof value !== 'object' || depth >= MAX_DEPTH) return false;

    setAdd(seen, value);
    if (setSize(seen) !== ++objects || (structureBytes += Cost.Container) > maxBytes) return false;
    if (typeof (value as { toJSON?: unknown }).toJSON === 'function') return false;

    const prototype: unknown = getPrototypeOf(value);
    if (isArray(value)) {
      const { length } = value;
      if (prototype !== arrayPrototype || (textBytes += length) > maxBytes) return false;
      for (let index = 0; index < length; index++) if (!visit(value[index], depth + 1)) return false;
      // If there are more values than items, the array has named properties, which JSON would drop.
      return values(value).length === length;
    }

    if (prototype !== objectPrototype && prototype !== null) return false;
    for (const name in value) {
      if (polluted && !hasOwn(value, name)) continue;
      if ((structureBytes += Cost.Key) > maxBytes) return false;
      textBytes += name.length + 3;
      if (!visit((value as Record<string, unknown>)[name], depth + 1)) return false;
    }
    return true;
  }

  if (visit(root, 0)) return 'plain';
  return textBytes > maxBytes || structureBytes > maxBytes ? 'too-large' : 'rich';
}
