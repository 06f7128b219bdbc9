import { LIMITS, overLimit } from './limits.js';

/** The memory that a queued operation takes in addition to its arguments. */
const OVERHEAD_BYTES = 1024;

/** Returns the memory that an operation's checked arguments keep alive. */
export function sizeOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.buffer.byteLength;
  if (value instanceof ArrayBuffer) return value.byteLength;
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((total: number, item) => total + sizeOf(item), 0);
}

/**
 * Runs one operation at a time. Queued operations are outside the isolate's memory limit, so they have their own limit.
 */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #bytes = 0;
  #generation = 0;

  add<T>(argumentBytes: number, operation: () => Promise<T>): Promise<T> {
    const bytes = argumentBytes + OVERHEAD_BYTES;
    if (this.#bytes + bytes > LIMITS.waitingBytes) {
      throw overLimit('The data of operations not yet awaited', LIMITS.waitingBytes, 'bytes');
    }
    this.#bytes += bytes;
    const generation = this.#generation;
    const result = this.#last.then(() => {
      if (generation !== this.#generation) throw new DOMException('The run has ended.', 'AbortError');
      return operation();
    });
    const release = (): number => (this.#bytes -= bytes);
    this.#last = result.then(release, release);
    return result;
  }

  clear(): void {
    this.#generation++;
  }
}
