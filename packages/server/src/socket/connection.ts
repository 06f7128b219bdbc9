import { randomUUID } from 'node:crypto';
import type { Duplex } from 'node:stream';
import { codecErrorKind, encode, HardwallError, messageOf, ProtocolError, type Encoded } from '@hardwall/protocol';
import { parseOptions, traceFrom } from '@hardwall/sdk/remote';
import type { WebSocket } from 'ws';
import { Serial } from '../daemon/serial.js';
import type { Identity, Service } from '../daemon/service.js';
import { perform } from '../operations/perform.js';
import type { Client } from '../operations/request.js';
import { seal, unseal } from '../wire/envelope.js';
import { clientMessage, type ClientMessage, type DaemonMessage } from '../wire/messages.js';
import { operation, type Operation } from '../wire/operations.js';
import { requestTooLarge, requireFewItems } from '../wire/size.js';
import { ClientRelay } from './client-relay.js';
import { ClientValues, type Measured } from './client-values.js';

/** What a request in progress, or a message in a buffer, costs beyond its own bytes. */
const OVERHEAD_BYTES = { request: 4096, message: 256 };
/** A connection with less than this buffered is never dropped, even if its identity is over its budget. */
const KEEPING_UP_BYTES = 64 * 1024;
/** Steps of work that has already been admitted. They do not count as calls, since they may be what ends one. */
const FOLLOW_UP_OPERATIONS = new Set<Operation['op']>([
  'stdin',
  'steer',
  'pack-next',
  'file',
  'find',
  'stats',
  'end',
  'leave',
]);
/** A run that was admitted must be able to record its calls, even while the daemon drains. */
const isFollowUp = (asked: Operation): boolean =>
  asked.op === 'store' ? ['update', 'more'].includes(asked.call.method) : FOLLOW_UP_OPERATIONS.has(asked.op);
/** These only free resources, so no quota may refuse them. */
const NEVER_REFUSED = new Set<Operation['op']>(['end', 'leave']);

/** One client's WebSocket. Its requests and its sessions end when it does. */
export class Connection implements Client {
  readonly relays = new Map<number, ClientRelay>();
  readonly #service: Service;
  readonly #identity: Identity;
  readonly #socket: WebSocket;
  readonly #values: ClientValues;
  readonly #inbox = new Serial();
  #inboxBytes = 0;
  readonly #packageSalt = randomUUID();
  readonly #working = new Set<Promise<void>>();
  readonly #sessions = new Set<{ close(): Promise<void> }>();
  #leaving: Promise<void> | undefined;

  constructor(service: Service, identity: Identity, socket: WebSocket) {
    this.#service = service;
    this.#identity = identity;
    this.#socket = socket;
    this.#values = new ClientValues(service.converter, identity.reading, service.policy.requestItems);
  }

