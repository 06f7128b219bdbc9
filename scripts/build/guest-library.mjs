// Builds the lazily loaded parts of the guest's standard library.
//
// A part may load after guest code has replaced `Map` or `URL`, and the packages in it expect a browser or Node. So each
// is evaluated in a scope of its own, where the language's globals are the originals and `globalThis` is a private copy.

import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const source = 'packages/guest/src';

const intrinsics = `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error
  EvalError Float32Array Float64Array Function Int16Array Int32Array Int8Array Intl JSON Map Math Number Object Promise
  Proxy RangeError ReferenceError RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  isFinite isNaN parseFloat parseInt unescape`.split(/\s+/);

/** What packages look for around them. A part provides those that it needs: see stdlib/scope.ts. */
const ambient = `AbortController Buffer DOMException Reflect SharedArrayBuffer TextDecoder TextEncoder URL atob btoa
  console define global process queueMicrotask self structuredClone window`.split(/\s+/);

/** Keeps 500 KB of tables, which few URLs need, out of the URL parser's bundle. */
const lighterUrl = {
  name: 'lighter-url',
  setup(build) {
    const standIns = { tr46: 'lazy-idna.ts', '@exodus/bytes/encoding.js': 'no-legacy-encodings.ts' };
    build.onResolve({ filter: /^(tr46|@exodus\/bytes\/encoding\.js)$/ }, ({ path, importer }) =>
      /node_modules[\\/]whatwg-url[\\/]/.test(importer)
        ? { path: resolve(source, 'stdlib/url', standIns[path]) }
        : undefined,
    );
  },
};

/** The esbuild options for the parts, given those for the guest's core. */
export function guestLibrary(core) {
  const files = readdirSync(`${source}/lazy`).filter((file) => file.endsWith('.ts'));
  return {
    ...core,
    entryPoints: Object.fromEntries(files.map((file) => [file.slice(0, -3), `${source}/lazy/${file}`])),
    // A package's browser build would count on a native TextDecoder.
    platform: 'neutral',
    mainFields: ['module', 'main'],
    legalComments: 'none',
    plugins: [lighterUrl],
    define: Object.fromEntries(ambient.map((name) => [name, `globalThis.${name}`])),
    banner: {
      js:
        `(libraryHost=>{"use strict";const{${intrinsics}}=libraryHost.intrinsics,` +
        'globalThis={__proto__:null,...libraryHost.intrinsics};globalThis.globalThis=globalThis;',
    },
    footer: { js: 'return bundle.default(libraryHost)})' },
  };
}
