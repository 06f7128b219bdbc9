import { tagClass } from '../classes.js';
import { host } from '../scope.js';

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

/** The state of an event that an EventTarget updates while it dispatches that event. */
interface Dispatch {
  target: object | null;
  active: boolean;
  stopped: boolean;
}

export let dispatchOf: (event: Event) => Dispatch;

export class Event {
  readonly #type: string;
  readonly #init: Required<EventInit>;
  readonly #timeStamp = host.now();
  readonly #dispatch: Dispatch = { target: null, active: false, stopped: false };
  #prevented = false;

  static {
    dispatchOf = (event) => event.#dispatch;
  }

  constructor(type: string, init?: EventInit) {
    if (arguments.length === 0) throw new TypeError('An event needs a type.');
    this.#type = `${type}`;
    this.#init = { bubbles: !!init?.bubbles, cancelable: !!init?.cancelable, composed: !!init?.composed };
  }

  get type(): string {
    return this.#type;
  }
  get bubbles(): boolean {
    return this.#init.bubbles;
  }
  get cancelable(): boolean {
    return this.#init.cancelable;
  }
  get composed(): boolean {
    return this.#init.composed;
  }
  get timeStamp(): number {
    return this.#timeStamp;
  }
  get isTrusted(): boolean {
    return false;
  }
  get defaultPrevented(): boolean {
    return this.#prevented;
  }
  get target(): object | null {
    return this.#dispatch.target;
  }
  get currentTarget(): object | null {
    return this.#dispatch.active ? this.#dispatch.target : null;
  }
  get eventPhase(): number {
    return this.#dispatch.active ? 2 : 0;
  }

  composedPath(): object[] {
    return this.currentTarget ? [this.currentTarget] : [];
  }

  preventDefault(): void {
    this.#prevented = this.#init.cancelable;
  }

  /** Targets have no parents, so there is nowhere to propagate to. */
  stopPropagation(): void {}

  stopImmediatePropagation(): void {
    this.#dispatch.stopped = true;
  }
}
tagClass(Event, 'Event', ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);

export class CustomEvent extends Event {
  readonly #detail: unknown;

  constructor(type: string, init?: EventInit & { detail?: unknown }) {
    super(type, init);
    this.#detail = init?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }
}
tagClass(CustomEvent, 'CustomEvent');
