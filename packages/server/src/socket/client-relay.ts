import { hash } from 'node:crypto';
import { encode, exceeds, fromCallFailure, ProtocolError, toCallFailure, tooLarge } from '@hardwall/protocol';
import type { Encoded, PackageFiles, PackageInfo, Step } from '@hardwall/protocol';
import type { LogEntry, OutputChunk } from '@hardwall/sdk';
import type { EncodedValue, Relay, StartedCommand } from '@hardwall/sdk/remote';
import { z } from 'zod';
import type { ResolvedPolicy } from '../daemon/policy.js';
import type { Quota } from '../daemon/quota.js';
import type { ClientMessage, DaemonMessage } from '../wire/messages.js';
import type { ClientValues } from './client-values.js';
import { StreamRelay } from './stream-relay.js';

/** A smaller result does not count against the quota, since the limit on calls in flight bounds their total. */
const SMALL_RESULT_BYTES = 64 * 1024;

const packageFiles = z.record(z.string(), z.string());

type Send = (message: DaemonMessage, values?: Encoded[]) => void;

/** Joins one request to its client while it runs: logs, output and tool calls go out, and replies come back. */
export class ClientRelay implements Relay {
  readonly packageList: PackageInfo[];
  readonly streams: StreamRelay;
  /** The client's own id for each bundle, by the id that the runner is given. */
  readonly #bundleIds = new Map<string, string>();
  /** What the client's later requests act on: a spawned command, or an archive that is being read. */
  subject: Partial<Pick<StartedCommand, 'write' | 'steer'> & { nextPiece(): Promise<Uint8Array | undefined> }> = {};
  readonly #id: number;
  readonly #policy: ResolvedPolicy;
  readonly #quota: Quota;
  readonly #values: ClientValues;
  readonly #send: Send;
  readonly #controller = new AbortController();
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  /** The large results that the runner has not read, each with the function that frees its part of the quota. */
  readonly #undelivered = new Map<unknown, () => void>();
  #callCount = 0;
  #pauseCount = 0;
  #pause: Parameters<Relay['open']>[0] | undefined;
  #pauseTimer: NodeJS.Timeout | undefined;

