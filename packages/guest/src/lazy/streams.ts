import '../stdlib/streams-scope.js';
import * as streams from 'web-streams-polyfill';
import type { Library } from '../library.js';
import { tagClass } from '../stdlib/classes.js';

tagClass(streams.ReadableStream, 'ReadableStream', ['locked']);
tagClass(streams.WritableStream, 'WritableStream', ['locked']);
tagClass(streams.TransformStream, 'TransformStream', ['readable', 'writable']);

// This instance is exported so that `freezeIntrinsics` can reach the package's internal classes through it.
const sampleIterator: unknown = new streams.ReadableStream().values();

export default (() => ({ ...streams, sampleIterator })) satisfies Library<object>;
