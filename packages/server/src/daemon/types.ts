import type { ExecLimits, Limits, SandboxOptions, SandboxStats, Store, Trust } from '@hardwall/sdk';

type Optional<T> = { [K in keyof T]?: T[K] | undefined };

/** What caps every request. docs/deployment.md gives the defaults. */
export type Policy = Optional<{
  /** The lowest trust. Default: `'untrusted'`, unless no Docker engine is named or found. */
  trust: Trust;
  /** The highest limits. A request for more is refused, and a higher default is lowered. */
  limits: Optional<Limits & ExecLimits>;
  /** Images that a client may name, beside those of the languages. */
  images: string[];
  /** What the daemon fetches for an HTTP request with `"fetch": true`. */
  fetch: boolean | { allow: string[] };
  /**
   * Whether clients may use `network` and `forward`, whose bytes the daemon relays. Default true. With `allow`, an HTTP
   * request may also have the daemon itself reach those origins.
   */
  network: boolean | { allow: string[] };
  /** Whether clients may spawn services, to which `limits.timeoutMs` and `limits.cpuMs` do not apply. Default false. */
  services: boolean;
  /** The daemon's own npm packages that an HTTP request may name. */
  packages: string[];
  requestBytes: number;
  /** The files, modules, arguments and other members of one request, apart from its `input` and `globals`. */
  requestItems: number;
  responseBytes: number;
  /** For each identity: its requests in progress, and the answers that it has not read. */
  bufferBytes: number;
  /** For each identity: calls that run or wait. */
  concurrency: number;
  /** For each identity. */
  ratePerSecond: number;
  /** For each identity: WebSockets. */
  connections: number;
  /** For all identities together: contexts, sets of handles and workspaces. */
  sessions: number;
  /** Workers beyond each pool's size, for identities that have none while long runs fill it. */
  extraWorkers: number;
  /** For each identity: its durable runs in the store. Zero refuses them all. */
  storeBytes: number;
  /** The journal of one durable run. */
  journalBytes: number;
  /** For each identity: its snapshots in the store. Zero refuses them all. */
  snapshotBytes: number;
  /** The longest that a durable run is kept. A longer time is lowered. */
  runExpiryMs: number;
  /** The longest that a silent client keeps others from resuming a run. A longer time is lowered. */
  runHoldMs: number;
  /** How long an HTTP request can be repeated for the same answer. Default one hour. */
  answerKeepMs: number;
}>;

/** A connection or request whose key is valid. */
export interface ConnectionRequest {
  /** The name of the key. */
  identity: string;
  headers: Record<string, string | string[] | undefined>;
  remoteAddress: string | undefined;
}

/** One entry of the daemon's log. It holds no code, value, key or error message. */
export interface LogRecord {
  time: string;
  level: 'info' | 'warn' | 'error';
  event: string;
  [field: string]: unknown;
}

type Verdict = string | false | null | undefined;

export type ServeOptions = Optional<{
  /** Default 7420; 0 takes a free one. */
  port: number;
  /** Default 127.0.0.1. */
  host: string;
  /** For health, readiness and metrics. Default: a free one. */
  adminPort: number;
  /** Default 127.0.0.1. */
  adminHost: string;
  /** The key of the identity `default`. Without it and `keys`: HARDWALL_API_KEY, or else a new key. */
  apiKey: string;
  /** Identity to key. Several keys may share an identity. */
  keys: Record<string, string | string[]>;
  /** Asked for each WebSocket and HTTP request whose key is valid. Gives its identity, or nothing to refuse it. */
  onConnection: (request: ConnectionRequest) => Verdict | PromiseLike<Verdict>;
  policy: Policy;
  /** Where clients' durable runs are kept. Default: HARDWALL_STORE, or else the user's state folder. */
  store: string | Store;
  /** How long `close()` lets running calls finish. Default 25,000. */
  drainMs: number;
  /** Default: a line of JSON on standard output. */
  log: (record: LogRecord) => void;
}> &
  Pick<SandboxOptions, 'pool' | 'docker' | 'kubernetes' | 'images' | 'localMemoryMb' | 'requireSeal'>;

export interface Daemon extends AsyncDisposable {
  readonly url: string;
  readonly port: number;
  readonly adminUrl: string;
  /** The one key, given or made. Undefined when there are only `keys`. */
  readonly apiKey: string | undefined;
  /** Counts the work of all identities together. */
  stats(): Promise<SandboxStats>;
  /** Admits nothing more, lets running calls finish for `drainMs`, and resolves when nothing is left. */
  close(options?: { drainMs?: number | undefined }): Promise<void>;
}
