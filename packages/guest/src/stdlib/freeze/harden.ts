import { allowOverride } from './overrides.js';

const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** Nothing inherits from these in ordinary code, and strings are faster when their methods stay data. */
const NEVER_EXTENDED = new Set<object>([String, Number, Boolean, BigInt, Symbol].map((type) => type.prototype));
/** Subclasses assign statics over these: `Buffer.from = …`. */
const EXTENDED_CONSTRUCTORS = new Set<object>([Array, Promise, Object.getPrototypeOf(Uint8Array)]);

function isInheritedFrom(object: object): boolean {
  return EXTENDED_CONSTRUCTORS.has(object) || (Object.hasOwn(object, 'constructor') && !NEVER_EXTENDED.has(object));
}

const hardened = new WeakSet<object>();

/** Freezes all that can be reached from `roots` by properties and prototypes. */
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
