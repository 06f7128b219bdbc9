// These packages ship no types. Each is a copy of one of Node's modules, so it is given that module's types.

declare module 'path-browserify' {
  const path: typeof import('node:path');
  export default path;
}

declare module 'events/events.js' {
  const EventEmitter: typeof import('node:events');
  export default EventEmitter;
}

declare module 'readable-stream/lib/stream.js' {
  const Stream: typeof import('node:stream');
  export default Stream;
}

declare module 'string_decoder/lib/string_decoder.js' {
  export const StringDecoder: typeof import('node:string_decoder').StringDecoder;
}

declare module '@pkgjs/parseargs' {
  export const parseArgs: typeof import('node:util').parseArgs;
}
