import { toASCII } from 'tr46';
import type { Library } from '../library.js';

/** Converts domain names that are not ASCII. It is a separate part because its tables are large and seldom needed. */
export default (() => ({ toASCII })) satisfies Library<object>;
