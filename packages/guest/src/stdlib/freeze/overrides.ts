const ORIGINAL = Symbol.for('hardwall.frozenValue');

/**
 * Assigning to an object fails when it inherits that name from a frozen prototype, so `this.name = …` would throw in
 * every Error subclass. An accessor in the property's place lets the assignment make an own property, as it used to.
 */
export function allowOverride(home: object, key: string, value: unknown): void {
  const get = (): unknown => value;
  Object.defineProperty(get, ORIGINAL, { value });
  Object.defineProperty(home, key, {
    get,
    set(this: object, replacement: unknown) {
      if (this === home) throw new TypeError(`Cannot change the built-in '${key}': this run has frozen intrinsics.`);
      const own = Object.hasOwn(this, key);
      const attributes = own ? {} : { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, key, { ...attributes, value: replacement });
    },
  });
}

/** As `Object.getOwnPropertyDescriptor`, but what `allowOverride` replaced still looks like data. */
export function dataDescriptor(target: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = Object.getOwnPropertyDescriptor(target, key);
  if (!descriptor?.get || !Object.hasOwn(descriptor.get, ORIGINAL)) return descriptor;
  const value: unknown = Reflect.get(descriptor.get, ORIGINAL);
  return { value, writable: false, enumerable: descriptor.enumerable, configurable: false };
}
