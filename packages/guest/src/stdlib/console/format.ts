import { part } from '../parts.js';

function formatPrimitive(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

function isPlainPrimitive(value: unknown): boolean {
  return value === null || (typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol');
}

/** As Node's `util.format`. Most logs are strings and numbers, which do not need the inspector to be loaded. */
export function format(args: unknown[]): string {
  const hasSpecifier = args.length > 1 && typeof args[0] === 'string' && /%[sjdOoifc%]/.test(args[0]);
  if (hasSpecifier || !args.every(isPlainPrimitive)) return part('inspect').format(args);
  return args.map(formatPrimitive).join(' ');
}
