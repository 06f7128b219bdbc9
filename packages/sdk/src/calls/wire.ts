import { codecFault, decodeInSlices, encode, exceeds, packValue, toCallFailure, unpackValue } from '@hardwall/protocol';
import {
  BYTES_PER_CHARACTER,
  MAX_CALLS_IN_FLIGHT,
  PAYLOADS_IN_FLIGHT,
  ProtocolError,
  tooLarge,
  VALUE_PREFIX_BYTES,
} from '@hardwall/protocol';
import type { Encoded, ReplyMessage, RunnerMessage } from '@hardwall/protocol';
import type { Worker } from '../pool/worker.js';
import type { CallBroker } from './broker.js';
import { Intake, type Arrival } from './intake.js';

type CallMessage = Extract<RunnerMessage, { type: 'call' }>;

/** Encodes a value of the caller's, for a guest. */
export function encodeForGuest(value: unknown, subject: string, maxBytes: number): Encoded {
  const encoded = encode(value, { maxBytes, subject });
  if (exceeds(encoded, maxBytes)) throw tooLarge(subject, maxBytes);
  return encoded;
}

/** Carries a runner's calls to the broker, and the replies back, within the bounds on what may be in flight. */
export class CallWire {
  readonly #worker: Worker;
  readonly #broker: CallBroker;
  readonly #maxBytes: number;
  readonly #onViolation: (error: ProtocolError) => void;
  readonly #inFlight = new Map<number, AbortController | undefined>();
  readonly intake: Intake;
  #bytesInFlight = 0;
  #cancelsLeft = 0;
  #closed = false;

  constructor(worker: Worker, broker: CallBroker, payloadBytes: number, onViolation: (error: ProtocolError) => void) {
    this.#worker = worker;
    this.#broker = broker;
    this.#maxBytes = payloadBytes;
    this.#onViolation = onViolation;
    this.intake = new Intake(payloadBytes);
  }

  get busy(): boolean {
    return this.#inFlight.size > 0;
  }

  call({ call, service, name }: CallMessage, payload: Buffer): void {
    const bytes = payload.length - VALUE_PREFIX_BYTES;
    // The guest counts its bound in characters.
    const full = this.#bytesInFlight + bytes > PAYLOADS_IN_FLIGHT * BYTES_PER_CHARACTER * this.#maxBytes;
    if (full || this.#inFlight.size >= MAX_CALLS_IN_FLIGHT) throw new ProtocolError('it had too many calls in flight');
    if (this.#inFlight.has(call)) throw new ProtocolError('it used the id of a call twice');

    const options = { maxBytes: this.#maxBytes, subject: `The argument list of ${name}` };
    const arrival = this.intake.take(decodeInSlices(unpackValue(payload), options));
    const readArgs = (): unknown[] => this.#argsOf(arrival);
    const cancel = service === 'fetch' ? new AbortController() : undefined;
    this.#inFlight.set(call, cancel);
    this.#bytesInFlight += bytes;
    this.#cancelsLeft++;
    (cancel
      ? this.#broker.fetch(readArgs, cancel.signal, arrival.ready)
      : this.#broker.tool(name, readArgs, arrival.ready)
    ).then(
      (value) =>
        this.#reply(call, bytes, arrival, () => {
          this.#broker.taken(value);
          return encodeForGuest(value, `The result of ${name}`, this.#maxBytes);
        }),
      (error: unknown) =>
        this.#reply(call, bytes, arrival, () => {
          throw error;
        }),
    );
  }

  /** A cancel may cross its call's reply on the way, so an unknown id is no fault, but a flood is. */
  cancel(call: number): void {
    if (this.#cancelsLeft-- <= 0) throw new ProtocolError('it cancelled a call that it had not made');
    this.#inFlight.get(call)?.abort();
  }

  close(): void {
    this.#closed = true;
  }

  #argsOf(arrival: Arrival): unknown[] {
    try {
      const args = arrival.read();
      if (Array.isArray(args)) return args;
    } catch (error) {
      if (codecFault(error) === 'too-large') throw error;
    }
    const violation = new ProtocolError('the arguments of a call were malformed');
    this.#onViolation(violation);
    throw violation;
  }

  async #reply(call: number, bytes: number, arrival: Arrival, produce: () => Encoded): Promise<void> {
    // The call stays in flight meanwhile, so a runner that does not read cannot make the host buffer without end.
    for (let backlog; !this.#closed && (backlog = this.#worker.backlog());) await backlog;
    if (this.#closed) return;
    let ok = true;
    let value: Encoded;
    try {
      value = produce();
    } catch (error) {
      ok = false;
      value = { text: JSON.stringify(toCallFailure(error)) };
    }
    this.#inFlight.delete(call);
    this.#bytesInFlight -= bytes;
    arrival.release();
    // With no other reply to come, nothing is gained by waiting to share a write.
    this.#worker[this.busy ? 'send' : 'sendNow']({ type: 'reply', call, ok } satisfies ReplyMessage, packValue(value));
  }
}
