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
