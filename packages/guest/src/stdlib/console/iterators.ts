import { defineHidden, INSPECT, type Inspect, type InspectOptions } from '../classes.js';

const KINDS = new Map<unknown, string>([
  [Object.getPrototypeOf(new Map().keys()), 'Map'],
  [Object.getPrototypeOf(new Set().keys()), 'Set'],
]);

/**
 * JavaScript cannot look inside an iterator such as `map.keys()` without consuming it, so the inspector would show it
 * as empty. This reads such an iterator to its end, and replaces its `next` so that it yields the same items again.
 */
export function withIteratorPreview(value: unknown): unknown {
  const kind = typeof value === 'object' && value !== null && KINDS.get(Object.getPrototypeOf(value));
  if (!kind || !Object.isExtensible(value)) return value;
  const items = [...(value as Iterable<unknown>)];
  const again = items.values();
  defineHidden(value, 'next', () => again.next());
  return {
    [INSPECT]: (_: unknown, options: InspectOptions, inspect: Inspect) =>
      `[${kind} Iterator] {${inspect(items, options).slice(1, -1) || '  '}}`,
  };
}
