import { table } from '@hardwall/protocol/codec/intrinsics';

export interface Queued {
  dueAt: number;
  /** Breaks ties, so that timers due together fire in the order they were set. */
  order: number;
  /** Its place in the queue, or -1. */
  slot: number;
}

function before(a: Queued, b: Queued): boolean {
  return a.dueAt === b.dueAt ? a.order < b.order : a.dueAt < b.dueAt;
}

/** A binary heap that uses no method which a guest could replace. */
export class TimerQueue<T extends Queued> {
  readonly #slots = table<T>();
  #size = 0;

  get first(): T | undefined {
    return this.#slots[0];
  }

  add(item: T): void {
    this.#settle(item, this.#size++);
  }

  remove(item: T): void {
    const last = this.#slots[--this.#size]!;
    this.#slots[this.#size] = undefined;
    if (last !== item) this.#settle(last, item.slot);
    item.slot = -1;
  }

  #settle(item: T, slot: number): void {
    const slots = this.#slots;
    const move = (from: number): void => {
      (slots[slot] = slots[from]!).slot = slot;
      slot = from;
    };
    while (slot > 0 && before(item, slots[(slot - 1) >> 1]!)) move((slot - 1) >> 1);
    for (let child = slot * 2 + 1; child < this.#size; child = slot * 2 + 1) {
      if (child + 1 < this.#size && before(slots[child + 1]!, slots[child]!)) child++;
      if (!before(slots[child]!, item)) break;
      move(child);
    }
    (slots[slot] = item).slot = slot;
  }
}
