import type { Bridge } from '@hardwall/protocol/bridge';
import { apply, builtins, dictionary } from '@hardwall/protocol/codec/intrinsics';
import { now } from './clock.js';
import { TimerQueue, type QueueEntry } from './timer-queue.js';

const { toPrimitive } = Symbol;
const NativeTypeError = TypeError;
const MAX_DELAY_MS = 2 ** 31 - 1;

interface Timer extends QueueEntry {
  id: number;
  callback: () => void;
  delayMs: number;
  repeats: boolean;
  /** Whether the run waits for this timer, as with `ref()` and `unref()` in Node. */
  keepsRunAlive: boolean;
}

export function assertFunction(callback: unknown, name: string): asserts callback is (...args: unknown[]) => unknown {
  if (typeof callback !== 'function') throw new NativeTypeError(`${name} needs a function as its first argument`);
}

/**
 * Implements the guest's timers. The runner keeps a single real timer, and enters the isolate once for each guest timer
 * that is due.
 */
export class Timers {
  readonly #bridge: Bridge;
  readonly #queue = new TimerQueue<Timer>();
  readonly #byId = dictionary<Timer>();
  #count = 0;
  #keepAliveCount = 0;
  #wakeAt = Infinity;
  #backgroundCount = 0;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Whether any timer that the run must wait for is still scheduled. */
  get pending(): boolean {
    return this.#keepAliveCount > 0;
  }

  /**
   * Whether an `AbortSignal.timeout` has yet to fire. If so, it may still settle the promise that the program awaits.
   */
  get hasBackgroundTimer(): boolean {
    return this.#backgroundCount > 0;
  }

  addBackgroundTimer(callback: () => void, delayMs: number): void {
    this.#backgroundCount++;
    const fire = (): void => {
      this.#backgroundCount--;
      callback();
    };
    this.add(fire, delayMs, false, false);
  }

  add(callback: () => void, delayMs: number, repeats: boolean, keepsRunAlive: boolean): Timer {
    const timer = { id: ++this.#count, callback, delayMs, repeats, keepsRunAlive, dueAt: 0, order: 0, slot: -1 };
    this.#schedule(timer);
    return timer;
  }

  /** Fires one timer, so that microtasks run between timers as they do in Node. */
  tick(): void {
    const timer = this.#queue.first;
    const due = timer !== undefined && timer.dueAt <= now();
    // This suppresses wake-up requests during the callback. A single one is sent afterwards.
    this.#wakeAt = -Infinity;
    try {
      if (!due) return;
      if (timer.repeats) this.#schedule(timer);
      else this.#cancel(timer);
      timer.callback();
    } finally {
      this.#wakeAt = Infinity;
      this.#askToWake();
    }
  }

  clear(): void {
    while (this.#queue.first) this.#cancel(this.#queue.first);
    this.#wakeAt = Infinity;
    this.#backgroundCount = 0;
  }

  globals(): Record<string, unknown> {
    const Timeout = this.#handleClass();
    const start = (name: string, callback: unknown, delayMs: number, repeats: boolean, args: unknown[]): object => {
      assertFunction(callback, name);
      const handle: object = new Timeout(this.add(() => apply(callback, handle, args), delayMs, repeats, true));
      return handle;
    };
    const bounded = (delay: unknown): number => {
      const delayMs = builtins.Number(delay);
      return delayMs >= 1 && delayMs <= MAX_DELAY_MS ? delayMs | 0 : 1;
    };
    const stop = (handle: unknown): void => {
      const timer = this.#byId[builtins.Number(handle)];
      if (timer) this.#cancel(timer);
    };
    return {
      setTimeout: (callback: unknown, delay: unknown, ...args: unknown[]) =>
        start('setTimeout', callback, bounded(delay), false, args),
      setInterval: (callback: unknown, delay: unknown, ...args: unknown[]) =>
        start('setInterval', callback, bounded(delay), true, args),
      setImmediate: (callback: unknown, ...args: unknown[]) => start('setImmediate', callback, 0, false, args),
      clearTimeout: (handle: unknown) => stop(handle),
      clearInterval: (handle: unknown) => stop(handle),
      clearImmediate: (handle: unknown) => stop(handle),
    };
  }

  #handleClass(): new (timer: Timer) => object {
    const restart = (timer: Timer): void => this.#schedule(timer);
    const setKeepsRunAlive = (timer: Timer, keepsRunAlive: boolean): void => {
      if (timer.slot >= 0 && timer.keepsRunAlive !== keepsRunAlive) this.#keepAliveCount += keepsRunAlive ? 1 : -1;
      timer.keepsRunAlive = keepsRunAlive;
    };
    return class Timeout {
      readonly #timer: Timer;
      constructor(timer: Timer) {
        this.#timer = timer;
      }
      ref(): this {
        setKeepsRunAlive(this.#timer, true);
        return this;
      }
      unref(): this {
        setKeepsRunAlive(this.#timer, false);
        return this;
      }
      hasRef(): boolean {
        return this.#timer.keepsRunAlive;
      }
      refresh(): this {
        restart(this.#timer);
        return this;
      }
      [toPrimitive](): number {
        return this.#timer.id;
      }
      get [builtins.toStringTag](): string {
        return 'Timeout';
      }
    };
  }

  #schedule(timer: Timer): void {
    this.#cancel(timer);
    timer.dueAt = now() + timer.delayMs;
    timer.order = ++this.#count;
    this.#queue.add(timer);
    this.#byId[timer.id] = timer;
    if (timer.keepsRunAlive) this.#keepAliveCount++;
    this.#askToWake();
  }

  #cancel(timer: Timer): void {
    if (timer.slot < 0) return;
    this.#queue.remove(timer);
    delete this.#byId[timer.id];
    if (timer.keepsRunAlive) this.#keepAliveCount--;
  }

  #askToWake(): void {
    const dueAt = this.#queue.first?.dueAt ?? Infinity;
    if (dueAt >= this.#wakeAt) return;
    this.#wakeAt = dueAt;
    this.#bridge.notify('wake', dueAt - now());
  }
}
