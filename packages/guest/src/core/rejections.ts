// isolated-vm reports a promise that has no handler when a turn ends, but not one that gains a handler later, and
// only as a copy of its reason. `await` and `then` both read a promise's `constructor`, so after the first report
// that property becomes a getter, which strikes off the report that matches the promise's reason.

import type { ThrownReport } from '@hardwall/protocol/bridge';
import { apply, builtins, define, defineProperty, slice, table } from '@hardwall/protocol/codec/intrinsics';
import { MAX_ERROR_TEXT } from '@hardwall/protocol/limits';

const NativePromise = Promise;
const { then } = Promise.prototype;
const { add, has } = WeakSet.prototype;

export async function afterMicrotask(callback: () => void): Promise<void> {
  await undefined;
  callback();
}

/** As isolated-vm copies it: a primitive whole, and of an object its message. */
function messageOf(reason: unknown): string {
  if (typeof reason === 'symbol') return '';
  const message = builtins.Object(reason) === reason ? ((reason as Error).message ?? '') : reason;
  return slice(builtins.String(message), 0, MAX_ERROR_TEXT);
}

export class Rejections {
  #byMessage = table<{ report: ThrownReport; count: number }>();
  #count = 0;
  #watching = false;
  #probing = false;
  readonly #struckOff = new WeakSet<object>();

  add(report: ThrownReport): void {
    // The prefix keeps the table in order of arrival, even for a message that is a number.
    (this.#byMessage[`:${report.message}`] ??= { report, count: 0 }).count++;
    this.#count++;
    this.watch();
  }

  /** The first that is still unhandled. */
  first(): ThrownReport | undefined {
    for (const key in this.#byMessage) return this.#byMessage[key]!.report;
    return undefined;
  }

  clear(): void {
    if (this.#count === 0) return;
    this.#byMessage = table();
    this.#count = 0;
  }

  /** It slows every `await` a little, so it starts only when needed, or before the prototype is frozen. */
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
      if (alreadyRejected) this.#strikeOff(promise, reason);
    };
    try {
      apply(then, promise, [() => {}, onRejected]);
      void afterMicrotask(() => (alreadyRejected = false));
    } catch {
      // Not a promise: the prototype itself, or an object that inherits from it.
    }
    this.#probing = false;
  }

  #strikeOff(promise: object, reason: unknown): void {
    const key = `:${messageOf(reason)}`;
    const entry = this.#byMessage[key];
    if (!entry || apply(has, this.#struckOff, [promise])) return;
    apply(add, this.#struckOff, [promise]);
    this.#count--;
    if (--entry.count === 0) delete this.#byMessage[key];
  }
}
