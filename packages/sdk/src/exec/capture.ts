const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;
const LONGEST_CHARACTER = 4;

/** Keeps its bytes in one buffer, so that many tiny pieces take no more memory than one large piece. */
export class ByteQueue {
  #buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;

  get length(): number {
    return this.#end - this.#start;
  }

  /** This view is valid until the next `push`. */
  get bytes(): Buffer {
    return this.#buffer.subarray(this.#start, this.#end);
  }

  push(bytes: Uint8Array): void {
    if (this.#end + bytes.length > this.#buffer.length) {
      const kept = this.bytes;
      this.#buffer = Buffer.allocUnsafe(2 * kept.length + bytes.length);
      this.#start = 0;
      this.#end = kept.copy(this.#buffer);
    }
    this.#buffer.set(bytes, this.#end);
    this.#end += bytes.length;
  }

  drop(count: number): void {
    this.#start += count;
  }

  /** Empties the queue into memory that holds nothing else. */
  take(): Uint8Array {
    const bytes = new Uint8Array(this.bytes);
    this.#buffer = Buffer.alloc(0);
    this.#start = this.#end = 0;
    return bytes;
  }
}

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
