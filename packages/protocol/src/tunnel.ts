// Carries many byte streams over one channel of messages. It is used between a command's runner and the host, and
// between a daemon and its client. Each side treats the other as hostile.

import { Duplex } from 'node:stream';
import { ProtocolError } from './frames.js';

export const MAX_STREAMS = 512;
/** The most that one side may send on a stream before the other has read it. */
export const WINDOW_BYTES = 256 * 1024;
const PIECE_BYTES = 64 * 1024;
/** Each piece takes this much more of the window, so that tiny pieces cannot take more memory than large ones. */
const PIECE_OVERHEAD_BYTES = 512;

/** `data` has its bytes as the payload. `end` closes one direction, and `close` both. */
export type TunnelMessage = { stream: number } & (
  { op: 'open'; port?: number | undefined } | { op: 'data' | 'end' | 'close' } | { op: 'read'; bytes: number }
);

export interface TunnelOptions {
  /** The side nearer to the container numbers its streams evenly, and the other oddly. */
  side: 'inner' | 'outer';
  send(message: TunnelMessage, bytes?: Uint8Array): void;
  /** Takes a stream that the other side has opened. A stream that leads inwards names its port. */
  accept(stream: TunnelStream, port: number | undefined): void;
  /** Gives a promise while the other side is behind in reading messages, whatever it claims to have read. */
  backlog?(): Promise<void> | undefined;
}

export class TunnelStream extends Duplex {
  /** Is told the size of each piece, in either direction. */
  onTraffic: ((bytes: number) => void) | undefined;
  readonly #id: number;
  readonly #options: TunnelOptions;
  #sent = 0;
  #received = 0;
  #onRoom: (() => void) | undefined;
  #peerEnded = false;
  #peerClosed = false;

  constructor(id: number, options: TunnelOptions) {
    super();
    this.#id = id;
    this.#options = options;
    this.on('error', () => {});
  }

  receive(message: Exclude<TunnelMessage, { op: 'open' }>, bytes: Uint8Array): void {
    if (this.destroyed) return;
    if (message.op === 'close') return this.peerClosed();
    if (message.op === 'read') {
      if (message.bytes > this.#sent) throw new ProtocolError('it read more of a stream than was sent');
      this.#sent -= message.bytes;
      return this.#onRoom?.();
    }
    if (this.#peerEnded) throw new ProtocolError('it wrote to a stream that it had ended');
    if (message.op === 'end') {
      this.#peerEnded = true;
      return void this.push(null);
    }
    this.#received += bytes.length + PIECE_OVERHEAD_BYTES;
    if (this.#received > WINDOW_BYTES) throw new ProtocolError('it sent more on a stream than there was room for');
    this.onTraffic?.(bytes.length);
    // It is copied, since a view would keep the whole of a larger buffer in memory.
    this.push(Buffer.from(new Uint8Array(bytes).buffer));
  }

  /** What the other side sent before an orderly end can still be read. */
  peerClosed(): void {
    this.#peerClosed = true;
    this.#onRoom?.();
    if (this.#peerEnded && !this.readableEnded) this.once('end', () => this.destroy());
    else this.destroy();
  }

  override _read(): void {
    if (this.#received < WINDOW_BYTES / 4) return;
    this.#send({ op: 'read', stream: this.#id, bytes: this.#received });
    this.#received = 0;
  }

  override _write(bytes: Buffer, _: unknown, done: (error?: Error) => void): void {
    this.#sendPieces(bytes).then(() => done(), done);
  }

  override _final(done: () => void): void {
    this.#send({ op: 'end', stream: this.#id });
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#send({ op: 'close', stream: this.#id });
    this.#peerClosed = true;
    this.#onRoom?.();
    done(error);
  }

  async #sendPieces(bytes: Buffer): Promise<void> {
    for (let at = 0; at < bytes.length && !this.#peerClosed; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES);
      const cost = piece.length + PIECE_OVERHEAD_BYTES;
      await this.#options.backlog?.();
      while (this.#sent + cost > WINDOW_BYTES && !this.#peerClosed)
        await new Promise<void>((resolve) => (this.#onRoom = resolve));
      this.#sent += cost;
      this.onTraffic?.(piece.length);
      this.#send({ op: 'data', stream: this.#id }, piece);
    }
  }

  #send(message: TunnelMessage, bytes?: Uint8Array): void {
    if (!this.#peerClosed) this.#options.send(message, bytes);
  }
}

export class Tunnel {
  readonly #options: TunnelOptions;
  readonly #streams = new Map<number, TunnelStream>();
  #lastId: number;
  #closed = false;

  constructor(options: TunnelOptions) {
    this.#options = { ...options, send: (...sent) => void (this.#closed || options.send(...sent)) };
    this.#lastId = options.side === 'inner' ? 0 : 1;
  }

  /** If the tunnel is closed or full, the stream closes at once. */
  open(port?: number): TunnelStream {
    const id = (this.#lastId += 2);
    const stream = this.#add(id);
    if (!stream.destroyed) this.#options.send({ op: 'open', stream: id, port });
    return stream;
  }

  /** Throws a ProtocolError for a message that breaks the rules. */
  receive(message: TunnelMessage, bytes: Uint8Array = new Uint8Array()): void {
    const { stream: id } = message;
    // A message may cross its stream's `close` in transit, so an unknown id is not an error.
    if (message.op !== 'open') return this.#streams.get(id)?.receive(message, bytes);
    if (id % 2 === this.#lastId % 2 || this.#streams.has(id))
      throw new ProtocolError('it opened a stream under a number that was not free');
    const stream = this.#add(id);
    if (!stream.destroyed) this.#options.accept(stream, message.port);
  }

  /** Ends every stream, without a word to the other side. */
  close(): void {
    this.#closed = true;
    for (const stream of this.#streams.values()) stream.destroy();
  }

  #add(id: number): TunnelStream {
    const stream = new TunnelStream(id, this.#options);
    if (this.#closed || this.#streams.size >= MAX_STREAMS) return stream.destroy();
    this.#streams.set(id, stream);
    return stream.once('close', () => this.#streams.delete(id));
  }
}

/** Joins two streams. When one closes, so does the other, once it has written whatever came before an orderly end. */
export function splice(first: Duplex, second: Duplex): void {
  for (const [from, to] of [
    [first, second],
    [second, first],
  ] as const) {
    const follow = (): unknown =>
      from.readableEnded && !to.writableFinished ? to.once('finish', () => to.destroy()) : to.destroy();
    from.on('error', () => {}).pipe(to);
    if (from.destroyed) follow();
    else from.once('close', follow);
  }
}
