import querystring from 'unenv/node/querystring';
import type { Library } from '../library.js';

export default (() => ({ querystring })) satisfies Library<object>;
