// A tool call wakes the runner's main thread twice: for the call, and for its reply. Where the tool is quick, waking a
// sleeping core takes longer than the work does. So between quick calls the event loop polls instead of sleeping.

import { now } from '../clock.js';
import { loadKoffi } from '../ffi.js';

/** Calls that are this close together start the polling, and a longer gap ends it. */
const QUICK_MS = 1;

/** Returns a function that lets any other thread have this core, if the platform has one within reach. */
export function bindYield(): (() => void) | undefined {
  try {
    return process.platform === 'linux' ? loadKoffi().load(null).func('int sched_yield()') : undefined;
  } catch {
    return undefined;
  }
}

export class BusyPoll {
  readonly #yieldCore: (() => void) | undefined;
  #lastCallAt = -Infinity;
  #next: NodeJS.Immediate | undefined;

  /** Without `yieldCore` it never polls, since on a busy machine that would hold up the threads that it waits for. */
  constructor(yieldCore: (() => void) | undefined) {
    this.#yieldCore = yieldCore;
  }

  noteCall(): void {
    // The event loop does not sleep while an immediate is pending.
    if (this.#yieldCore && this.#calledRecently()) this.#next ??= setImmediate(this.#poll);
    this.#lastCallAt = now();
  }

  stop(): void {
    clearImmediate(this.#next);
    this.#next = undefined;
    this.#lastCallAt = -Infinity;
  }

  #calledRecently(): boolean {
    return now() - this.#lastCallAt < QUICK_MS;
  }

  readonly #poll = (): void => {
    this.#next = this.#calledRecently() ? setImmediate(this.#poll) : undefined;
    this.#yieldCore!();
  };
}
