import { codecFault, decodeHostile, encode, HardwallError, toCallFailure } from '@hardwall/protocol';
import type { Encoded, ErrorCode, LogEntry } from '@hardwall/protocol';
import { invalidOptions, sandboxClosed, traceHeaders, type TraceParent } from '@hardwall/sdk/remote';
import { seal } from '../wire/envelope.js';
import type { ClientMessage, DaemonMessage } from '../wire/messages.js';
import type { Operation } from '../wire/operations.js';
import { requestTooLarge } from '../wire/size.js';
import { Link } from './link.js';

/** How long `close()` waits to hear that its work is gone. */
const LEAVE_MS = 30_000;

export type Event = Exclude<DaemonMessage, { type: 'answer' | 'rejection' | 'gone' }>;

/** One request's line to the daemon. */
export interface Line {
  id: number;
  /** Throws for a message that the daemon would not take. */
  send(message: ClientMessage, values?: Encoded[]): void;
  decode(value: Encoded | undefined, revive?: (handle: number) => unknown): unknown;
}

export interface Reply {
  line: Line;
  values: Encoded[];
  timeoutMs: number | undefined;
}

export interface Asking {
  data?: unknown[];
  signal?: AbortSignal | undefined;
  span?: TraceParent | undefined;
  hear?(event: Event, values: Encoded[], line: Line): void;
}

interface Pending extends PromiseWithResolvers<Reply> {
  line: Line;
  hear: Asking['hear'];
  /** Whether it can be repeated if the connection is lost. State that the connection held cannot be had again. */
  stateless: boolean;
}

function copy(value: unknown): Encoded {
  try {
    return encode(value, { maxBytes: Infinity, subject: 'The request' });
  } catch (error) {
    const { message } = toCallFailure(error);
    throw invalidOptions(codecFault(error) ? message : `the request could not be read: ${message}`, error);
  }
}

/** A client's requests, over one WebSocket at a time. It connects when a request needs it, and repeats nothing. */
export class Channel {
  /** A context, set of handles or workspace has ended; with no id, all have. */
  onGone: (session?: string) => void = () => {};
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  #current: { link: Link; pending: Map<number, Pending> } | undefined;
  #requests = 0;
  #closing: Promise<void> | undefined;

  constructor(url: URL, headers: Record<string, string>) {
    this.#url = url;
    this.#headers = headers;
  }

  get closed(): boolean {
    return this.#closing !== undefined;
  }

  requireOpen(): void {
    if (this.#closing) throw sandboxClosed();
  }

  async connect(): Promise<void> {
    const { link } = this.#connection();
    await link.opened;
    link.keepAlive(false);
  }

  /** The operation and its data are copied before this returns, and requests leave in the order that they were made. */
  async request(operation: Operation, { data = [], signal, span, hear }: Asking = {}): Promise<Reply> {
    this.requireOpen();
    const values = [operation, ...data].map(copy);
    const { link, pending } = this.#connection();
    const id = this.#requests++;
    const line: Line = {
      id,
      send(message, sent) {
        const bytes = seal(message, sent);
        if (bytes.length > link.requestBytes) throw requestTooLarge(link.requestBytes);
        link.send(bytes);
      },
      // The daemon bounded a value's text, and this bounds its expanded size.
      decode: (value, revive) =>
        decodeHostile(value ?? { text: '' }, { maxBytes: 4 * link.responseBytes, subject: 'The answer', revive }),
    };
    const stateless = !['context', 'execution', 'workspace'].some((key) => Reflect.get(operation, key) !== undefined);
    const entry = { ...Promise.withResolvers<Reply>(), line, hear, stateless };
    const cancel = (): void => line.send({ type: 'cancel', id });
    pending.set(id, entry);
    try {
      await Promise.race([link.opened, entry.promise]);
      this.requireOpen();
      link.keepAlive(true);
      line.send({ type: 'request', id, aborted: signal?.aborted ?? false, trace: traceHeaders(span) }, values);
      signal?.addEventListener('abort', cancel);
      return await entry.promise;
    } finally {
      signal?.removeEventListener('abort', cancel);
      pending.delete(id);
      if (pending.size === 0 && !this.#closing) link.keepAlive(false);
    }
  }

  /** For an operation whose answer is one value. */
  async ask<T>(operation: Operation, asking?: Asking): Promise<T> {
    const { line, values } = await this.request(operation, asking);
    return line.decode(values[0]) as T;
  }

  /** Ends something on the daemon. Without a connection it has ended already. */
  async end(session: string): Promise<void> {
    if (!this.#closing && this.#current?.link.usable) await this.request({ op: 'end', session }).catch(() => {});
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#leave());
  }

  async #leave(): Promise<void> {
    if (!this.#current) return;
    const { link, pending } = this.#current;
    for (const { reject } of pending.values()) reject(sandboxClosed());
    pending.clear();
    const id = this.#requests++;
    const left = Promise.withResolvers<Reply>();
    const timer = setTimeout(left.reject, LEAVE_MS);
    try {
      await link.opened;
      if (!link.usable) return;
      pending.set(id, { ...left, line: { id } as Line, hear: undefined, stateless: false });
      link.send(seal({ type: 'request', id, aborted: false }, [copy({ op: 'leave' })]));
      await left.promise;
    } catch {
      // The daemon ends a lost connection's work by itself.
    } finally {
      clearTimeout(timer);
      link.terminate();
      await link.closed;
    }
  }

  #connection(): { link: Link; pending: Map<number, Pending> } {
    if (this.#current?.link.usable) return this.#current;
    const pending = new Map<number, Pending>();
    const link: Link = new Link(this.#url, this.#headers, {
      hear: (message, values) => this.#hear(pending, message, values),
      lost: (why) => {
        if (this.#current?.link === link) this.onGone();
        const message = `the connection to ${this.#url.host} was lost (${why}). The daemon ends its work; the next call reconnects.`;
        for (const { reject, stateless } of pending.values()) {
          reject(new HardwallError('CONNECTION_LOST', message, { retryable: stateless }));
        }
      },
    });
    return (this.#current = { link, pending });
  }

  #hear(pending: Map<number, Pending>, message: DaemonMessage, values: Encoded[]): void {
    if (message.type === 'gone') return this.onGone(message.session);
    const entry = pending.get(message.id);
    if (!entry) return;
    const { line } = entry;
    if (message.type === 'answer') return entry.resolve({ line, values, timeoutMs: message.timeoutMs });
    if (message.type !== 'rejection') return entry.hear?.(message, values, line);
    const logs = values[0] && (line.decode(values[0]) as LogEntry[]);
    entry.reject(new HardwallError(message.code as ErrorCode, message.message, { retryable: message.retryable, logs }));
  }
}
