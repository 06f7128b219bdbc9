import type { Library } from '../library.js';
import { construct, methods, statics } from '../stdlib/buffer/members.js';

export default (() => ({ construct, statics, methods })) satisfies Library<object>;
