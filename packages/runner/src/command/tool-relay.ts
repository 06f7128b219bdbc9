// Carries a command's tool calls to the caller, which alone parses and judges them. One connection is one call:
// a line of JSON in, a line of JSON out.

import { randomUUID } from 'node:crypto';
import { createServer, type Server, type Socket } from 'node:net';
import { MAX_TOOL_CALLS_IN_FLIGHT, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import type { Send } from './channel.js';

const NEWLINE = 0x0a;
/** Each waiting connection holds one of the runner's descriptors. */
const MAX_CONNECTIONS = 512;
const PACED_BYTES = 1024 * 1024;
const TOO_LARGE = `${JSON.stringify({
  error: {
    name: 'RangeError',
    message: `A tool call may hold ${MAX_TOOL_MESSAGE_BYTES} bytes of JSON.`,
  },
})}\n`;

export class ToolRelay {
  readonly name = `hardwall-${randomUUID()}`;
  readonly #id: number;
  readonly #send: Send;
  readonly #server: Server;
  readonly #waiting: Socket[] = [];
  readonly #active = new Map<number, Socket>();
  /** Those whose line is not yet whole, oldest first. */
  readonly #reading = new Set<Socket>();
  #lastCall = 0;
  #bufferedBytes = 0;

  constructor(id: number, send: Send) {
    this.#id = id;
    this.#send = send;
    this.#server = createServer({ pauseOnConnect: true, allowHalfOpen: true }, (socket) => {
      this.#waiting.push(socket.on('error', () => {}));
      this.#admit();
    });
    this.#server.maxConnections = MAX_CONNECTIONS;
    // An abstract name needs no room on a disk that the command may have filled. `exclusive` binds before it returns.
    this.#server.on('error', () => {}).listen({ path: `\0${this.name}`, exclusive: true });
  }

  answer(call: number, line: Uint8Array): void {
    const socket = this.#active.get(call);
    if (!socket) return;
    // The place is held until the answer is taken, so that unread answers cannot pile up.
    if (socket.destroyed) this.#release(call);
    else socket.once('close', () => this.#release(call)).end(line, () => socket.destroy());
  }

  close(): void {
    this.#server.close();
    for (const socket of [...this.#waiting.splice(0), ...this.#active.values()]) socket.destroy();
  }

  #release(call: number): void {
    this.#active.delete(call);
    this.#admit();
  }

  #admit(): void {
    while (this.#active.size < MAX_TOOL_CALLS_IN_FLIGHT && this.#waiting.length > 0) {
      this.#read(++this.#lastCall, this.#waiting.shift()!);
    }
  }

  /** With much in hand, only the oldest call is read on, so that many large ones do not take the command's memory. */
  #pace(): void {
    const [oldest] = this.#reading;
    for (const socket of this.#reading) {
      if (socket === oldest || this.#bufferedBytes < PACED_BYTES) socket.resume();
      else socket.pause();
    }
  }

  #read(call: number, socket: Socket): void {
    this.#active.set(call, socket);
    this.#reading.add(socket);
    let pieces: Buffer[] = [];
    let length = 0;
    let refused = false;
    const drop = (): void => {
      this.#bufferedBytes -= length;
      pieces = [];
      length = 0;
    };
    const abandon = (): void => {
      stop();
      socket.destroy();
      this.#release(call);
    };
    const stop = (): void => {
      drop();
      this.#reading.delete(socket);
      this.#pace();
      socket.off('data', take).off('end', abandon).off('close', abandon);
    };
    const take = (piece: Buffer): void => {
      const end = piece.indexOf(NEWLINE);
      const kept = end < 0 ? piece : piece.subarray(0, end);
      pieces.push(kept);
      length += kept.length;
      this.#bufferedBytes += kept.length;
      refused ||= length > MAX_TOOL_MESSAGE_BYTES;
      // A refused call is still read to its end: its sender is not listening yet.
      if (refused) drop();
      if (end < 0) return this.#pace();
      const line = Buffer.concat(pieces);
      stop();
      if (refused) this.answer(call, Buffer.from(TOO_LARGE));
      else this.#send({ type: 'call', id: this.#id, call }, line);
    };
    socket.on('data', take).on('end', abandon).on('close', abandon).resume();
  }
}
