import { tagClass } from '../classes.js';
import { domException } from '../dom-exception.js';
import { host } from '../scope.js';
import { dispatchOf, Event } from './event.js';

type Callback = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };
type Options = boolean | { capture?: boolean; once?: boolean; signal?: EventTarget & { aborted: boolean } };

/** A callback may be added once for capturing and once for bubbling, so each phase has its own map. */
type Listeners = Map<Callback, { once: boolean }>;

export class EventTarget {
  readonly #listeners = new Map<string, Listeners>();

  #listenersFor(type: string, options?: Options): Listeners {
    const key = `${!!(typeof options === 'object' ? options?.capture : options)} ${type}`;
    if (!this.#listeners.has(key)) this.#listeners.set(key, new Map());
    return this.#listeners.get(key)!;
  }

  addEventListener(type: string, callback: Callback | null, options?: Options): void {
    if (callback == null) return;
    if (typeof callback !== 'function' && typeof callback !== 'object') {
      throw new TypeError('A listener must be a function, or an object with a handleEvent method.');
    }
    const { once = false, signal } = typeof options === 'object' ? (options ?? {}) : {};
    const listeners = this.#listenersFor(type, options);
    if (signal?.aborted || listeners.has(callback)) return;
    const listener = { once };
    listeners.set(callback, listener);
    signal?.addEventListener('abort', () => listeners.get(callback) === listener && listeners.delete(callback));
  }

  removeEventListener(type: string, callback: Callback, options?: Options): void {
    this.#listenersFor(type, options).delete(callback);
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) throw new TypeError('dispatchEvent takes an Event.');
    const dispatch = dispatchOf(event);
    if (dispatch.active)
      throw domException(`The event "${event.type}" is already being dispatched.`, 'InvalidStateError');
    Object.assign(dispatch, { target: this, active: true });
    for (const capture of [true, false]) {
      const listeners = this.#listenersFor(event.type, capture);
      // The loop is over a copy, because a listener that is added during dispatch must wait for the next event.
      for (const [callback, listener] of new Map(listeners)) {
        if (dispatch.stopped || listeners.get(callback) !== listener) continue;
        if (listener.once) listeners.delete(callback);
        try {
          if (typeof callback === 'function') callback.call(this, event);
          else callback.handleEvent(event);
        } catch (error) {
          host.reportError(error);
        }
      }
    }
    Object.assign(dispatch, { active: false, stopped: false });
    return !event.defaultPrevented;
  }
}
tagClass(EventTarget, 'EventTarget');
