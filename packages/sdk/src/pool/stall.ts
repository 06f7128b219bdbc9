import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { HardwallError } from '@hardwall/protocol';
import { ENGINE_ALIVE_CHANNEL, IMAGE_PROGRESS_CHANNEL } from '@hardwall/protocol/image-progress';
import type { Slots } from './slots.js';

/** A worker that is starting may have to wait for a slow engine, or for a build if its image has just been removed. */
const SIGNS_OF_LIFE = [ENGINE_ALIVE_CHANNEL, IMAGE_PROGRESS_CHANNEL];

/** Notices when requests have waited a long time and nothing is happening that could serve them. */
export class StallWatchdog {
  readonly #slots: Slots;
  readonly #stallMs: number;
  readonly #onStall: (error: HardwallError) => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(slots: Slots, stallMs: number, onStall: (error: HardwallError) => void) {
    this.#slots = slots;
    this.#stallMs = stallMs;
    this.#onStall = onStall;
  }

  /** While anyone is waiting, this timer is also what keeps the caller's process alive. */
  watch(anyoneWaiting: boolean): void {
    if (anyoneWaiting === (this.#timer !== undefined)) return;
    if (anyoneWaiting) {
      this.#timer = setTimeout(() => this.#expire(), this.#stallMs);
      for (const name of SIGNS_OF_LIFE) subscribe(name, this.noteProgress);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      for (const name of SIGNS_OF_LIFE) unsubscribe(name, this.noteProgress);
    }
  }

  readonly noteProgress = (): void => void this.#timer?.refresh();

  #expire(): void {
    const count = (...states: Parameters<Slots['in']>): number => this.#slots.in(...states).length;
    // A busy worker has its own deadline, and a pull or a build may rightly take any length of time.
    if (count('busy', 'preparing') > 0) return this.noteProgress();
    const message =
      `no worker came free in ${this.#stallMs} ms: ${count('starting')} never finished starting, and ${count('stopping')} ` +
      'never finished stopping. The machine or its Docker engine is stuck; restart the engine, then try again.';
    this.watch(false);
    this.#onStall(new HardwallError('QUEUE_STALLED', message, { retryable: true }));
  }
}
