import Stream from 'readable-stream/lib/stream.js';
import type { Library } from '../library.js';
import { addWebStreams } from '../stdlib/node/web-streams.js';

// This is Node's default since version 22. The package has the older one.
Stream.setDefaultHighWaterMark(false, 64 * 1024);
addWebStreams(Stream);

export default (() => ({ Stream, promises: Stream.promises })) satisfies Library<object>;
