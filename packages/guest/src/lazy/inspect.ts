import '../stdlib/console/inspector-scope.js';
import { format, inspect } from 'node-inspect-extracted';
import type { Library } from '../library.js';
import { table } from '../stdlib/console/table.js';

export default (() => ({
  inspect: (value: unknown, options: object = {}): string => inspect(value, options),
  format: (args: unknown[]): string => format(...args),
  table,
})) satisfies Library<object>;
