import assert from 'assert/build/assert.js';
import { isDeepStrictEqual } from 'assert/build/internal/util/comparisons.js';
import type { Library } from '../library.js';

export default (() => ({ assert, strict: assert.strict, isDeepStrictEqual })) satisfies Library<object>;
