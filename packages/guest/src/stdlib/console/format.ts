import { part } from '../parts.js';
import { formatPlain } from './plain.js';

/** As Node's `util.format`, loading the inspector only when it must. */
export function format(args: unknown[]): string {
  const hasSpecifier = args.length > 1 && typeof args[0] === 'string' && /%[sjdOoifc%]/.test(args[0]);
  const texts = hasSpecifier ? [undefined] : args.map((arg) => (typeof arg === 'string' ? arg : formatPlain(arg)));
  return texts.includes(undefined) ? part('inspect').format(args) : texts.join(' ');
}
