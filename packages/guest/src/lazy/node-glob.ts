import { nodeMatcher } from '@hardwall/protocol/globs';
import type { Library } from '../library.js';

/** `path.matchesGlob`. It is a separate part because it is larger than the rest of `path`, and seldom needed. */
export default (() => ({
  matchesGlob: (path: string, pattern: string): boolean => nodeMatcher(pattern, { dot: false })(path),
})) satisfies Library<object>;