  listen(transport: Duplex): void {
    this.#limitPartialMessages(transport);
    this.#socket
      .on('message', (bytes: Buffer) => this.#receive(bytes))
      .on('error', () => this.#drop('protocol'))
      .on('close', () => void this.leave());
  }

  #send(message: DaemonMessage, values?: Encoded[]): void {
    const socket = this.#socket;
    if (socket.readyState !== socket.OPEN) return;
    const { quota } = this.#identity;
    const bytes = seal(message, values);
    const cost = bytes.length + OVERHEAD_BYTES.message;
    const overBudget = quota.unsentBytes > this.#service.policy.bufferBytes;
    if (overBudget && socket.bufferedAmount + cost > KEEPING_UP_BYTES) return this.#drop('slow-reader');
    quota.unsentBytes += cost;
    socket.send(bytes, () => (quota.unsentBytes -= cost));
  }

  closeOnDisconnect(id: string): void {
    const session = this.#identity.executor.findSession(id);
    if (!session) return;
    this.#sessions.add(session);
    session.onEnd(() => {
      this.#sessions.delete(session);
      this.#send({ type: 'gone', session: id });
    });
  }

  /** Resolves when all that the connection started is gone. */
  leave(): Promise<void> {
    const closeSessions = (): Promise<unknown> => Promise.all([...this.#sessions].map((session) => session.close()));
    return (this.#leaving ??= (async () => {
      for (const relay of this.relays.values()) relay.cancel();
      await Promise.all([closeSessions(), ...this.#working]);
      // A session that was still being opened has only now been added.
      await closeSessions();
      await this.#identity.executor.waitForKilledWorkers();
    })());
  }

  /** A message is buffered until it is whole, so without this each connection could hold `requestBytes` for ever. */
  #limitPartialMessages(transport: Duplex): void {
    const { quota } = this.#identity;
    let own = 0;
    const clear = (): void => {
      quota.arrivingBytes -= own;
      own = 0;
    };
    this.#socket.on('message', clear).on('close', clear);
    transport.prependListener('data', ({ length }: Buffer) => {
      own += length;
      quota.arrivingBytes += length;
      const overBudget = quota.arrivingBytes > Math.max(own, this.#service.policy.bufferBytes);
      if (!overBudget || own <= KEEPING_UP_BYTES) return;
      clear();
      this.#drop('unfinished-messages');
    });
  }

  #drop(reason: string): void {
    this.#service.log('warn', 'dropped', { identity: this.#identity.name, reason });
    this.#socket.terminate();
  }

  get #open(): boolean {
    return this.#socket.readyState === this.#socket.OPEN && !this.#leaving;
  }

  /** Messages are handled in order. A large one takes many turns of the event loop, and no more is read meanwhile. */
  #receive(bytes: Buffer): void {
    const { quota } = this.#identity;
    const cost = bytes.length + OVERHEAD_BYTES.message;
    quota.arrivingBytes += cost;
    if ((this.#inboxBytes += cost) > KEEPING_UP_BYTES) this.#socket.pause();
    void this.#inbox.run(async () => {
      if (this.#open) await this.#handle(bytes);
      quota.arrivingBytes -= cost;
      if ((this.#inboxBytes -= cost) === 0 && this.#socket.isPaused) this.#socket.resume();
    });
  }

  async #handle(bytes: Buffer): Promise<void> {
    try {
      const { message, values } = unseal(clientMessage, bytes);
      if (message.type === 'request') await this.#request(message, values);
      // Any other message may cross its request's answer in transit, so an unknown id is not an error.
      else await this.relays.get(message.id)?.receive(message, values);
    } catch (error) {
      if (!(error instanceof ProtocolError) && !codecErrorKind(error)) this.#service.explain(error);
      this.#drop('protocol');
    }
  }

  async #request(
    { id, aborted, packages = [], trace }: Extract<ClientMessage, { type: 'request' }>,
    values: Encoded[],
  ): Promise<void> {
    const service = this.#service;
    const identity = this.#identity;
    const { policy } = service;
    if (this.relays.has(id)) throw new ProtocolError('the id of a request was used twice');
    let asked: Operation;
    let data: unknown[];
    let release: (() => void) | undefined;
    try {
      const [first = { text: 'null' }, ...rest] = values;
      const header = await this.#values.decode(first, policy.requestBytes);
      // A durable run's steps are not counted as items, since a run that has many must still be able to resume.
      requireFewItems({ ...(header.value as object), replay: undefined }, policy.requestItems);
      asked = parseOptions(operation, header.value as Operation);
      // A run's input and globals, and a function's arguments, are only checked on their way to the guest.
      const forGuest = ['run', 'cell', 'context', 'invoke'].includes(asked.op);
      const read: Measured[] = [];
      for (const [at, value] of rest.entries())
        read.push(
          await this.#values[!forGuest ? 'decode' : at === 0 ? 'wrap' : 'wrapEach'](value, policy.requestBytes),
        );
      if (!this.#open) return;
      data = read.map(({ value }) => value);
      if (!isFollowUp(asked)) service.requireAdmitting();
      const bytes = read.reduce((sum, value) => sum + value.bytes, header.bytes + OVERHEAD_BYTES.request);
      if (!NEVER_REFUSED.has(asked.op)) release = identity.quota.admit(bytes, !isFollowUp(asked)).release;
    } catch (thrown) {
      const error = codecErrorKind(thrown) === 'too-large' ? requestTooLarge(policy.requestBytes) : thrown;
      if (!(error instanceof HardwallError)) throw error;
      service.refused(error, { identity: identity.name, transport: 'websocket' });
      return this.#reject(id, service.explain(error));
    }

    const relay = new ClientRelay(
      id,
      { list: packages, salt: this.#packageSalt },
      policy,
      identity.quota,
      this.#values,
      (...sent) => this.#send(...sent),
    );
    if (aborted) relay.cancel();
    this.relays.set(id, relay);
    const info = { op: asked.op, transport: 'websocket', parent: trace && traceFrom(trace) } as const;
    const request = { client: this, executor: identity.executor, store: identity.store, policy, relay, data };
    const working = service
      .serve(
        identity,
        info,
        () => perform(request, asked),
        ({ outcome }) => outcome,
      )
      .finally(() => {
        this.relays.delete(id);
        relay.streams.close();
        this.#working.delete(working);
        release?.();
      })
      .then(
        ({ timeoutMs, values: sent }) => this.#send({ type: 'answer', id, timeoutMs }, sent),
        (error: HardwallError) => this.#reject(id, error),
      );
    this.#working.add(working);
  }

  #reject(id: number, error: HardwallError): void {
    const { code, retryable, logs } = error;
    const values = logs && [encode(logs, { maxBytes: Infinity, subject: 'The logs' })];
    this.#send({ type: 'rejection', id, code, message: messageOf(error), retryable }, values);
  }
}
