import '../stdlib/console/inspector-scope.js';
import { formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import type { Library } from '../library.js';
import { withIteratorPreview } from '../stdlib/console/iterators.js';
import { table } from '../stdlib/console/table.js';

export default (() => ({
  inspect: (value: unknown, options: object = {}): string => inspect(withIteratorPreview(value), options),
  format: (args: unknown[], options: object = {}): string =>
    formatWithOptions(options, ...args.map(withIteratorPreview)),
  stripVTControlCharacters,
  /** This is a function so that `freezeIntrinsics` leaves the settings open to change. */
  settings: () => inspect,
  table,
})) satisfies Library<object>;
