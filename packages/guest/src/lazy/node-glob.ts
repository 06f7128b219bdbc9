import picomatch from 'picomatch/posix.js';
import type { Library } from '../library.js';

/** `path.matchesGlob`. It is a separate part because it is larger than the rest of `path`, and seldom needed. */
export default (() => ({
  matchesGlob: (path: string, pattern: string): boolean => picomatch(pattern)(path),
})) satisfies Library<object>;
