import { allowOverride } from './overrides.js';

const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** Ordinary code never inherits from these, and strings are faster when their methods remain data properties. */
const NEVER_EXTENDED = new Set<object>([String, Number, Boolean, BigInt, Symbol].map((type) => type.prototype));
/** Subclasses of these constructors assign over the static methods that they inherit, as in `Buffer.from = …`. */
const EXTENDED_CONSTRUCTORS = new Set<object>([Array, Promise, Object.getPrototypeOf(Uint8Array)]);

function isInheritedFrom(object: object): boolean {
  return EXTENDED_CONSTRUCTORS.has(object) || (Object.hasOwn(object, 'constructor') && !NEVER_EXTENDED.has(object));
}

const hardened = new WeakSet<object>();

/** Freezes every object that can be reached from `roots` through properties and prototypes. */
export function harden(roots: unknown[]): void {
  const pending = [...roots];
  while (pending.length > 0) {
    const object = pending.pop();
    if (!isObject(object) || hardened.has(object)) continue;
    hardened.add(object);
    pending.push(Object.getPrototypeOf(object));

    const overridable = isInheritedFrom(object);
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set, writable, configurable } = Object.getOwnPropertyDescriptor(object, key)!;
      if (isObject(value)) pending.push(value);
      else if (get || set) pending.push(get, set);
      if (overridable && writable && configurable && typeof key === 'string') allowOverride(object, key, value);
    }
    Object.freeze(object);
  }
}
