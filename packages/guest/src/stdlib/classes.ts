export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

export interface InspectOptions {
  depth: number | null;
}
export type Inspect = (value: unknown, options: InspectOptions) => string;

export function defineHidden(target: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

/**
 * Sets the name and `Symbol.toStringTag` of a class whose state is private. The codec uses the tag to refuse or convert
 * an instance, which it would otherwise send as `{}`. `fields` selects what the console shows of an instance.
 */
export function tagClass<T extends object>(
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
