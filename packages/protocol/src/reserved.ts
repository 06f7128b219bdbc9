const LANGUAGE = `AggregateError Array ArrayBuffer AsyncDisposableStack BigInt BigInt64Array BigUint64Array Boolean
  DataView Date DisposableStack Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function
  Infinity Int16Array Int32Array Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy RangeError
  ReferenceError Reflect RegExp Set String SuppressedError Symbol SyntaxError TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  eval globalThis isFinite isNaN parseFloat parseInt undefined unescape`;

const STANDARD_LIBRARY = `AbortController AbortSignal Buffer CryptoKey CustomEvent DOMException Event EventTarget
  Headers ReadableStream Request Response TransformStream WritableStream TextDecoder TextEncoder URL URLSearchParams atob btoa
  clearImmediate clearInterval clearTimeout console crypto fetch performance queueMicrotask setImmediate setInterval
  setTimeout structuredClone`;

const PROGRAM = 'input require module exports arguments __hardwall __proto__';

/** The global names that a guest already has. The caller's tools and globals may not use them. */
export const RESERVED_GLOBALS: ReadonlySet<string> = new Set(
  [LANGUAGE, STANDARD_LIBRARY, PROGRAM].join(' ').split(/\s+/),
);
