export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

export interface InspectOptions {
  depth: number | null;
}
export type Inspect = (value: unknown, options: InspectOptions) => string;

export function defineHidden(target: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

/**
 * Names a class whose state is private. The codec refuses or converts an instance by this tag, where it would
 * otherwise send `{}`, and the console shows what `fields` gives.
 */
export function brand<T extends object>(
  type: { prototype: T },
  name: string,
  fields?: readonly (keyof T)[] | ((instance: T) => object),
): void {
  Object.defineProperty(type, 'name', { value: name });
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });
  if (!fields) return;
  defineHidden(
    type.prototype,
    INSPECT,
    function (this: T, depth: number | null, options: InspectOptions, inspect: Inspect) {
      if (Object.hasOwn(this, 'constructor')) return `Object [${name}] {}`;
      const label = this.constructor.name;
      if (depth !== null && depth < 0) return `[${label}]`;
      const shown =
        typeof fields === 'function' ? fields(this) : Object.fromEntries(fields.map((key) => [key, this[key]]));
      return `${label} ${inspect(shown, { ...options, depth })}`;
    },
  );
}
