import { encode, exceeds, ProtocolError, toCallFailure, tooLarge } from '@hardwall/protocol';
import type { Encoded } from '@hardwall/protocol';
import type { LogEntry, OutputChunk, Tools } from '@hardwall/sdk';
import { RELAY, type OpenRelay, type Pause } from '@hardwall/sdk/remote';
import type { Settings } from '../daemon/policy.js';
import type { Quota } from '../daemon/quota.js';
import { fromCallFailure } from '../wire/failure.js';
import type { ClientMessage, DaemonMessage } from '../wire/messages.js';
import type { ToolNames } from '../wire/operations.js';
import { decodeSized } from '../wire/size.js';

/** A smaller result is never refused. The calls in flight bound those. */
const SMALL_RESULT_BYTES = 64 * 1024;

type Send = (message: DaemonMessage, values?: Encoded[]) => void;

/** Stands for a function that is in the client's process. The relay gets its calls. */
export function elsewhere(): never {
  throw new Error('This function is in the client.');
}

const stubs = (names: ToolNames): Tools =>
  Object.fromEntries(names.map(([key, members]) => [key, members ? stubs(members) : elsewhere]));

/** The daemon's side of one request while it runs: its logs and calls go out, and replies come back. */
export class Exchange {
  /** Of a spawned command. */
  stdin: WritableStreamDefaultWriter<Uint8Array> | undefined;
  readonly #id: number;
  readonly #policy: Settings;
  readonly #quota: Quota;
  readonly #send: Send;
  readonly #waiting: { value: unknown; release(): void }[] = [];
  readonly #controller = new AbortController();
  readonly #calls = new Map<number, { name: string; settle: PromiseWithResolvers<unknown> }>();
  #callCount = 0;
  #holdCount = 0;
  #pause: Pause | undefined;
  #hold: NodeJS.Timeout | undefined;

  constructor(id: number, policy: Settings, quota: Quota, send: Send) {
    this.#quota = quota;
    this.#id = id;
    this.#policy = policy;
    this.#send = send;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  cancel(): void {
    this.#controller.abort();
  }

  tools(names: ToolNames): Tools {
    return { ...stubs(names), [RELAY]: this.relay };
  }

  readonly onLog = ({ level, text }: LogEntry): void =>
    this.#send({ type: 'log', id: this.#id, level }, [{ text: JSON.stringify(text) }]);

  readonly onOutput = ({ stream, phase, bytes }: OutputChunk): void =>
    this.#send({ type: 'output', id: this.#id, stream, phase }, [{ text: '', bytes }]);

  spawned(stdin: WritableStream<Uint8Array>): void {
    this.stdin = stdin.getWriter();
    this.#send({ type: 'spawned', id: this.#id });
  }

  readonly relay: OpenRelay = (pause) => {
    this.#pause = pause;
    return {
      tool: (name, readArgs) => this.#call(name, readArgs),
      fetch: (readArgs, cancel) => this.#call(undefined, readArgs, cancel),
      taken: (value) => {
        const at = this.#waiting.findIndex((result) => result.value === value);
        if (at >= 0) this.#waiting.splice(at, 1)[0]!.release();
      },
      close: (reason) => this.#closeCalls(reason),
    };
  };

  hear(message: Exclude<ClientMessage, { type: 'request' }>, [value]: Encoded[]): void {
    if (message.type === 'cancel') return this.cancel();
    if (message.type === 'hold') return this.#send({ type: 'held', id: this.#id, refusal: this.#beginHold() });
    if (message.type === 'resume') return this.#endHold();

    const call = this.#calls.get(message.call);
    if (!call) return;
    if (!message.failure && !value) throw new ProtocolError('a reply has no value');
    this.#calls.delete(message.call);
    try {
      if (message.failure) throw fromCallFailure(message.failure);
      // Twice the limit, since the client measured its text and this measures its expanded size.
      const maxBytes = 2 * this.#policy.limits.payloadBytes;
      const result = decodeSized(value!, maxBytes, `The result of ${call.name}`);
      if (result.bytes > SMALL_RESULT_BYTES)
        this.#waiting.push({ value: result.value, release: this.#quota.holdResult(result.bytes) });
      call.settle.resolve(result.value);
    } catch (error) {
      call.settle.reject(error);
    }
  }

  #call(name: string | undefined, readArgs: () => unknown[], cancel?: AbortSignal): Promise<unknown> {
    const call = this.#callCount++;
    const message = { type: 'call', id: this.#id, call, name } as const;
    const settle = Promise.withResolvers<unknown>();
    this.#calls.set(call, { name: name ?? 'fetch', settle });
    try {
      const options = { maxBytes: this.#policy.responseBytes, subject: 'The argument list', stacks: true };
      const args = encode(readArgs(), options);
      if (exceeds(args, options.maxBytes)) throw tooLarge(options.subject, options.maxBytes);
      this.#send(message, [args]);
    } catch (error) {
      // The client keeps the record, so it hears of this call too.
      this.#send({ ...message, failure: toCallFailure(error) });
    }
    cancel?.addEventListener('abort', () => this.#send({ type: 'abort', id: this.#id, call }), { once: true });
    return settle.promise;
  }

  /** Gives the reason for a refusal. A client gets no more time from this than a local `approve` could. */
  #beginHold(): string | undefined {
    if (!this.#pause || this.#calls.size === 0 || ++this.#holdCount > this.#callCount) return 'the run has ended.';
    const { room, begin } = this.#pause;
    if (this.#hold) return void this.#hold.refresh();
    if (!room.enter()) return `${room.limit} runs are already waiting for approval (pool.approvals). Try again later.`;
    begin();
    this.#hold = setTimeout(() => this.#endHold(), this.#policy.limits.approvalMs);
    return undefined;
  }

  #endHold(): void {
    if (!this.#hold) return;
    clearTimeout(this.#hold);
    this.#hold = undefined;
    this.#pause!.room.leave();
    this.#pause!.end();
  }

  #closeCalls(reason: () => Error): void {
    this.#endHold();
    for (const { release } of this.#waiting.splice(0)) release();
    if (this.#calls.size === 0) return;
    const error = reason();
    this.#send({ type: 'ended', id: this.#id, name: error.name, message: error.message });
    for (const { settle } of this.#calls.values()) settle.reject(error);
    this.#calls.clear();
  }
}
