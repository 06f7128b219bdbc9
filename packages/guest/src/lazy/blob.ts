import type { Library } from '../library.js';
import { Blob, blobBytes, File } from '../stdlib/blob/blob.js';

export default (() => ({ Blob, File, blobBytes })) satisfies Library<object>;
