/**
 * Marks the getters that `allowOverride` creates. It is a registered symbol because the inspector's bundle has its own
 * copy of this file.
 */
const OVERRIDABLE = Symbol.for('hardwall.overridable');

/**
 * Assigning to a property fails if the object inherits that property from a frozen prototype, so `this.name = …` would
 * throw in every Error subclass. This replaces the prototype's property with an accessor, whose setter creates an own
 * property just as the assignment did before freezing.
 */
export function allowOverride(home: object, key: string, value: unknown): void {
  // These are an arrow function and a method because an ordinary function has a `prototype` object to freeze too.
  const { get, set } = {
    get: (): unknown => value,
    set(this: object, replacement: unknown): void {
      if (this === home) throw new TypeError(`Cannot change the built-in '${key}': this run has frozen intrinsics.`);
      const attributes = Object.hasOwn(this, key) ? {} : { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, key, { ...attributes, value: replacement });
    },
  };
  Object.defineProperty(get, OVERRIDABLE, { value: true });
  Object.defineProperty(home, key, { get: Object.freeze(get), set: Object.freeze(set) });
}

/** Works like `Object.getOwnPropertyDescriptor`, but describes a property as it was before it was frozen. */
export function unfrozenDescriptor(target: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = Object.getOwnPropertyDescriptor(target, key);
  if (!descriptor) return undefined;
  const { get, enumerable } = descriptor;
  if (!('value' in descriptor) && !(get && Object.hasOwn(get, OVERRIDABLE))) return descriptor;
  return { value: get ? get() : descriptor.value, enumerable, writable: true, configurable: true };
}

/** Returns a `Reflect` for packages that copy built-in methods from their descriptors, which freezing has changed. */
export function unfrozenReflect(): object {
  const replaced = { getOwnPropertyDescriptor: { value: unfrozenDescriptor } };
  return Object.create(null, { ...Object.getOwnPropertyDescriptors(Reflect), ...replaced });
}
