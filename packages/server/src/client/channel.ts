import { decodeHostile, HardwallError, sandboxClosed } from '@hardwall/protocol';
import type { Encoded, ErrorCode, LogEntry } from '@hardwall/protocol';
import { encodeOption, Scope, traceHeaders, type RemoteWork, type TraceParent } from '@hardwall/sdk/remote';
import { seal } from '../wire/envelope.js';
import type { ClientMessage, DaemonMessage } from '../wire/messages.js';
import type { Operation } from '../wire/operations.js';
import { requestTooLarge } from '../wire/size.js';
import { DaemonSocket } from './socket.js';

/** How long `close()` waits to hear that its work is gone. */
const LEAVE_MS = 30_000;

type RequestEvent = Exclude<DaemonMessage, { type: 'answer' | 'rejection' | 'gone' }>;
type Answer = Extract<DaemonMessage, { type: 'answer' }> & { request: OpenRequest; values: Encoded[] };

/** A request that has been sent, and the connection that it went over. */
export interface OpenRequest {
  id: number;
  /** The daemon limits a value's text, and this limits its expanded size. */
  readonly maxValueBytes: number;
  /** Throws for a message that is too large for the daemon. */
  send(message: ClientMessage, values?: Encoded[]): void;
  decode(value: Encoded | undefined): unknown;
}

export interface RequestOptions {
  data?: unknown[];
  /** The request is sent once this has resolved. */
  packages?: RemoteWork['packages'];
  signal?: AbortSignal | undefined;
  span?: TraceParent | undefined;
  onEvent?(event: RequestEvent, values: Encoded[], request: OpenRequest): void;
}

interface Pending extends PromiseWithResolvers<Answer> {
  request: OpenRequest;
  onEvent: RequestOptions['onEvent'];
  /** A request on a session cannot be retried after the connection is lost, because the session is lost or has changed. */
  retryable: boolean;
}

/** Carries a client's requests over one WebSocket at a time. It connects when a request needs it, and never retries. */
export class Channel {
  readonly scope = new Scope();
  /** Called when a session has ended on the daemon. With no id, all of them have. */
  onGone: (session?: string) => void = () => {};
  /** What each request that opens a session says of its life. It is empty by default, for an older daemon's sake. */
  readonly lifetime: { keep?: true };
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  #current: { socket: DaemonSocket; pending: Map<number, Pending> } | undefined;
  #requests = 0;
  #closing: Promise<void> | undefined;

  constructor(url: URL, headers: Record<string, string>, keepsSessions: boolean) {
    this.lifetime = keepsSessions ? { keep: true } : {};
    this.#url = url;
    this.#headers = headers;
  }

  async connect(): Promise<void> {
    const { socket } = this.#connection();
    await socket.opened;
    socket.keepAlive(false);
  }

  /** The operation and its data are copied before this returns, and requests are sent in the order they were made. */
  async request(operation: Operation, options: RequestOptions = {}): Promise<Answer> {
    const { data = [], signal, span, onEvent } = options;
    const requireOpen = (): unknown => operation.op === 'leave' || this.scope.requireOpen();
    requireOpen();
    const values = [operation, ...data].map((value) => encodeOption(value, 'The request', Infinity));
    const { socket, pending } = this.#connection();
    const id = this.#requests++;
    const request: OpenRequest = {
      id,
      get maxValueBytes() {
        return 4 * socket.responseBytes;
      },
      send(message, sent) {
        const bytes = seal(message, sent);
        if (bytes.length > socket.requestBytes) throw requestTooLarge(socket.requestBytes);
        socket.send(bytes);
      },
      decode: (value = { text: '' }) =>
        decodeHostile(value, { maxBytes: request.maxValueBytes, subject: 'The answer' }),
    };
    const retryable = !['context', 'execution', 'workspace'].some((key) => Reflect.get(operation, key) !== undefined);
    const entry = { ...Promise.withResolvers<Answer>(), request, onEvent, retryable };
    const cancel = (): void => request.send({ type: 'cancel', id });
    pending.set(id, entry);
    try {
      const ready = Promise.all([options.packages, socket.opened]);
      // Until the request has been sent, `entry` can only reject.
      const [source] = await Promise.race([ready, entry.promise as Promise<never>]);
      const packages = source?.packageList;
      requireOpen();
      socket.keepAlive(true);
      const aborted = signal?.aborted ?? false;
      request.send({ type: 'request', id, aborted, packages, trace: traceHeaders(span) }, values);
      signal?.addEventListener('abort', cancel);
      return await entry.promise;
    } finally {
      signal?.removeEventListener('abort', cancel);
      pending.delete(id);
      if (pending.size === 0 && !this.scope.closed) socket.keepAlive(false);
    }
  }

  /** Makes a request whose answer is one value. If it is cancelled, it rejects with the signal's reason. */
  async ask<T>(operation: Operation, options?: RequestOptions): Promise<T> {
    const { request, values } = await this.request(operation, options).catch((error: unknown) => {
      throw options?.signal?.aborted ? options.signal.reason : error;
    });
    return request.decode(values[0]) as T;
  }

  /** Ends a session on the daemon. If there is no connection, it has ended already, unless sessions are kept. */
  async end(session: string): Promise<void> {
    if (this.lifetime.keep || this.#current?.socket.usable) await this.request({ op: 'end', session }).catch(() => {});
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#leave());
  }

  async #leave(): Promise<void> {
    this.scope.close();
    if (!this.#current) return;
    const { socket, pending } = this.#current;
    for (const { reject } of pending.values()) reject(sandboxClosed());
    pending.clear();
    const timer = setTimeout(() => socket.terminate(), LEAVE_MS);
    // A failure is harmless, since the daemon ends a lost connection's work by itself.
    if (socket.usable) await this.request({ op: 'leave' }).catch(() => {});
    clearTimeout(timer);
    socket.terminate();
    await socket.closed;
  }

  #connection(): { socket: DaemonSocket; pending: Map<number, Pending> } {
    if (this.#current?.socket.usable) return this.#current;
    const pending = new Map<number, Pending>();
    const socket: DaemonSocket = new DaemonSocket(this.#url, this.#headers, {
      message: (message, values) => this.#receive(pending, message, values),
      lost: (why) => {
        if (this.#current?.socket === socket) this.onGone();
        const message = `the connection to ${this.#url.host} was lost (${why}). The daemon cancels its calls; the next call reconnects.`;
        for (const { reject, retryable } of pending.values()) {
          reject(new HardwallError('CONNECTION_LOST', message, { retryable }));
        }
      },
    });
    return (this.#current = { socket, pending });
  }

  #receive(pending: Map<number, Pending>, message: DaemonMessage, values: Encoded[]): void {
    if (message.type === 'gone') return this.onGone(message.session);
    const entry = pending.get(message.id);
    if (!entry) return;
    const { request } = entry;
    if (message.type === 'answer') return entry.resolve({ ...message, request, values });
    if (message.type !== 'rejection') return entry.onEvent?.(message, values, request);
    const logs = values[0] && (request.decode(values[0]) as LogEntry[]);
    entry.reject(new HardwallError(message.code as ErrorCode, message.message, { retryable: message.retryable, logs }));
  }
}
