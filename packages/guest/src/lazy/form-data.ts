import type { Library } from '../library.js';
import { FormData } from '../stdlib/blob/form-data.js';
import { decodeForm, encodeForm } from '../stdlib/blob/multipart.js';

export default (() => ({ FormData, encodeForm, decodeForm })) satisfies Library<object>;
