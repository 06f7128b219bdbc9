import '../stdlib/console/inspector-scope.js';
import { format, inspect } from 'node-inspect-extracted';
import type { Library } from '../library.js';
import { withIteratorPreview } from '../stdlib/console/iterators.js';
import { table } from '../stdlib/console/table.js';

export default (() => ({
  inspect: (value: unknown, options: object = {}): string => inspect(withIteratorPreview(value), options),
  format: (args: unknown[]): string => format(...args.map(withIteratorPreview)),
  table,
})) satisfies Library<object>;
