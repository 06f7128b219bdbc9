import type { Bridge, GuestSettings, Service } from '@hardwall/protocol/bridge';
import type { CallFailure } from '@hardwall/protocol/call-failure';
import { makeError, type DecodeOptions } from '@hardwall/protocol/codec/decode';
import { encode } from '@hardwall/protocol/codec/encode';
import { CodecError, type Encoded } from '@hardwall/protocol/codec/format';
import { define, dictionary } from '@hardwall/protocol/codec/intrinsics';
import { MAX_CALLS_IN_FLIGHT, PAYLOADS_IN_FLIGHT } from '@hardwall/protocol/limits';
import { rememberError } from './recent-errors.js';
import { framesOf, captureStack } from './stack.js';
import { bufferOf, decodeTrusted, sizeOf } from './values.js';

const NativePromise = Promise;

interface Call {
  service: Service;
  name: string;
  /** The encoded arguments. They are dropped once the call has been sent. */
  args: Encoded | undefined;
  size: number;
  /** Where the program made the call. It becomes the stack of the error if the call fails. */
  site: object | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface PendingCall {
  reply: Promise<unknown>;
  cancel(): void;
}

/**
 * Tracks the calls that leave the isolate: tools, fetch and crypto.subtle. Calls beyond the limits on what may be in
 * flight are queued here, where they count against the isolate's memory limit.
 */
export class Calls {
  readonly #bridge: Bridge;
  #calls = dictionary<Call>();
  #lastId = 0;
  #lastSent = 0;
  #inFlight = 0;
  #sizeInFlight = 0;
  /** The run's `payloadBytes`. It is zero between runs, when a call is not sent and never settles. */
  #maxBytes = 0;
  #toJSON = false;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  open({ payloadBytes, toJSON }: GuestSettings): void {
    this.#toJSON = toJSON;
    this.#maxBytes = payloadBytes;
  }

  close(): void {
    this.#maxBytes = 0;
    if (this.#lastId === 0) return;
    this.#calls = dictionary();
    this.#lastSent = this.#lastId;
    this.#inFlight = this.#sizeInFlight = 0;
  }

  request(service: Service, name: string, values: unknown[]): PendingCall {
    let id = 0;
    let cancelled = false;
    const reply = new NativePromise((resolve, reject) => {
      if (this.#maxBytes === 0) return;
      const subject = `The argument list of ${name}`;
      const toJSON = this.#toJSON && service === 'tool';
      const args = encode(values, { maxBytes: this.#maxBytes, subject, stacks: true, toJSON });
      id = ++this.#lastId;
      const call: Call = { service, name, args, size: sizeOf(args), site: undefined, resolve, reject };
      this.#calls[id] = call;
      this.#send();
      // The stack is captured last, so that this work overlaps with the handling of the call.
      call.site = captureStack();
    });
    const cancel = (): void => {
      const call = this.#calls[id];
      if (!call || cancelled) return;
      cancelled = true;
      if (!call.args) return this.#bridge.notify('cancel', id);
      delete this.#calls[id];
      call.reject(makeError('AbortError', 'The call was cancelled.'));
    };
    return { reply, cancel };
  }

  settle(id: number, ok: boolean, encoded: Encoded, toBuffer: DecodeOptions['toBuffer']): void {
    const call = this.#calls[id];
    if (!call) return;
    delete this.#calls[id];
    this.#inFlight--;
    this.#sizeInFlight -= call.size;
    this.#send();
    const value = decodeTrusted(encoded, call.service === 'tool' ? toBuffer : undefined);
    if (ok) call.resolve(value);
    else call.reject(errorFor(value as CallFailure, call.site));
  }

  /** Sends queued calls in order, until one would pass a limit on what is in flight. */
  #send(): void {
    for (; this.#lastSent < this.#lastId; this.#lastSent++) {
      const id = this.#lastSent + 1;
      const call = this.#calls[id];
      if (!call?.args) continue;
      const full = this.#sizeInFlight + call.size > PAYLOADS_IN_FLIGHT * this.#maxBytes;
      if (full || this.#inFlight >= MAX_CALLS_IN_FLIGHT) return;
      this.#bridge.notify('call', id, call.service, call.name, call.args.text, bufferOf(call.args));
      call.args = undefined;
      this.#inFlight++;
      this.#sizeInFlight += call.size;
    }
  }
}

/** Builds the error of a failed call. The failure happened outside the program, so its stack points at the call. */
function errorFor({ name, message, code, tooLarge }: CallFailure, site: object | undefined): Error {
  const error = tooLarge ? new CodecError('too-large', message) : makeError(name, message);
  if (code !== undefined) define(error, 'code', code);
  const frames = site ? framesOf(site) : '';
  define(error, 'stack', `${name}: ${message}${frames}`, false);
  rememberError(error, frames);
  return error;
}
