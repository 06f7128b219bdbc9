// What a guest has under the `node` option.

export const NODE_WORKING_DIRECTORY = '/workspace';
/** The path that a program sees as its own. No such file exists. */
export const NODE_PROGRAM_PATH = '/workspace/program.js';

/** Maps each module that works to the part of the guest's library that has it, and to its name in that part. */
export const NODE_MODULES: Readonly<Record<string, readonly [part: string, name: string]>> = {
  assert: ['node-assert', 'assert'],
  'assert/strict': ['node-assert', 'strict'],
  buffer: ['node-buffer', 'buffer'],
  console: ['node-console', 'console'],
  constants: ['node-fs', 'constants'],
  crypto: ['node-crypto', 'crypto'],
  diagnostics_channel: ['node-diagnostics', 'diagnostics'],
  events: ['node-events', 'EventEmitter'],
  fs: ['node-fs', 'fs'],
  'fs/promises': ['node-fs', 'promises'],
  module: ['node-module', 'module'],
  os: ['node-os', 'os'],
  path: ['node-path', 'path'],
  'path/posix': ['node-path', 'path'],
  perf_hooks: ['node-perf-hooks', 'perfHooks'],
  process: ['node-process', 'process'],
  punycode: ['node-url', 'punycode'],
  querystring: ['node-querystring', 'querystring'],
  readline: ['node-readline', 'readline'],
  'readline/promises': ['node-readline', 'promises'],
  stream: ['node-stream', 'Stream'],
  'stream/consumers': ['node-stream-consumers', 'consumers'],
  'stream/promises': ['node-stream', 'promises'],
  'stream/web': ['node-stream-web', 'web'],
  string_decoder: ['node-string-decoder', 'stringDecoder'],
  timers: ['node-timers', 'timers'],
  'timers/promises': ['node-timers', 'promises'],
  url: ['node-url', 'url'],
  util: ['node-util', 'util'],
  'util/types': ['node-types', 'types'],
  zlib: ['node-zlib', 'zlib'],
};

/** The modules that can be imported, and that throw when they are used. The part `node-unavailable` has them. */
export const UNAVAILABLE_NODE_MODULES = [
  'async_hooks',
  'child_process',
  'cluster',
  'dgram',
  'dns',
  'dns/promises',
  'domain',
  'http',
  'http2',
  'https',
  'inspector',
  'net',
  'repl',
  'sqlite',
  'test',
  'tls',
  'tty',
  'v8',
  'vm',
  'wasi',
  'worker_threads',
] as const;

/** Returns the name, without `node:`, of the built-in module that a specifier stands for. */
export function nodeModuleName(specifier: string): string | undefined {
  // As in Node, these two need the prefix, because npm has packages of the same names.
  if (specifier === 'test' || specifier === 'sqlite') return undefined;
  const name = specifier.startsWith('node:') ? specifier.slice('node:'.length) : specifier;
  const isKnown = Object.hasOwn(NODE_MODULES, name) || (UNAVAILABLE_NODE_MODULES as readonly string[]).includes(name);
  return isKnown ? name : undefined;
}
