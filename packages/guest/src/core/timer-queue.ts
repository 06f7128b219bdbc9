import { dictionary } from '@hardwall/protocol/codec/intrinsics';

export interface QueueEntry {
  dueAt: number;
  /** Breaks ties, so that timers due together fire in the order they were set. */
  order: number;
  /** The item's index in the heap, or -1 if it is not queued. */
  slot: number;
}

function firesBefore(a: QueueEntry, b: QueueEntry): boolean {
  return a.dueAt === b.dueAt ? a.order < b.order : a.dueAt < b.dueAt;
}

/** A binary heap ordered by due time. It calls no built-in method, since a guest could replace any of them. */
export class TimerQueue<T extends QueueEntry> {
  readonly #slots = dictionary<T>();
  #size = 0;

  get first(): T | undefined {
    return this.#slots[0];
  }

  add(item: T): void {
    this.#sift(item, this.#size++);
  }

  remove(item: T): void {
    const last = this.#slots[--this.#size]!;
    this.#slots[this.#size] = undefined;
    if (last !== item) this.#sift(last, item.slot);
    item.slot = -1;
  }

  /** Puts the item at `slot`, then moves it up or down until the heap is in order. */
  #sift(item: T, slot: number): void {
    const slots = this.#slots;
    const move = (from: number): void => {
      (slots[slot] = slots[from]!).slot = slot;
      slot = from;
    };
    while (slot > 0 && firesBefore(item, slots[(slot - 1) >> 1]!)) move((slot - 1) >> 1);
    for (let child = slot * 2 + 1; child < this.#size; child = slot * 2 + 1) {
      if (child + 1 < this.#size && firesBefore(slots[child + 1]!, slots[child]!)) child++;
      if (!firesBefore(slots[child]!, item)) break;
      move(child);
    }
    (slots[slot] = item).slot = slot;
  }
}
