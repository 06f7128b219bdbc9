import { loadPart } from '../parts.js';
import { formatPlain } from './plain.js';

let hasOwnOptions = false;

/** Call this once the program can change `util.inspect.defaultOptions`, which only the inspector heeds. */
export function alwaysInspect(): void {
  hasOwnOptions = true;
}

/** Behaves like Node's `util.format`, but loads the large inspector only for arguments that need it. */
export function format(args: unknown[]): string {
  const hasSpecifier = args.length > 1 && typeof args[0] === 'string' && /%[sjdOoifc%]/.test(args[0]);
  const texts =
    hasSpecifier || hasOwnOptions ? [undefined] : args.map((arg) => (typeof arg === 'string' ? arg : formatPlain(arg)));
  return texts.includes(undefined) ? loadPart('inspect').format(args) : texts.join(' ');
}
