/** Marks our getters, for the inspector's copy of this file too. */
const OVERRIDABLE = Symbol.for('hardwall.overridable');

/**
 * Assigning to an object fails when it inherits that name from a frozen prototype, so `this.name = …` would throw in
 * every Error subclass. An accessor in the property's place lets the assignment make an own property, as it used to.
 */
export function allowOverride(home: object, key: string, value: unknown): void {
  // Methods, since a function would bring a prototype of its own to freeze.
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

/** As `Object.getOwnPropertyDescriptor`, but a property looks as it did before it was frozen. */
export function unfrozenDescriptor(target: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = Object.getOwnPropertyDescriptor(target, key);
  if (!descriptor) return undefined;
  const { get, enumerable } = descriptor;
  if (!('value' in descriptor) && !(get && Object.hasOwn(get, OVERRIDABLE))) return descriptor;
  return { value: get ? get() : descriptor.value, enumerable, writable: true, configurable: true };
}
