// Sets up the globals that whatwg-url needs. This must be imported before it.

import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { provideGlobals } from '../scope.js';

provideGlobals({
  // The parser converts only UTF-8, and keeps a byte order mark.
  TextEncoder: class {
    encode = utf8fromStringLoose;
  },
  TextDecoder: class {
    decode = utf8toStringLoose;
  },
  // webidl-conversions reads these two getters when it loads. No URL method ever calls them.
  SharedArrayBuffer: { prototype: Object.create(null, { byteLength: { get() {} }, growable: { get() {} } }) },
});
