import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { provide } from '../scope.js';

provide({
  // The parser converts only UTF-8, and keeps a byte order mark.
  TextEncoder: class {
    encode = utf8fromStringLoose;
  },
  TextDecoder: class {
    decode = utf8toStringLoose;
  },
  // webidl-conversions takes these two getters when it loads. No URL method reaches them.
  SharedArrayBuffer: { prototype: Object.create(null, { byteLength: { get() {} }, growable: { get() {} } }) },
});
