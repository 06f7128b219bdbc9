import { ByteQueue } from '../byte-queue.js';

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;
const LONGEST_CHARACTER = 4;

/** Keeps a stream's head and tail, `limit` bytes in all: the cause of a failure is usually at one end. */
export class Capture {
  readonly #head = new ByteQueue();
  readonly #tail = new ByteQueue();
  readonly #limit: number;
  #dropped = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get truncated(): boolean {
    return this.#dropped > 0;
  }

  push(bytes: Uint8Array): void {
    const room = Math.ceil(this.#limit / 2) - this.#head.length;
    this.#head.push(bytes.subarray(0, room));
    this.#tail.push(bytes.subarray(room));
    const excess = Math.max(0, this.#head.length + this.#tail.length - this.#limit);
    this.#tail.drop(excess);
    this.#dropped += excess;
  }

  /** A cut never splits a character. */
  text(): string {
    if (!this.truncated) return Buffer.concat([this.#head.bytes, this.#tail.bytes]).toString();
    const head = new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.#head.bytes, { stream: true });
    const tail = this.#tail.bytes;
    let start = 0;
    while (start < LONGEST_CHARACTER - 1 && isContinuation(tail[start])) start++;
    return head + tail.toString('utf8', start);
  }
}
