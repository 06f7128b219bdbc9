const MAX_DEPTH = 4;
const MAX_KEYS = 24;
/** Any other key, such as an address or a token, is more likely to be data than the name of a field. */
const FIELD_NAME = /^[A-Za-z_$][A-Za-z_$]{0,29}\d{0,2}$/;

function describeObject(value: object, depth: number): string {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, { enumerable }]) => enumerable);
  if (fields.length === 0) return '{}';
  if (fields.length > MAX_KEYS) return 'Record<string, unknown>';
  const shown = fields
    .filter(([name]) => FIELD_NAME.test(name))
    .map(([name, field]) => `${name}: ${field.get ? 'unknown' : shapeOf(field.value, depth + 1)}`);
  return `{ ${[...shown, ...(shown.length < fields.length ? ['[key: string]: unknown'] : [])].join('; ')} }`;
}

/** Writes a value's type as TypeScript would, without any of its data. An array's first item stands for the rest. */
export function shapeOf(value: unknown, depth = 0): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value))
    return `${value.length > 0 && depth < MAX_DEPTH ? shapeOf(value[0], depth + 1) : 'unknown'}[]`;
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (type !== 'Object') return type;
  return depth < MAX_DEPTH ? describeObject(value, depth) : 'object';
}
