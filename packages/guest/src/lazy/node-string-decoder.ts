import { StringDecoder } from 'string_decoder/lib/string_decoder.js';
import type { Library } from '../library.js';

const { write } = StringDecoder.prototype;

// The package takes only Buffers. Node also takes any other view, and passes a string through.
StringDecoder.prototype.write = function (data): string {
  if (typeof data === 'string') return data;
  return write.call(this, ArrayBuffer.isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : data);
};

export default (() => ({ stringDecoder: { StringDecoder } })) satisfies Library<object>;
