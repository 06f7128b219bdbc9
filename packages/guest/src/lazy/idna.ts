import { toASCII } from 'tr46';
import type { Library } from '../library.js';

/** The tables for domain names that are not ASCII. */
export default (() => ({ toASCII })) satisfies Library<object>;
