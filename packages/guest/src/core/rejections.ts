// Tracks unhandled promise rejections.
//
// When a turn ends, isolated-vm reports each rejected promise that has no handler. It gives only a copy of the reason,
// and does not say if the promise gains a handler later. Both `await` and `then` read a promise's `constructor`, so
// after the first report that property is replaced by a getter. The getter removes the report whose message matches the
// promise's reason.

import type { ThrownReport } from '@hardwall/protocol/bridge';
import { apply, builtins, define, defineProperty, slice, dictionary } from '@hardwall/protocol/codec/intrinsics';
import { MAX_ERROR_TEXT } from '@hardwall/protocol/limits';
import { originalError } from './recent-errors.js';
import { describeDetails } from './stack.js';

const NativePromise = Promise;
const { then } = Promise.prototype;
const { add, has } = WeakSet.prototype;

export async function afterMicrotask(callback: () => void): Promise<void> {
  await undefined;
  callback();
}

/** Returns the message that isolated-vm reports for a reason: a primitive as text, or an object's `message`. */
function messageOf(reason: unknown): string {
  if (typeof reason === 'symbol') return '';
  const message = builtins.Object(reason) === reason ? ((reason as Error).message ?? '') : reason;
  return slice(builtins.String(message), 0, MAX_ERROR_TEXT);
}

export class Rejections {
  #byMessage = dictionary<{ report: ThrownReport; count: number }>();
  #count = 0;
  #watching = false;
  #probing = false;
  readonly #handled = new WeakSet<object>();

  add(report: ThrownReport): void {
    report.details = describeDetails(originalError(report));
    // The prefix keeps the keys in insertion order. Without it, a message that is a number would be sorted first.
    (this.#byMessage[`:${report.message}`] ??= { report, count: 0 }).count++;
    this.#count++;
    this.watch();
  }

  /** Returns the earliest rejection that is still unhandled. */
  first(): ThrownReport | undefined {
    for (const key in this.#byMessage) return this.#byMessage[key]!.report;
    return undefined;
  }

  /** Forgets one rejection that has this message. */
  remove(message: string): void {
    const entry = this.#byMessage[`:${message}`];
    if (!entry) return;
    this.#count--;
    if (--entry.count === 0) delete this.#byMessage[`:${message}`];
  }

  clear(): void {
    if (this.#count === 0) return;
    this.#byMessage = dictionary();
    this.#count = 0;
  }

  /**
   * Installs the getter on Promise.prototype. It slows every `await` a little, so it is installed only after the first
   * report, or just before the prototype is frozen.
   */
  watch(): void {
    if (this.#watching) return;
    this.#watching = true;
    const probe = (promise: object): void => this.#probe(promise);
    const accessor = {
      __proto__: null,
      get(this: object): unknown {
        probe(this);
        return NativePromise;
      },
      set(this: object, value: unknown): void {
        define(this, 'constructor', value);
      },
    };
    defineProperty(NativePromise.prototype, 'constructor', accessor);
  }

  #probe(promise: object): void {
    if (this.#count === 0 || this.#probing) return;
    this.#probing = true;
    // Only a promise that is already rejected calls its handler before the next microtask.
    let alreadyRejected = true;
    const onRejected = (reason: unknown): void => {
      if (alreadyRejected) this.#markHandled(promise, reason);
    };
    try {
      apply(then, promise, [() => {}, onRejected]);
      void afterMicrotask(() => (alreadyRejected = false));
    } catch {
      // The receiver is not a promise. It is Promise.prototype itself, or an object that inherits from it.
    }
    this.#probing = false;
  }

  #markHandled(promise: object, reason: unknown): void {
    const message = messageOf(reason);
    if (!this.#byMessage[`:${message}`] || apply(has, this.#handled, [promise])) return;
    apply(add, this.#handled, [promise]);
    this.remove(message);
  }
}
