// The modules that need authority, or a part of Node that an isolate lacks. A program often imports one and never uses
// it, so each has Node's exports, and only a call fails.

import { UNAVAILABLE_NODE_MODULES } from '@hardwall/protocol/node-modules';
import type { Library } from '../library.js';
import { unavailable, unavailableMembers } from '../stdlib/node/errors.js';

const NO_SOCKETS = 'It has no sockets: use fetch, if it is on, or a tool.';
const ONE_THREAD = 'It has one thread: call the function directly, and overlap tool calls with Promise.all.';
const NO_ENGINE = 'It cannot reach the JavaScript engine: use structuredClone, JSON or new Function.';
const SERVERS = 'createServer connect Server';
const HTTP = 'createServer request get Agent Server';
const DNS = `lookup lookupService resolve resolve4 resolve6 resolveAny resolveCname resolveMx resolveNs resolveSrv
  resolveTxt reverse getServers setServers setDefaultResultOrder Resolver`;

type Name = (typeof UNAVAILABLE_NODE_MODULES)[number];

const MODULES: Record<Name, [functions: string, advice: string, values?: object]> = {
  child_process: [
    'exec execSync execFile execFileSync spawn spawnSync fork ChildProcess',
    'It has no processes: do the work in JavaScript, or call a tool.',
  ],
  cluster: ['fork setupPrimary disconnect on Worker', ONE_THREAD, { isPrimary: true, isMaster: true, isWorker: false }],
  worker_threads: [
    'Worker MessageChannel MessagePort BroadcastChannel receiveMessageOnPort getEnvironmentData setEnvironmentData',
    ONE_THREAD,
    { isMainThread: true, parentPort: null, workerData: null, threadId: 0 },
  ],
  net: [`${SERVERS} createConnection Socket Stream BlockList SocketAddress`, NO_SOCKETS, { isIP, isIPv4, isIPv6 }],
  tls: [`${SERVERS} createSecureContext checkServerIdentity TLSSocket`, NO_SOCKETS],
  dgram: ['createSocket Socket', NO_SOCKETS],
  dns: [DNS, NO_SOCKETS, { promises: unavailableMembers('dns.promises', DNS, NO_SOCKETS) }],
  'dns/promises': [DNS, NO_SOCKETS],
  http: [
    `${HTTP} ClientRequest IncomingMessage OutgoingMessage ServerResponse validateHeaderName validateHeaderValue`,
    NO_SOCKETS,
    { globalAgent: {} },
  ],
  https: [HTTP, NO_SOCKETS, { globalAgent: {} }],
  http2: ['createServer createSecureServer connect', NO_SOCKETS, { constants: {} }],
  tty: ['ReadStream WriteStream', 'It has no terminal: use console.log.', { isatty: () => false }],
  repl: ['start REPLServer', 'It has no terminal: read the global input.'],
  vm: ['Script createContext isContext runInContext runInNewContext runInThisContext compileFunction', NO_ENGINE],
  v8: ['serialize deserialize getHeapStatistics getHeapSnapshot writeHeapSnapshot setFlagsFromString', NO_ENGINE],
  inspector: ['open close url Session', NO_ENGINE],
  async_hooks: ['AsyncLocalStorage AsyncResource createHook executionAsyncId', 'Pass the value as an argument.'],
  domain: ['create Domain', 'Use try and catch.'],
  wasi: ['WASI', 'It has no WebAssembly: use plain JavaScript.'],
  sqlite: ['DatabaseSync StatementSync backup', 'It has no native code: use arrays and Maps, or call a tool.'],
  test: ['test it describe suite before after beforeEach afterEach run', 'Call node:assert directly.', { mock: {} }],
};

function isIPv4(text: string): boolean {
  return /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);
}

function isIPv6(text: string): boolean {
  const address = /^([\da-f:.]+)(%[\w.:-]+)?$/i.exec(text)?.[1];
  return address !== undefined && URL.canParse(`http://[${address}]`);
}

function isIP(text: string): number {
  return isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0;
}

function makeModule(name: Name): object {
  const [functions, advice, values] = MODULES[name];
  // The default export of `node:test` is itself a function.
  const base = name === 'test' ? unavailable('node:test', advice) : {};
  return Object.assign(base, unavailableMembers(name, functions, advice), values);
}

export default (() =>
  Object.fromEntries(UNAVAILABLE_NODE_MODULES.map((name) => [name, makeModule(name)]))) satisfies Library<object>;
