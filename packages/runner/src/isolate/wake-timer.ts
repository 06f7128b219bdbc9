const MAX_DELAY_MS = 2 ** 31 - 1;

/** The one real timer behind all of a guest's. Setting it replaces its last setting. */
export class WakeTimer {
  cancel = (): void => {};
  readonly #onWake: () => void;

  constructor(onWake: () => void) {
    this.#onWake = onWake;
  }

  readonly set = (delayMs: number): void => {
    this.cancel();
    if (delayMs > 0) {
      const timer = setTimeout(this.#onWake, Math.min(delayMs, MAX_DELAY_MS));
      this.cancel = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(this.#onWake);
      this.cancel = () => clearImmediate(immediate);
    }
  };
}
