import type { IncomingMessage, ServerResponse } from 'node:http';
import type { LogEntry, OutputChunk } from '@hardwall/sdk';
import type { Service } from '../daemon/service.js';
import type { Answer } from './answer.js';
import type { Exchange } from './exchange.js';
import { writeJson } from './values.js';

/** A stream with less than this unsent is never dropped, even if its identity is over its budget. */
const KEEPING_UP_BYTES = 64 * 1024;
/** What a piece that waits to be sent costs beyond its own bytes. */
const OVERHEAD_BYTES = 256;
/** Proxies drop a connection that is silent for a minute or so. */
const KEEP_ALIVE_MS = 15_000;

/** An answer that is sent in pieces. Its status is sent with the first, so until then the request can be refused. */
export class AnswerStream {
  started = false;
  readonly #service: Service;
  readonly #exchange: Exchange;
  readonly #outgoing: ServerResponse;
  readonly #headers: Record<string, string>;
  #written: Promise<unknown> = Promise.resolve();
  #unsentBytes = 0;

  constructor(service: Service, exchange: Exchange, outgoing: ServerResponse, contentType: string) {
    this.#service = service;
    this.#exchange = exchange;
    this.#outgoing = outgoing;
    // The last of these asks nginx not to hold the pieces back.
    this.#headers = {
      'content-type': contentType,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'x-accel-buffering': 'no',
    };
    exchange.signal.addEventListener('abort', () => this.#charge(-this.#unsentBytes));
  }

  /** Pieces are sent in the order of the calls. This resolves when the piece has been sent, or the client has gone. */
  write(bytes: number, piece: () => Uint8Array[] | Promise<Uint8Array[]>): Promise<void> {
    const { signal, identity } = this.#exchange;
    const outgoing = this.#outgoing;
    if (signal.aborted || outgoing.destroyed) return Promise.resolve();
    if (this.#unsentBytes > KEEPING_UP_BYTES && identity.quota.unsentBytes > this.#service.policy.bufferBytes) {
      this.#service.log('warn', 'dropped', { identity: identity.name, reason: 'slow-reader' });
      return Promise.resolve(void outgoing.destroy());
    }
    this.#start();
    this.#charge(bytes + OVERHEAD_BYTES);
    const sending = this.#written.then(async () => signal.aborted || this.#send(await piece()));
    return (this.#written = sending.then(
      () => void (signal.aborted || this.#charge(-bytes - OVERHEAD_BYTES)),
      (error: unknown) => void outgoing.destroy(this.#service.explain(error)),
    ));
  }

  end(): void {
    this.#start();
    void this.#written.then(() => this.#outgoing.end());
  }

  #start(): void {
    if (!this.started) this.#outgoing.writeHead(200, this.#headers);
    this.started = true;
  }

  #send(parts: Uint8Array[]): Promise<void> {
    const { signal } = this.#exchange;
    return new Promise((resolve) => {
      const sent = (): void => resolve(signal.removeEventListener('abort', sent));
      if (signal.aborted) return sent();
      signal.addEventListener('abort', sent);
      for (const part of parts.slice(0, -1)) this.#outgoing.write(part);
      this.#outgoing.write(parts.at(-1), sent);
    });
  }

  #charge(bytes: number): void {
    const wasWaiting = this.#unsentBytes > 0;
    this.#unsentBytes += bytes;
    this.#exchange.identity.quota.unsentBytes += bytes;
    if (wasWaiting !== this.#unsentBytes > 0 && !this.#exchange.signal.aborted) this.#exchange.waitForPeer(!wasWaiting);
  }
}

export type OutputEvent = Omit<OutputChunk, 'bytes'> & { text: string };

/** Gives an `onOutput` that passes on text. A character that is split between two chunks comes with the second. */
export function asText(listener: (event: OutputEvent) => void): (chunk: OutputChunk) => void {
  const options = { ignoreBOM: true };
  const decoders = { stdout: new TextDecoder('utf-8', options), stderr: new TextDecoder('utf-8', options) };
  return ({ stream, phase, bytes }) => {
    const text = decoders[stream].decode(bytes, { stream: true });
    if (text) listener({ stream, phase, text });
  };
}

/** Server-sent events. Each has one line of JSON, so a guest's text cannot begin another. */
export class Events {
  readonly #stream: AnswerStream;
  readonly #keepAlive: NodeJS.Timeout;

  constructor(stream: AnswerStream, request: IncomingMessage) {
    this.#stream = stream;
    // A comment before the body has come would keep a stalled request alive, and take the status of its refusal.
    const comment = (): unknown => request.complete && stream.write(0, () => [Buffer.from(':\n\n')]);
    this.#keepAlive = setInterval(comment, KEEP_ALIVE_MS).unref();
  }

  log(entry: LogEntry): void {
    this.#send('log', entry.text.length, () => writeJson(entry, Infinity));
  }

  output(event: OutputEvent): void {
    this.#send('output', event.text.length, () => writeJson(event, Infinity));
  }

  /** Gives false for a refusal that can still be sent with its own status. */
  finish({ status, json }: Answer): boolean {
    clearInterval(this.#keepAlive);
    if (status !== 200 && !this.#stream.started) return false;
    this.#send(status === 200 ? 'result' : 'error', json!.length, async () => json!);
    this.#stream.end();
    return true;
  }

  #send(name: string, bytes: number, json: () => Promise<Buffer>): void {
    void this.#stream.write(bytes, async () => [
      Buffer.from(`event: ${name}\ndata: `),
      await json(),
      Buffer.from('\n\n'),
    ]);
  }
}
