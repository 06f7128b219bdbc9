import type { Library } from '../library.js';
import Buffer from '../stdlib/buffer/buffer.js';

export default (() => ({ Buffer })) satisfies Library<object>;
