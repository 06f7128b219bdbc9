import { SMALL_VALUE_BYTES } from '../converter/converter.js';
import { Serial } from './serial.js';

/**
 * An identity reads one small piece and one large value at a time, so however many requests it sends at once, it delays
 * others by one of each. The two lines are apart, so that its own small requests do not wait for the converter's thread.
 */
export class Reading {
  readonly #small = new Serial();
  readonly #large = new Serial();

  run<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    return (bytes <= SMALL_VALUE_BYTES ? this.#small : this.#large).run(work);
  }
}
