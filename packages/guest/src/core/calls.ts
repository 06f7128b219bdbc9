import type { Bridge, Service } from '@hardwall/protocol/bridge';
import type { CallFailure } from '@hardwall/protocol/call-failure';
import { makeError } from '@hardwall/protocol/codec/decode';
import { encode } from '@hardwall/protocol/codec/encode';
import { CodecError, type Encoded } from '@hardwall/protocol/codec/format';
import { define, table } from '@hardwall/protocol/codec/intrinsics';
import { MAX_CALLS_IN_FLIGHT, PAYLOADS_IN_FLIGHT } from '@hardwall/protocol/limits';
import { framesOf, here } from './stack.js';
import { bufferOf, receive, sizeOf } from './values.js';

const NativePromise = Promise;

interface Call {
  service: Service;
  name: string;
  /** Until the call is sent. */
  args: Encoded | undefined;
  size: number;
  site: object | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface Request {
  reply: Promise<unknown>;
  cancel(): void;
}

/** Calls that leave the isolate. Those over the bound wait here, where the memory limit meters them. */
export class Calls {
  readonly #bridge: Bridge;
  #calls = table<Call>();
  #lastId = 0;
  #lastSent = 0;
  #inFlight = 0;
  #sizeInFlight = 0;
  /** Zero between runs, when a call goes nowhere and never settles. */
  #maxBytes = 0;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  open(payloadBytes: number): void {
    this.#maxBytes = payloadBytes;
  }

  close(): void {
    this.#maxBytes = 0;
    if (this.#lastId === 0) return;
    this.#calls = table();
    this.#lastSent = this.#lastId;
    this.#inFlight = this.#sizeInFlight = 0;
  }

  request(service: Service, name: string, values: unknown[]): Request {
    let id = 0;
    let cancelled = false;
    const reply = new NativePromise((resolve, reject) => {
      if (this.#maxBytes === 0) return;
      const subject = `The argument list of ${name}`;
      const args = encode(values, { maxBytes: this.#maxBytes, subject, stacks: true });
      id = ++this.#lastId;
      const call: Call = { service, name, args, size: sizeOf(args), site: undefined, resolve, reject };
      this.#calls[id] = call;
      this.#send();
      // Last, while the call is on its way.
      call.site = here();
    });
    const cancel = (): void => {
      const call = this.#calls[id];
      if (!call || cancelled) return;
      cancelled = true;
      if (!call.args) return this.#bridge.tell('cancel', id);
      delete this.#calls[id];
      call.reject(makeError('AbortError', 'The call was cancelled.'));
    };
    return { reply, cancel };
  }

  settle(id: number, ok: boolean, encoded: Encoded): void {
    const call = this.#calls[id];
    if (!call) return;
    delete this.#calls[id];
    this.#inFlight--;
    this.#sizeInFlight -= call.size;
    this.#send();
    const value = receive(encoded);
    if (ok) call.resolve(value);
    else call.reject(errorFor(value as CallFailure, call.site));
  }

  #send(): void {
    for (; this.#lastSent < this.#lastId; this.#lastSent++) {
      const id = this.#lastSent + 1;
      const call = this.#calls[id];
      if (!call?.args) continue;
      const full = this.#sizeInFlight + call.size > PAYLOADS_IN_FLIGHT * this.#maxBytes;
      if (full || this.#inFlight >= MAX_CALLS_IN_FLIGHT) return;
      this.#bridge.tell('call', id, call.service, call.name, call.args.text, bufferOf(call.args));
      call.args = undefined;
      this.#inFlight++;
      this.#sizeInFlight += call.size;
    }
  }
}

/** The error points at the guest's call, since the failure has no place of its own in the program. */
function errorFor({ name, message, code, tooLarge }: CallFailure, site: object | undefined): Error {
  const error = tooLarge ? new CodecError('too-large', message) : makeError(name, message);
  if (code !== undefined) define(error, 'code', code);
  define(error, 'stack', `${name}: ${message}${site ? framesOf(site) : ''}`, false);
  return error;
}
