import posix from 'path-browserify';
import type { Library } from '../library.js';
import { invalidType, unavailableMembers } from '../stdlib/node/errors.js';
import { host } from '../stdlib/scope.js';

type PathFunction = (...paths: string[]) => unknown;

/** The package checks its arguments too, but its errors have no code. */
const checked =
  (name: 'basename' | 'dirname' | 'extname' | 'isAbsolute' | 'join' | 'normalize' | 'parse' | 'relative' | 'resolve') =>
  (...paths: string[]): unknown => {
    const required = name === 'join' || name === 'resolve' ? paths : [paths[0]];
    for (const path of required) if (typeof path !== 'string') throw invalidType('path', 'of type string', path);
    return (posix[name] as PathFunction)(...paths);
  };

const path = {
  sep: '/',
  delimiter: ':',
  basename: checked('basename'),
  dirname: checked('dirname'),
  extname: checked('extname'),
  isAbsolute: checked('isAbsolute'),
  join: checked('join'),
  normalize: checked('normalize'),
  parse: checked('parse'),
  relative: checked('relative'),
  resolve: checked('resolve'),
  format: (parts: { ext?: string }): string =>
    posix.format(parts?.ext && !parts.ext.startsWith('.') ? { ...parts, ext: `.${parts.ext}` } : parts),
  toNamespacedPath: (given: string): string => given,
  matchesGlob: (given: string, pattern: string): boolean =>
    host.load<{ matchesGlob: PathFunction }>('node-glob').matchesGlob(given, pattern) as boolean,
  win32: {
    sep: '\\',
    delimiter: ';',
    ...unavailableMembers(
      'path.win32',
      'basename dirname extname format isAbsolute join normalize parse relative resolve',
      'Replace each backslash with a slash, and use path.',
    ),
  },
};

export default (() => ({ path: Object.assign(path, { posix: path }) })) satisfies Library<object>;
