import { tagClass } from '../classes.js';
import { domException } from '../dom-exception.js';
import { host } from '../scope.js';
import { Event } from './event.js';
import { EventTarget } from './target.js';

const INTERNAL = Symbol();

let abort: (signal: AbortSignal, reason: unknown) => void;

/** Calls `react` when the signal aborts, before any listener could prevent it. Returns a function that unsubscribes. */
export let whenAborted: (signal: AbortSignal, react: () => void) => () => void;

export class AbortSignal extends EventTarget {
  #reason: unknown;
  #onabort: ((event: Event) => void) | null = null;
  readonly #reactions = new Set<() => void>();
  readonly #callOnabort = (event: Event): void => this.#onabort?.(event);

  static {
    abort = (signal, reason = domException('This operation was aborted', 'AbortError')) => {
      if (signal.#reason !== undefined) return;
      signal.#reason = reason;
      for (const react of signal.#reactions) react();
      signal.#reactions.clear();
      signal.dispatchEvent(new Event('abort'));
    };
    whenAborted = (signal, react) => {
      signal.#reactions.add(react);
      return () => signal.#reactions.delete(react);
    };
  }

  constructor(key: symbol) {
    if (key !== INTERNAL) throw new TypeError('Illegal constructor: use new AbortController().signal.');
    super();
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal(INTERNAL);
    abort(signal, reason);
    return signal;
  }

  static timeout(delayMs: number): AbortSignal {
    if (typeof delayMs !== 'number' || !(delayMs >= 0)) {
      throw new TypeError('AbortSignal.timeout takes a number of milliseconds.');
    }
    const signal = new AbortSignal(INTERNAL);
    const expire = (): void => abort(signal, domException('The operation was aborted due to timeout', 'TimeoutError'));
    host.backgroundTimer(expire, delayMs);
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const sources = [...signals];
    if (!sources.every((source) => source instanceof AbortSignal)) {
      throw new TypeError('AbortSignal.any takes an array of AbortSignals.');
    }
    const aborted = sources.find((source) => source.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const signal = new AbortSignal(INTERNAL);
    for (const source of sources) whenAborted(source, () => abort(signal, source.reason));
    return signal;
  }

  get aborted(): boolean {
    return this.#reason !== undefined;
  }
  get reason(): unknown {
    return this.#reason;
  }
  get onabort(): ((event: Event) => void) | null {
    return this.#onabort;
  }

  set onabort(handler) {
    this.#onabort = typeof handler === 'function' ? handler : null;
    this.addEventListener('abort', this.#callOnabort);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.#reason;
  }
}
tagClass(AbortSignal, 'AbortSignal', ['aborted']);

export class AbortController {
  readonly #signal = new AbortSignal(INTERNAL);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason?: unknown): void {
    abort(this.#signal, reason);
  }
}
tagClass(AbortController, 'AbortController', ['signal']);
