import '../stdlib/node/parse-args-scope.js';
import { parseArgs } from '@pkgjs/parseargs';
import type { Library } from '../library.js';

export default (() => ({ parseArgs })) satisfies Library<object>;
