import type { Socket } from 'node:net';
import { Readable, Writable } from 'node:stream';
import { OUT_OF_MEMORY_MARKER, withoutNativeFrames } from '@hardwall/protocol/process';
import type { WebSocket } from 'ws';

/** The first byte of each message says which stream it belongs to. */
const [STDIN, STDOUT, STDERR, STATUS] = [0, 1, 2, 3];
const MESSAGE_BYTES = 256 * 1024;
const STDERR_TAIL_BYTES = 2048;
const MAX_GREETING_BYTES = 1024 * 1024;
/** Load balancers close a connection that is silent for a minute. */
const PING_MS = 20_000;

/** A runner's streams, over the WebSocket of an `exec`. */
export class Link {
  readonly input: Writable;
  /** All of stdout after the greeting. */
  readonly output: Readable;
  /** The Pod's first line, once the runner has begun to answer after it. It is undefined if the link closed first. */
  readonly greeting: Promise<string | undefined>;
  readonly closed: Promise<void>;
  stderrTail = '';
  sawOutOfMemory = false;
  /** Whether the link's program ended, as opposed to the connection being cut. */
  exited = false;
  /** Whether `close` was called while the link was open. */
  closedByUs = false;
  readonly #socket: WebSocket;
  #wire: Socket | undefined;
  #start: Buffer | undefined = Buffer.alloc(0);
  #greet!: (line: string | undefined) => void;
  #open = true;

  constructor(socket: WebSocket) {
    this.#socket = socket;
    this.greeting = new Promise((resolve) => (this.#greet = resolve));
    this.input = new Writable({ write: (chunk, _, done) => this.#write(chunk, done) }).on('error', () => {});
    this.output = new Readable({ read: () => socket.resume() }).on('error', () => {});
    const pings = setInterval(() => socket.readyState === socket.OPEN && socket.ping(), PING_MS).unref();
    socket.on('upgrade', (response) => (this.#wire = response.socket));
    socket.on('message', (message: Buffer) => this.#receive(message[0], message.subarray(1)));
    this.closed = new Promise((resolve) => {
      socket.on('close', () => {
        this.#open = false;
        clearInterval(pings);
        this.#greet(undefined);
        this.output.push(null);
        resolve();
      });
    });
  }

  close(): void {
    if (!this.#open) return;
    this.closedByUs ||= !this.exited;
    this.#wire?.ref();
    this.#socket.terminate();
  }

  keepAlive(held: boolean): void {
    if (held) this.#wire?.ref();
    else if (!this.closedByUs) this.#wire?.unref();
  }

  /** Errors are ignored. They mean that the link has closed, which `closed` reports. */
  #write(bytes: Buffer, done: () => void): void {
    const rest = bytes.subarray(MESSAGE_BYTES);
    const message = Buffer.concat([Buffer.of(STDIN), bytes.subarray(0, MESSAGE_BYTES)]);
    this.#socket.send(message, (error) => (error || rest.length === 0 ? done() : this.#write(rest, done)));
  }

  #receive(stream: number | undefined, bytes: Buffer): void {
    if (bytes.length === 0) return;
    if (stream === STDOUT) this.#onStdout(bytes);
    else if (stream === STATUS) this.exited = true;
    else if (stream === STDERR) {
      const recent = this.stderrTail + bytes.toString();
      this.sawOutOfMemory ||= OUT_OF_MEMORY_MARKER.test(recent);
      this.stderrTail = withoutNativeFrames(recent).slice(-STDERR_TAIL_BYTES);
    }
  }

  #onStdout(bytes: Buffer): void {
    if (!this.#start) return void (this.output.push(bytes) || this.#socket.pause());
    const start = (this.#start = Buffer.concat([this.#start, bytes]));
    const end = start.indexOf('\n') + 1;
    if (end === 0 && start.length > MAX_GREETING_BYTES) this.close();
    if (end === 0 || end === start.length) return;
    this.#start = undefined;
    this.#greet(start.toString('utf8', 0, end));
    this.#onStdout(start.subarray(end));
  }
}
