import type { Duplex } from 'node:stream';
import { codecFault, encode, HardwallError, ProtocolError, type Encoded } from '@hardwall/protocol';
import { parseOptions, traceFrom } from '@hardwall/sdk/remote';
import type { WebSocket } from 'ws';
import type { Holder } from '../daemon/holdings.js';
import type { Host, Identity } from '../daemon/host.js';
import { seal, unseal } from '../wire/envelope.js';
import { clientMessage, type ClientMessage, type DaemonMessage } from '../wire/messages.js';
import { operation, type Operation } from '../wire/operations.js';
import { decodeCharged } from '../wire/size.js';
import { Exchange } from './exchange.js';
import { perform, type Answer } from './perform.js';

/** What a request in progress, or a message in a buffer, costs beyond its own bytes. */
const OVERHEAD_BYTES = { request: 4096, message: 256 };
const KEEPING_UP_BYTES = 64 * 1024;
/** Steps of work that has been admitted. They take no slot, since they may be what frees one. */
const STEPS = new Set<Operation['op']>(['stdin', 'file', 'find', 'stats', 'end', 'leave']);
/** These only end things, so nothing may refuse them. */
const ENDINGS = new Set<Operation['op']>(['end', 'leave']);

/** One client's WebSocket. All that it starts ends with it. */
export class Connection implements Holder {
  readonly host: Host;
  readonly identity: Identity;
  readonly exchanges = new Map<number, Exchange>();
  readonly #socket: WebSocket;
  readonly #working = new Set<Promise<void>>();
  #leaving: Promise<void> | undefined;

  constructor(host: Host, identity: Identity, socket: WebSocket) {
    this.host = host;
    this.identity = identity;
    this.#socket = socket;
  }

  listen(transport: Duplex): void {
    this.#boundArrivals(transport);
    this.#socket
      .on('message', (bytes: Buffer) => this.#hear(bytes))
      .on('error', () => this.#drop('protocol'))
      .on('close', () => void this.leave());
  }

  send(message: DaemonMessage, values?: Encoded[]): void {
    const socket = this.#socket;
    if (socket.readyState !== socket.OPEN) return;
    const { quota } = this.identity;
    const bytes = seal(message, values);
    const cost = bytes.length + OVERHEAD_BYTES.message;
    // A small message on a connection that keeps up always goes, so that it is not dropped for another's fault.
    const overBudget = quota.unsentBytes > this.host.policy.bufferBytes;
    if (overBudget && socket.bufferedAmount + cost > KEEPING_UP_BYTES) return this.#drop('slow-reader');
    quota.unsentBytes += cost;
    socket.send(bytes, () => (quota.unsentBytes -= cost));
  }

  gone(session: string): void {
    this.send({ type: 'gone', session });
  }

  /** Resolves when all that it started is gone. */
  leave(): Promise<void> {
    return (this.#leaving ??= (async () => {
      const { holdings, share } = this.identity;
      for (const exchange of this.exchanges.values()) exchange.cancel();
      await Promise.all([holdings.endAllOf(this), ...this.#working]);
      // Again, for what was being opened.
      await holdings.endAllOf(this);
      await share.killedAreGone();
    })());
  }

  /** A message is held until it is whole, so each of an identity's connections could hold `requestBytes` for ever. */
  #boundArrivals(transport: Duplex): void {
    const { quota } = this.identity;
    let own = 0;
    const clear = (): void => {
      quota.arrivingBytes -= own;
      own = 0;
    };
    this.#socket.on('message', clear).on('close', clear);
    transport.prependListener('data', ({ length }: Buffer) => {
      own += length;
      quota.arrivingBytes += length;
      const overBudget = quota.arrivingBytes > Math.max(own, this.host.policy.bufferBytes);
      if (!overBudget || own <= KEEPING_UP_BYTES) return;
      clear();
      this.#drop('unfinished-messages');
    });
  }

  #drop(reason: string): void {
    this.host.log('warn', 'dropped', { identity: this.identity.name, reason });
    this.#socket.terminate();
  }

  #hear(bytes: Buffer): void {
    if (this.#socket.readyState !== this.#socket.OPEN || this.#leaving) return;
    try {
      const { message, values } = unseal(clientMessage, bytes);
      if (message.type === 'request') this.#request(message, values);
      // Any other may cross its request's answer on the way.
      else this.exchanges.get(message.id)?.hear(message, values);
    } catch (error) {
      if (!(error instanceof ProtocolError) && !codecFault(error)) this.host.explain(error);
      this.#drop('protocol');
    }
  }

  #request({ id, aborted, trace }: Extract<ClientMessage, { type: 'request' }>, values: Encoded[]): void {
    const { host, identity } = this;
    if (this.exchanges.has(id)) throw new ProtocolError('the id of a request was used twice');
    let request: Operation;
    let data: unknown[];
    let release: (() => void) | undefined;
    try {
      const decoded = values.map((value) => decodeCharged(value, host.policy.requestBytes));
      request = parseOptions(operation, (decoded[0]?.value ?? null) as Operation);
      data = decoded.slice(1).map(({ value }) => value);
      if (!STEPS.has(request.op)) host.requireAdmitting();
      const bytes = decoded.reduce((sum, value) => sum + value.bytes, OVERHEAD_BYTES.request);
      if (!ENDINGS.has(request.op)) release = identity.quota.admit(bytes, !STEPS.has(request.op)).release;
    } catch (error) {
      if (!(error instanceof HardwallError)) throw error;
      host.refused(error, { identity: identity.name, transport: 'websocket' });
      return this.#reject(id, error);
    }

    const exchange = new Exchange(id, host.policy, identity.quota, (message, sent) => this.send(message, sent));
    if (aborted) exchange.cancel();
    this.exchanges.set(id, exchange);
    const visit = { op: request.op, transport: 'websocket', parent: trace && traceFrom(trace) } as const;
    const finish = (): void => {
      this.exchanges.delete(id);
      this.#working.delete(working);
      release?.();
    };
    const working = host
      .serve<Answer>(
        identity,
        visit,
        () => perform(this, exchange, request, data),
        ({ ending }) => ending,
      )
      .then(
        ({ timeoutMs, values: sent }) => (finish(), this.send({ type: 'answer', id, timeoutMs }, sent)),
        (error: HardwallError) => (finish(), this.#reject(id, error)),
      );
    this.#working.add(working);
  }

  #reject(id: number, { code, message, retryable, logs }: HardwallError): void {
    const values = logs && [encode(logs, { maxBytes: Infinity, subject: 'The logs' })];
    this.send({ type: 'rejection', id, code, message: message.slice(`${code}: `.length), retryable }, values);
  }
}
