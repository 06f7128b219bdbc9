import '../stdlib/streams-scope.js';
import * as streams from 'web-streams-polyfill';
import type { Library } from '../library.js';
import { brand } from '../stdlib/classes.js';

brand(streams.ReadableStream, 'ReadableStream', ['locked']);
brand(streams.WritableStream, 'WritableStream', ['locked']);
brand(streams.TransformStream, 'TransformStream', ['readable', 'writable']);

// Freezing reaches the package's inner classes through this.
const sample: unknown = new streams.ReadableStream().values();

export default (() => ({ ...streams, sample })) satisfies Library<object>;
