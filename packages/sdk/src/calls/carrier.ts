import { setImmediate as nextTurn } from 'node:timers/promises';
import { codecErrorKind, decodeInSlices, encodedBytes, ProtocolError, toCallFailure } from '@hardwall/protocol';
import type { CallFailure, Decoding, Encoded } from '@hardwall/protocol';
import { brokeProtocol } from '../lifecycle/failures.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { DecodingQueue, type QueuedValue } from './decoding.js';
import { encodeForGuest } from './encoding.js';
import type { GuestCall } from './relay.js';

/** What differs between the senders of calls: an isolate's runner, a command's runner and a daemon. */
export interface CallTransport {
  /** The limit on one call's result. It also sets how much memory the arguments being served may take. */
  payloadBytes: number;
  /** A sender that has more calls than this in flight, or more bytes of them, has broken the protocol. */
  maxCalls: number;
  maxBytes?: number;
  /** Gives a promise while the sender is behind in reading its replies. */
  backlog?(): Promise<void> | undefined;
  /** Encodes a result, if the codec's usual form will not do. */
  encode?: ((value: unknown, subject: string) => Encoded) | undefined;
  /** If this throws for a value, the call fails with that error instead. */
  reply(id: number, reply: { value: Encoded } | { failure: CallFailure }): void;
}

interface IncomingCall {
  id: number;
  bytes: number;
  decoding: Decoding | undefined;
  /** Present if the guest can cancel the call. */
  controller?: AbortController | undefined;
}

type Served = { name: string; value: unknown };

/** Carries calls from a transport to the dispatcher and their replies back, within the limits on calls in flight. */
export class CallCarrier {
  readonly #lifecycle: Lifecycle;
  readonly #transport: CallTransport;
  readonly #decoding: DecodingQueue;
  readonly #inFlight = new Map<number, AbortController | undefined>();
  #bytesInFlight = 0;
  #closed = false;

  constructor(lifecycle: Lifecycle, transport: CallTransport) {
    this.#lifecycle = lifecycle;
    this.#transport = transport;
    this.#decoding = new DecodingQueue(transport.payloadBytes);
    lifecycle.control.listen(() => this.abandon());
  }

  get busy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** Takes a call whose arguments are in the codec's form, or an error that says why there are none. */
  receive(id: number, service: GuestCall['service'], name: string, args: Encoded | Error, maxBytes: number): void {
    const { dispatcher } = this.#lifecycle;
    const encodedArgs = args instanceof Error ? undefined : args;
    const decoding = encodedArgs && decodeInSlices(encodedArgs, { maxBytes, subject: `The argument list of ${name}` });
    const controller = service === 'fetch' ? new AbortController() : undefined;
    this.carry({ id, bytes: encodedArgs ? encodedBytes(encodedArgs) : 0, decoding, controller }, async (queued) => {
      const readArgs = (): unknown[] => {
        if (!queued) throw args;
        return this.#readArgs(queued);
      };
      const call = { service, name, readArgs, encodedArgs, ready: queued?.ready, cancel: controller?.signal };
      return { name, value: await dispatcher.dispatch(call) };
    });
  }

  /** Takes a call in any form. `serve` dispatches it, and is given the value that `decoding` will produce. */
  carry({ id, bytes, decoding, controller }: IncomingCall, serve: (queued?: QueuedValue) => Promise<Served>): void {
    if (this.#lifecycle.control.cause) return;
    const { maxCalls, maxBytes = Infinity } = this.#transport;
    const full = this.#inFlight.size >= maxCalls || this.#bytesInFlight + bytes > maxBytes;
    if (full) throw new ProtocolError('it had too many calls in flight');
    if (this.#inFlight.has(id)) throw new ProtocolError('it used the id of a call twice');
    this.#inFlight.set(id, controller);
    this.#bytesInFlight += bytes;
    const queued = decoding && this.#decoding.add(decoding);
    void this.#answer(id, serve(queued), () => {
      this.#inFlight.delete(id);
      this.#bytesInFlight -= bytes;
      queued?.release();
    });
  }

  /** A cancellation may cross its call's reply in transit, so an unknown id is not an error. */
  cancel(id: number): void {
    this.#inFlight.get(id)?.abort();
  }

  /** Sends no more replies. A call that came just before the program's end was really made, so it gets time to start. */
  async finish(): Promise<void> {
    this.#closed = true;
    await this.#decoding.working;
    if (this.busy) await nextTurn();
    // In a durable run, it starts only once the store has it.
    const { journal } = this.#lifecycle.dispatcher;
    if (this.busy && journal) await journal.committed().then(nextTurn);
    this.abandon();
  }

  abandon(): void {
    this.#closed = true;
    this.#decoding.abandon();
  }

  #readArgs(queued: QueuedValue): unknown[] {
    try {
      const args = queued.read();
      if (Array.isArray(args)) return args;
    } catch (error) {
      if (codecErrorKind(error) === 'too-large') throw error;
    }
    const violation = new ProtocolError('the arguments of a call were malformed');
    this.#lifecycle.control.interrupt(brokeProtocol(violation.message));
    throw violation;
  }

  async #answer(id: number, serving: Promise<Served>, release: () => void): Promise<void> {
    const transport = this.#transport;
    const served = await serving.catch((error: unknown) => ({ error }));
    // The call stays in flight during this wait, so a runner that does not read cannot make us buffer without limit.
    for (let backlog; !this.#closed && (backlog = transport.backlog?.());) await backlog;
    if (this.#closed) return;
    release();
    try {
      if ('error' in served) throw served.error;
      const subject = `The result of ${served.name}`;
      this.#lifecycle.dispatcher.relay?.delivered(served.value);
      const value = transport.encode?.(served.value, subject);
      transport.reply(id, {
        value: value ?? encodeForGuest(served.value, subject, transport.payloadBytes, this.#lifecycle.toJSON),
      });
    } catch (error) {
      transport.reply(id, { failure: toCallFailure(error) });
    }
  }
}
