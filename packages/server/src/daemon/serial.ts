import { decodeWithPauses } from '@hardwall/sdk/remote';

/** Runs pieces of work one after another, in the order that they were given. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.then(
      () => {},
      () => {},
    );
    return result;
  }
}

/** Does a short piece of work, and counts it against the time that all decoding shares in each turn of the event loop. */
export function inOneStep<T>(work: () => T): Promise<T> {
  return decodeWithPauses({ next: () => ({ done: true, value: work() }) });
}
