import type { RunControl } from '../lifecycle/control.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { queueOverflow } from '../pool/queue.js';
import type { Session } from './session.js';

/** Makes the calls to one isolate or interpreter take turns, in the order that they were made. */
export class CallQueue {
  /** The calls that the session's end would interrupt. */
  readonly callers = new Set<RunControl>();
  readonly #session: Session;
  readonly #limit: number;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(session: Session, limit: number) {
    this.#session = session;
    this.#limit = limit;
    session.onEnd((ending) => this.callers.forEach((control) => control.interrupt(ending)));
  }

  take<T>(lifecycle: Lifecycle, work: () => Promise<T>): Promise<T> {
    const { control } = lifecycle;
    return this.#session.use(async () => {
      if (this.callers.size > this.#limit) throw queueOverflow(`${this.#limit} calls on the ${this.#session.kind}`);
      const previous = this.#lastTurn;
      const turn = Promise.withResolvers<void>();
      this.#lastTurn = previous.then(() => turn.promise);
      this.callers.add(control);
      try {
        await lifecycle.queued(control.race(() => previous));
        return await work();
      } finally {
        this.callers.delete(control);
        turn.resolve();
      }
    });
  }
}
