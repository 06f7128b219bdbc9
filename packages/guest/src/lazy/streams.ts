import '../stdlib/streams-scope.js';
import { ReadableStream, TransformStream, WritableStream } from 'web-streams-polyfill';
import type { Library } from '../library.js';
import { brand } from '../stdlib/classes.js';

brand(ReadableStream, 'ReadableStream', ['locked']);
brand(WritableStream, 'WritableStream', ['locked']);
brand(TransformStream, 'TransformStream', ['readable', 'writable']);

export default (() => ({ ReadableStream, WritableStream, TransformStream })) satisfies Library<object>;
