// Relays a command's tool calls to the host, which alone validates and authorizes them. Each connection carries one call:
// the program writes a line of JSON, and reads a line of JSON back. `hardwall-tool` writes its arguments instead.

import { createServer, type Server, type Socket } from 'node:net';
import { MAX_TOOL_CALLS_IN_FLIGHT, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import type { Send } from './channel.js';
import { randomName } from './random.js';
import { answerInWords, callFromWords, MAX_WORDS_BYTES, NOT_A_PLAIN_CALL } from './tool-words.js';

const NEWLINE = 0x0a;
/** Connections are limited because each waiting one holds a file descriptor of the runner. */
const MAX_CONNECTIONS = 512;
const BACKPRESSURE_BYTES = 1024 * 1024;
const TOO_LARGE = `${JSON.stringify({
  error: {
    name: 'RangeError',
    message: `A tool call may hold ${MAX_TOOL_MESSAGE_BYTES} bytes of JSON.`,
  },
})}\n`;

export class ToolRelay {
  /** The tool client depends on the length of this. */
  readonly name = `hardwall-${randomName()}`;
  readonly #id: number;
  readonly #send: Send;
  readonly #server: Server;
  readonly #waiting: Socket[] = [];
  readonly #active = new Map<number, Socket>();
  /** The connections whose request line is not yet complete, oldest first. */
  readonly #reading = new Set<Socket>();
  /** The connections that began with a NUL, and so are those of `hardwall-tool`. */
  readonly #inWords = new WeakSet<Socket>();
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
    // An abstract socket needs no space on a disk that the command may have filled. `exclusive` makes the bind
    // synchronous.
    this.#server.on('error', () => {}).listen({ path: `\0${this.name}`, exclusive: true });
  }

  answer(call: number, line: Uint8Array): void {
    const socket = this.#active.get(call);
    if (socket) this.#end(call, socket, this.#inWords.has(socket) ? answerInWords(line) : line);
  }

  #end(call: number, socket: Socket, answer: Uint8Array): void {
    // The call keeps its slot until the program has read the answer, so that unread answers cannot pile up.
    if (socket.destroyed) this.#release(call);
    else socket.once('close', () => this.#release(call)).end(answer, () => socket.destroy());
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

  /**
   * Once a lot of input is buffered, this pauses all but the oldest connection, so that many large calls do not use up
   * the command's memory.
   */
  #applyBackpressure(): void {
    const [oldest] = this.#reading;
    for (const socket of this.#reading) {
      if (socket === oldest || this.#bufferedBytes < BACKPRESSURE_BYTES) socket.resume();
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
      this.#applyBackpressure();
      socket.off('data', take).off('end', onEnd).off('close', abandon);
    };
    const take = (piece: Buffer): void => {
      if (length === 0 && !refused && piece[0] === 0) this.#inWords.add(socket);
      const end = this.#inWords.has(socket) ? -1 : piece.indexOf(NEWLINE);
      const kept = end < 0 ? piece : piece.subarray(0, end);
      pieces.push(kept);
      length += kept.length;
      this.#bufferedBytes += kept.length;
      refused ||= length > (this.#inWords.has(socket) ? MAX_WORDS_BYTES : MAX_TOOL_MESSAGE_BYTES);
      // A call that is too large is still read to its end, because its sender reads no answer until it has finished
      // writing.
      if (refused) drop();
      if (end < 0) this.#applyBackpressure();
      else complete();
    };
    const complete = (): void => {
      const request = Buffer.concat(pieces);
      stop();
      const inWords = this.#inWords.has(socket);
      const line = refused ? undefined : inWords ? callFromWords(request) : request;
      if (line) this.#send({ type: 'call', id: this.#id, call }, line);
      else this.#end(call, socket, inWords ? NOT_A_PLAIN_CALL : Buffer.from(TOO_LARGE));
    };
    const onEnd = (): void => (this.#inWords.has(socket) ? complete() : abandon());
    socket.on('data', take).on('end', onEnd).on('close', abandon).resume();
  }
}
