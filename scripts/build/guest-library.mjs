// Builds the parts of the guest's standard library that are loaded on first use.
//
// A part may load after guest code has replaced `Map` or `URL`, and the packages in it expect a browser or Node. So
// each part is evaluated in its own scope, where the language's globals are the originals and `globalThis` is a private
// copy.

import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const source = 'packages/guest/src';

const intrinsics = `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error
  EvalError Float32Array Float64Array Function Int16Array Int32Array Int8Array Intl JSON Map Math Number Object Promise
  Proxy RangeError ReferenceError RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  isFinite isNaN parseFloat parseInt unescape`.split(/\s+/);

/** The globals that bundled packages look for. Each part provides those that it needs: see stdlib/scope.ts. */
const ambient = `AbortController Buffer DOMException Reflect SharedArrayBuffer TextDecoder TextEncoder URL atob btoa
  console define global process queueMicrotask self structuredClone window`.split(/\s+/);

/**
 * Keeps 500 KB of tables, which few URLs need, out of the URL parser's bundle.
 * @type {import('esbuild').Plugin}
 */
const lighterUrl = {
  name: 'lighter-url',
  setup(build) {
    /** @type {Record<string, string>} */
    const replacements = { tr46: 'lazy-idna.ts', '@exodus/bytes/encoding.js': 'no-legacy-encodings.ts' };
    build.onResolve({ filter: /^(tr46|@exodus\/bytes\/encoding\.js)$/ }, ({ path, importer }) =>
      replacements[path] && /node_modules[\\/]whatwg-url[\\/]/.test(importer)
        ? { path: resolve(source, 'stdlib/url', replacements[path]) }
        : undefined,
    );
  },
};

/**
 * Returns the esbuild options for the parts, based on those for the guest's core.
 * @param {import('esbuild').BuildOptions} core
 * @returns {import('esbuild').BuildOptions}
 */
export function guestLibrary(core) {
  const files = readdirSync(`${source}/lazy`).filter((file) => file.endsWith('.ts'));
  return {
    ...core,
    entryPoints: Object.fromEntries(files.map((file) => [file.slice(0, -3), `${source}/lazy/${file}`])),
    // We avoid the packages' browser builds, which expect a native TextDecoder.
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
