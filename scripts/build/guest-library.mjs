// Builds the parts of the guest's standard library that are loaded on first use.
//
// A part may load after guest code has replaced `Map` or `URL`, and the packages in it expect a browser or Node. So
// each part is evaluated in its own scope, where the language's globals are the originals and `globalThis` is a private
// copy.

import { readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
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

/** The further globals that packages written for Node expect. `LibraryHost.nodeGlobals` has them all. */
const nodeAmbient = `AbortSignal Blob Event EventTarget File ReadableStream TransformStream URLSearchParams
  WritableStream clearImmediate clearInterval clearTimeout crypto performance setImmediate setInterval
  setTimeout`.split(/\s+/);

/**
 * Makes a package's import of one of Node's modules load the guest's own, so that all parts share one copy of each.
 * @type {import('esbuild').Plugin}
 */
const sharedNodeModules = {
  name: 'shared-node-modules',
  setup(build) {
    build.onResolve({ filter: /^(node:)?\w+(\/\w*)?$/ }, ({ path, importer }) => {
      // With a final slash, a package asks for npm's copy of a built-in module.
      const name = path.replace(/^node:|\/$/g, '');
      return isBuiltin(name) && importer.includes('node_modules') ? { path: name, namespace: 'shared' } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: `module.exports = libraryHost.load('node').builtin(${JSON.stringify(path)})`,
    }));
  },
};

/**
 * The source that takes the place of each of these dependencies.
 * @type {Record<string, string>}
 */
const replacedPackages = {
  // The guest has these already.
  'abort-controller': 'module.exports = globalThis',
  'safe-buffer': 'module.exports = globalThis',
  '@jsonjoy.com/fs-node-builtins/lib/url': 'module.exports = globalThis',
  // The parts of memfs that print a volume, save one, and stream a file. lazy/node-fs-streams.ts does the last.
  '@jsonjoy.com/fs-print': '',
  '@jsonjoy.com/fs-snapshot': '',
  '@jsonjoy.com/fs-node-builtins/lib/stream': 'exports.Readable = exports.Writable = class {}',
};

/** @type {import('esbuild').Plugin} */
const lighterPackages = {
  name: 'lighter-packages',
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      Object.hasOwn(replacedPackages, path) ? { path, namespace: 'replaced' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'replaced' }, ({ path }) => ({ contents: replacedPackages[path] }));
  },
};

/** @param {boolean} forNode Whether to list the parts that are Node's modules, or all the others. */
function entryPoints(forNode) {
  const files = readdirSync(`${source}/lazy`).filter((file) => file.startsWith('node-') === forNode);
  return Object.fromEntries(files.map((file) => [file.slice(0, -3), `${source}/lazy/${file}`]));
}

/** @param {string[]} names */
const privateGlobals = (names) => Object.fromEntries(names.map((name) => [name, `globalThis.${name}`]));

/** @param {string} scope The members of the part's private `globalThis`. */
const banner = (scope) => ({
  js:
    `(libraryHost=>{"use strict";const{${intrinsics}}=libraryHost.intrinsics,` +
    `globalThis={${scope}};globalThis.globalThis=globalThis;`,
});

/**
 * Returns the esbuild options for the parts that are Node's modules.
 * @param {import('esbuild').BuildOptions} core
 * @returns {import('esbuild').BuildOptions}
 */
export function guestNodeModules(core) {
  return {
    ...guestLibrary(core),
    entryPoints: entryPoints(true),
    plugins: [sharedNodeModules, lighterPackages],
    define: privateGlobals([...ambient, ...nodeAmbient]),
    banner: banner('__proto__:libraryHost.nodeGlobals'),
  };
}

/**
 * Returns the esbuild options for the other parts, based on those for the guest's core.
 * @param {import('esbuild').BuildOptions} core
 * @returns {import('esbuild').BuildOptions}
 */
export function guestLibrary(core) {
  return {
    ...core,
    entryPoints: entryPoints(false),
    // We avoid the packages' browser builds, which expect a native TextDecoder.
    platform: 'neutral',
    mainFields: ['module', 'main'],
    legalComments: 'none',
    plugins: [lighterUrl],
    define: privateGlobals(ambient),
    banner: banner('__proto__:null,...libraryHost.intrinsics'),
    footer: { js: 'return bundle.default(libraryHost)})' },
  };
}
