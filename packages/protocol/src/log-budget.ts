import { StringDecoder } from 'node:string_decoder';
import { MIN_LOG_ENTRY_BYTES } from './limits.js';

/** Counts log entries against `logBytes`. The runner and the host each keep one, so that they count alike. */
export class LogBudget {
  /** True once any log text has been dropped. */
  cut = false;
  #room: number;

  constructor(logBytes: number) {
    this.#room = logBytes;
  }

  /** Returns the part of an entry that fits, cut at a character boundary, or undefined if none of it fits. */
  take(bytes: Buffer, alreadyCut: boolean): string | undefined {
    if (this.cut) return undefined;
    const room = this.#room;
    this.#room -= Math.max(bytes.length, MIN_LOG_ENTRY_BYTES);
    this.cut = alreadyCut || this.#room < 0;
    if (!this.cut) return bytes.toString();
    return new StringDecoder().write(bytes.subarray(0, room)) || undefined;
  }
}
