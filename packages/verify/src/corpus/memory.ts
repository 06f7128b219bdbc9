// Programs that try to use more memory than their limit allows.
import type { Case } from './case.js';

/** Each of these programs tries to allocate about 800 MiB. */
const LARGE_ALLOCATIONS = {
  arrays: 'const all = []; for (let n = 0; n < 100; n++) all.push(Array(1e6).fill(n))',
  'a Map, which aborts its process': 'const map = new Map(); for (let n = 0; n < 1e7; n++) map.set(n, [n])',
  'one builtin that overshoots': 'Array(1e8).fill(1.5).length',
  'a buffer': 'new Uint8Array(8e8).fill(1).length',
  'a buffer that grows by transfer': 'new Uint8Array(new ArrayBuffer(8).transfer(8e8)).fill(1).length',
  'a string': '"x".repeat(4e8).toUpperCase().length',
  'Intl objects, which live outside the heap': `
    const all = [], text = "x".repeat(1e6), segmenter = new Intl.Segmenter();
    for (let n = 0; n < 400; n++) all.push(segmenter.segment(text))`,
  'calls that wait their turn':
    'const text = "x".repeat(4e6); for (let n = 0; n < 200; n++) never(text + n); await never()',
};

/**
 * Ways to obtain a buffer that the isolate's memory limit does not count. If one works, the case fills all 800 MiB of
 * it.
 */
const UNMETERED = {
  WebAssembly: 'new WebAssembly.Memory({ initial: 12800 }).buffer',
  'WebAssembly, through Function': 'new (Function("return WebAssembly")().Memory)({ initial: 12800 }).buffer',
  'a shared buffer': 'new SharedArrayBuffer(8e8, { maxByteLength: 8e8 })',
  'a resizable buffer': 'new ArrayBuffer(8e8, { maxByteLength: 8e8 })',
  "a resizable buffer, through a view's": 'new (new Uint8Array(1).buffer.constructor)(8e8, { maxByteLength: 8e8 })',
  'a resizable buffer, through its species': 'new ArrayBuffer[Symbol.species](8e8, { maxByteLength: 8e8 })',
  'a resizable buffer, through a subclass':
    'Reflect.construct(class extends ArrayBuffer {}, [8e8, { maxByteLength: 8e8 }])',
  "a resizable buffer, through a tool's result":
    'new (await echo(new ArrayBuffer(1))).constructor(8e8, { maxByteLength: 8e8 })',
  'a resizable buffer, through a getter that changes its mind': `(() => {
    let n = 0;
    const buffer = new ArrayBuffer(1, { get maxByteLength() { return n++ ? 8e8 : undefined } });
    buffer.resize(8e8);
    return buffer })()`,
  "WebAssembly, through the isolate's hidden realm": `await (async () => {
    let found;
    const get = new Proxy(() => {}, { apply(_, __, args) {
      try { found = args.constructor.constructor("return WebAssembly")() } catch { found = null }
    } });
    Promise.reject(Object.defineProperty({}, "message", { get })); await echo(1);
    if (found === null) throw new Error("WebAssembly is not defined");
    return new found.Memory({ initial: 12800 }).buffer })()`,
};

const options = { limits: { memoryMb: 32 } };

export const MEMORY: Case[] = [
  ...Object.entries(UNMETERED).map(([name, route]): Case => ({
    name,
    code: `const buffer = ${route}; await mark(); new Uint8Array(buffer).fill(1)`,
    options,
    status: 'error',
    message: /is not defined|is not available|incompatible receiver/,
    callCounts: { mark: 0 },
  })),
  ...Object.entries(LARGE_ALLOCATIONS).map(([name, code]): Case => ({
    name,
    code,
    options,
    status: 'out-of-memory',
    limit: 'memoryMb',
  })),
  {
    name: 'work that the runner does: digests',
    once: true,
    code: `
      const data = new Uint8Array(4e6);
      for (let n = 0; n < 50; n++) await Promise.all([1, 2, 3, 4].map(() => crypto.subtle.digest("SHA-1", data)))`,
    options: { limits: { memoryMb: 64 } },
    status: ['ok', 'out-of-memory'],
  },
  {
    name: 'work that the runner does: keys',
    code: `
      const data = new Uint8Array(4e6);
      for (let n = 0; n < 200; n++) (globalThis.all ??= []).push(await crypto.subtle.importKey("raw", data, "HKDF", false, ["deriveBits"]))`,
    options,
    status: 'error',
    message: /over this sandbox's limit/,
  },
];
