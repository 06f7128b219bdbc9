import { MAX_CALLS_IN_FLIGHT, ProtocolError, toCallFailure, type Encoded } from '@hardwall/protocol';
import type { Approve } from '@hardwall/sdk';
import { asJson, CallBroker, encodeForGuest, WaitingRoom, type Authority } from '@hardwall/sdk/remote';
import { fromCallFailure } from '../wire/failure.js';
import type { Event, Line } from './channel.js';

type CallEvent = Extract<Event, { type: 'call' | 'abort' | 'held' | 'ended' }>;

/**
 * Serves one remote program's calls with the SDK's own broker. The names, the validation, the approval and the record
 * are all in this process, so a daemon can do no more with them than a guest could.
 */
export class RemoteCalls {
  readonly broker: CallBroker;
  readonly #maxBytes: number;
  /** A command's tools answer in JSON. */
  readonly #json: boolean;
  readonly #inFlight = new Map<number, AbortController | undefined>();
  readonly #holds: ((refusal: string | undefined) => void)[] = [];
  #line: Line | undefined;

  constructor(authority: Authority, json: boolean) {
    const { approve } = authority;
    this.#maxBytes = authority.limits.payloadBytes;
    this.#json = json;
    // The clock and the cap on waiting runs are the daemon's.
    const end = (): void => this.#line!.send({ type: 'resume', id: this.#line!.id });
    const pause = { room: new WaitingRoom(Infinity), begin: () => {}, end };
    this.broker = new CallBroker({ ...authority, approve: approve && this.#whileHeld(approve) }, pause);
  }

  get busy(): boolean {
    return this.#inFlight.size > 0;
  }

  hear(event: CallEvent, [args]: Encoded[], line: Line): void {
    this.#line = line;
    if (event.type === 'abort') return this.#inFlight.get(event.call)?.abort();
    if (event.type === 'held') return this.#holds.shift()?.(event.refusal);
    if (event.type === 'ended') {
      // A call that came just before this has left the guest, so it gets its turn to start.
      return void setImmediate(() => this.broker.close(() => new DOMException(event.message, event.name)));
    }

    const { call, name, failure } = event;
    if (this.#inFlight.size >= 2 * MAX_CALLS_IN_FLIGHT || this.#inFlight.has(call)) {
      throw new ProtocolError('the daemon has more calls in flight than a run may');
    }
    const reply = { type: 'reply', id: line.id, call } as const;
    // The daemon ends a run at its own limit, which may be higher for what another connection made.
    if (this.broker.exhausted) {
      return line.send({
        ...reply,
        failure: { name: 'RangeError', message: 'This client takes no more calls (limits.toolCalls).' },
      });
    }
    const readArgs = (): unknown[] => {
      if (failure) throw fromCallFailure(failure);
      const list = line.decode(args);
      if (!Array.isArray(list)) throw new ProtocolError('the arguments of a call were malformed');
      return list;
    };
    const cancel = name === undefined ? new AbortController() : undefined;
    const subject = `The result of ${name ?? 'fetch'}`;
    this.#inFlight.set(call, cancel);
    (cancel ? this.broker.fetch(readArgs, cancel.signal) : this.broker.tool(name!, readArgs))
      .finally(() => this.#inFlight.delete(call))
      .then((value) => {
        line.send(reply, [
          encodeForGuest(this.#json ? asJson(subject, value ?? null) : value, subject, this.#maxBytes),
        ]);
      })
      .catch((error: unknown) => line.send({ ...reply, failure: toCallFailure(error) }))
      .catch(() => line.send({ ...reply, failure: { name: 'Error', message: 'The failure was too long to send.' } }));
  }

  #whileHeld(approve: Approve): Approve {
    return async (request, context) => {
      const held = new Promise<string | undefined>((resolve) => this.#holds.push(resolve));
      this.#line!.send({ type: 'hold', id: this.#line!.id });
      const reason = await held;
      context.signal.throwIfAborted();
      return reason === undefined ? approve(request, context) : { approved: false, reason };
    };
  }
}