  constructor(
    id: number,
    packages: { list: PackageInfo[]; salt: string },
    policy: ResolvedPolicy,
    quota: Quota,
    values: ClientValues,
    send: Send,
  ) {
    this.#id = id;
    // A runner caches files by bundle id. Salting it keeps one connection's files out of another's runs.
    this.packageList = packages.list.map(({ name, bundleId }) => {
      const salted = hash('sha256', packages.salt + bundleId);
      this.#bundleIds.set(salted, bundleId);
      return { name, bundleId: salted };
    });
    this.#policy = policy;
    this.#quota = quota;
    this.#values = values;
    this.#send = send;
    this.streams = new StreamRelay(quota, (message, bytes) =>
      send({ type: 'stream', id, message }, bytes && [{ text: '', bytes }]),
    );
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  cancel(): void {
    this.#controller.abort();
  }

  readonly onLog = ({ level, text }: LogEntry): void =>
    this.#send({ type: 'log', id: this.#id, level }, [{ text: JSON.stringify(text) }]);

  readonly onOutput = ({ stream, phase, bytes }: OutputChunk): void =>
    this.#send({ type: 'output', id: this.#id, stream, phase }, [{ text: '', bytes }]);

  readonly onStep = (step: Step): void => this.#send({ type: 'step', id: this.#id, step });

  spawned(subject: ClientRelay['subject'] = {}): void {
    this.subject = subject;
    this.#send({ type: 'spawned', id: this.#id });
  }

  open(pause: Parameters<Relay['open']>[0]): void {
    this.#pause = pause;
  }

  forward({ service, name, encodedArgs, readArgs, cancel }: Parameters<Relay['forward']>[0]): Promise<unknown> {
    const call = this.#callCount++;
    const message = { type: 'call', id: this.#id, call, name: service === 'tool' ? name : undefined } as const;
    const reply = Promise.withResolvers<unknown>();
    this.#calls.set(call, reply);
    try {
      const options = { maxBytes: this.#policy.responseBytes, subject: 'The argument list', stacks: true };
      // Reading them throws if they were malformed or too large.
      const checked = readArgs();
      const args = encodedArgs ?? encode(checked, options);
      if (exceeds(args, options.maxBytes)) throw tooLarge(options.subject, options.maxBytes);
      this.#send(message, [args]);
    } catch (error) {
      // The client keeps the record of calls, so it is told of this one too.
      this.#send({ ...message, failure: toCallFailure(error) });
    }
    cancel?.addEventListener('abort', () => this.#send({ type: 'abort', id: this.#id, call }), { once: true });
    return reply.promise;
  }

  /** A client that fails to answer, or answers with something else, has given no files. */
  async loadPackageFile(saltedId: string, key: string): Promise<PackageFiles> {
    const bundleId = this.#bundleIds.get(saltedId);
    if (bundleId === undefined) return {};
    const call = this.#callCount++;
    const reply = Promise.withResolvers<unknown>();
    this.#calls.set(call, reply);
    this.#send({ type: 'import', id: this.#id, call, bundleId, key });
    try {
      const answer = (await reply.promise) as EncodedValue;
      this.delivered(answer);
      return packageFiles.parse((await this.#values.decode(answer.encoded, this.#policy.requestBytes)).value);
    } catch {
      return {};
    }
  }

  delivered(value: unknown): void {
    this.#undelivered.get(value)?.();
    this.#undelivered.delete(value);
  }

  close(reason: () => Error): void {
    this.#endPause();
    for (const value of this.#undelivered.keys()) this.delivered(value);
    if (this.#calls.size === 0) return;
    const error = reason();
    this.#send({ type: 'ended', id: this.#id, name: error.name, message: error.message });
    for (const { reject } of this.#calls.values()) reject(error);
    this.#calls.clear();
  }

  async receive(message: Exclude<ClientMessage, { type: 'request' }>, [encoded]: Encoded[]): Promise<void> {
    if (message.type === 'cancel') return this.cancel();
    if (message.type === 'stream') return this.streams.receive(message.message, encoded?.bytes);
    if (message.type === 'hold') return this.#send({ type: 'held', id: this.#id, refusal: this.#beginPause() });
    if (message.type === 'resume') return this.#endPause();

    const reply = this.#calls.get(message.call);
    if (!reply) return;
    if (!message.failure && !encoded) throw new ProtocolError('a reply has no value');
    try {
      if (message.failure) throw fromCallFailure(message.failure);
      // The limit is doubled because the client measured the value's text, and this measures its expanded size.
      const { value, bytes } = await this.#values.wrap(
        encoded!,
        2 * this.#policy.limits.payloadBytes,
        "A tool's result",
      );
      // The run may have ended meanwhile.
      if (!this.#calls.has(message.call)) return;
      if (bytes > SMALL_RESULT_BYTES) this.#undelivered.set(value, this.#quota.reserveResult(bytes));
      reply.resolve(value);
    } catch (error) {
      reply.reject(error);
    }
    this.#calls.delete(message.call);
  }

  /** Gives the reason for a refusal. A client gets one pause of `approvalMs` for each call, as a local `approve` does. */
  #beginPause(): string | undefined {
    if (!this.#pause || this.#calls.size === 0 || ++this.#pauseCount > this.#callCount) return 'no call is waiting.';
    const refusal = this.#pause.begin();
    clearTimeout(this.#pauseTimer);
    if (!refusal) this.#pauseTimer = setTimeout(() => this.#endPause(), this.#policy.limits.approvalMs);
    return refusal;
  }

  #endPause(): void {
    clearTimeout(this.#pauseTimer);
    this.#pause?.end();
  }
}
