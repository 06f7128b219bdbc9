// A fast path that reproduces Node's formatting of small JSON-like values, which are most of what programs log. Loading
// the full inspector takes several times as long as a whole short run. For any other value these functions return
// undefined, and the caller falls back to the inspector.

import { INSPECT } from '../classes.js';

const MAX_DEPTH = 2;
const LINE_LENGTH = 80;
/** Node arranges longer arrays in columns, which is left to the full inspector. */
const MAX_ITEMS = 6;
const NEEDS_NO_ESCAPE = /^[ -&(-[\]-~\xa0-\ud7ff]{0,10000}$/;

function quoted(text: string): string | undefined {
  return NEEDS_NO_ESCAPE.test(text) ? `'${text}'` : undefined;
}

function isPlain(value: object): boolean {
  if (Object.getPrototypeOf(value) !== (Array.isArray(value) ? Array.prototype : Object.prototype)) return false;
  if (INSPECT in value || Symbol.toStringTag in value || Object.getOwnPropertySymbols(value).length > 0) return false;
  if (!Array.isArray(value)) return !Object.hasOwn(value, 'constructor') && !Object.hasOwn(value, '__proto__');
  if (value.length > MAX_ITEMS) return false;
  const keys = Object.keys(value);
  return keys.length === value.length && keys.every((key, at) => key === `${at}`);
}

function formatObject(value: object, parents: object[]): string | undefined {
  if (!isPlain(value) || parents.includes(value)) return undefined;
  const isArray = Array.isArray(value);
  const [open, close] = isArray ? '[]' : '{}';
  const keys = Object.keys(value);
  if (keys.length === 0) return `${open}${close}`;
  if (parents.length > MAX_DEPTH) return isArray ? '[Array]' : '[Object]';

  const entries: string[] = [];
  for (const key of keys) {
    const descriptor = Object.getOwnPropertyDescriptor(value, key)!;
    const text = 'value' in descriptor ? formatPlain(descriptor.value, [...parents, value]) : undefined;
    const name = isArray || /^[A-Za-z_]\w*$/.test(key) ? key : quoted(key);
    if (text === undefined || name === undefined) return undefined;
    entries.push(isArray ? text : `${name}: ${text}`);
  }

  const line = entries.join(', ');
  const indent = '  '.repeat(parents.length);
  // Node leaves 13 columns for the brackets and for what comes before them.
  if (indent.length + line.length + 13 <= LINE_LENGTH && !line.includes('\n')) return `${open} ${line} ${close}`;
  return `${open}\n${indent}  ${entries.join(`,\n${indent}  `)}\n${indent}${close}`;
}

/** Returns what `util.inspect` would, or undefined if the value needs the full inspector. */
export function formatPlain(value: unknown, parents: object[] = []): string | undefined {
  switch (typeof value) {
    case 'string':
      return quoted(value);
    case 'bigint':
      return `${value}n`;
    case 'object':
      return value === null ? 'null' : formatObject(value, parents);
    case 'function':
    case 'symbol':
      return undefined;
    default:
      return Object.is(value, -0) ? '-0' : `${value}`;
  }
}
