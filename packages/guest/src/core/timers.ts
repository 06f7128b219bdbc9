import type { Bridge } from '@hardwall/protocol/bridge';
import { apply, builtins, table } from '@hardwall/protocol/codec/intrinsics';
import { TimerQueue, type Queued } from './timer-queue.js';

const { now } = Date;
const { toPrimitive } = Symbol;
const Refusal = TypeError;
const MAX_DELAY_MS = 2 ** 31 - 1;

interface Timer extends Queued {
  id: number;
  callback: () => void;
  delayMs: number;
  repeats: boolean;
  held: boolean;
}

export function needFunction(callback: unknown, name: string): asserts callback is (...args: unknown[]) => unknown {
  if (typeof callback !== 'function') throw new Refusal(`${name} needs a function as its first argument`);
}

/** The guest's timers. The runner keeps one real timer, and enters the isolate once for each that is due. */
export class Timers {
  readonly #bridge: Bridge;
  readonly #queue = new TimerQueue<Timer>();
  readonly #byId = table<Timer>();
  #count = 0;
  #held = 0;
  #wakeAt = Infinity;
  #deadlines = 0;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Whether a timer keeps the run waiting. */
  get pending(): boolean {
    return this.#held > 0;
  }

  /** Whether an `AbortSignal.timeout` has yet to fire, and so may settle what the program awaits. */
  get hasDeadline(): boolean {
    return this.#deadlines > 0;
  }

  addDeadline(callback: () => void, delayMs: number): void {
    this.#deadlines++;
    this.add(() => (this.#deadlines--, callback()), delayMs, false, false);
  }

  add(callback: () => void, delayMs: number, repeats: boolean, held: boolean): Timer {
    const timer = { id: ++this.#count, callback, delayMs, repeats, held, dueAt: 0, order: 0, slot: -1 };
    this.#schedule(timer);
    return timer;
  }

  /** Fires one timer, so that microtasks run between timers as they do in Node. */
  tick(): void {
    const timer = this.#queue.first;
    const due = timer !== undefined && timer.dueAt <= now();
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
    this.#deadlines = 0;
  }

  globals(): Record<string, unknown> {
    const Timeout = this.#handleClass();
    const start = (name: string, callback: unknown, delayMs: number, repeats: boolean, args: unknown[]): object => {
      needFunction(callback, name);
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
    const hold = (timer: Timer, held: boolean): void => {
      if (timer.slot >= 0 && timer.held !== held) this.#held += held ? 1 : -1;
      timer.held = held;
    };
    return class Timeout {
      readonly #timer: Timer;
      constructor(timer: Timer) {
        this.#timer = timer;
      }
      ref(): this {
        hold(this.#timer, true);
        return this;
      }
      unref(): this {
        hold(this.#timer, false);
        return this;
      }
      hasRef(): boolean {
        return this.#timer.held;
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
    if (timer.held) this.#held++;
    this.#askToWake();
  }

  #cancel(timer: Timer): void {
    if (timer.slot < 0) return;
    this.#queue.remove(timer);
    delete this.#byId[timer.id];
    if (timer.held) this.#held--;
  }

  #askToWake(): void {
    const dueAt = this.#queue.first?.dueAt ?? Infinity;
    if (dueAt >= this.#wakeAt) return;
    this.#wakeAt = dueAt;
    this.#bridge.tell('wake', dueAt - now());
  }
}
