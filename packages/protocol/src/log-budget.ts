import { StringDecoder } from 'node:string_decoder';
import { MIN_LOG_ENTRY_BYTES } from './limits.js';

/** `logBytes`, as both the runner and the host count it. */
export class LogBudget {
  /** Something was left out. */
  cut = false;
  #room: number;

  constructor(logBytes: number) {
    this.#room = logBytes;
  }

  /** The part of an entry that fits, ending on a whole character; undefined when none does. */
  take(bytes: Buffer, alreadyCut: boolean): string | undefined {
    if (this.cut) return undefined;
    const room = this.#room;
    this.#room -= Math.max(bytes.length, MIN_LOG_ENTRY_BYTES);
    this.cut = alreadyCut || this.#room < 0;
    if (!this.cut) return bytes.toString();
    return new StringDecoder().write(bytes.subarray(0, room)) || undefined;
  }
}
