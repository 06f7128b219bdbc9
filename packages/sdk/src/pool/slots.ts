import type { Demand } from './kind.js';
import type { Owner } from './types.js';
import type { Worker } from './worker.js';

/** About how long a worker takes, after answering, to make its next isolate. */
const NEXT_ISOLATE_MS = 10;
const RECENT_MS = 2000;

export type SlotState = 'preparing' | 'starting' | 'idle' | 'busy' | 'parked' | 'stopping';

/** A place in a pool. It exists from the decision to start a worker until that worker is gone. */
export interface Slot {
  demand: Demand;
  state: SlotState;
  worker?: Worker;
  tenant?: string | undefined;
  /** Who leased it last, and when. */
  owner?: Owner;
  leasedAt: number;
  /** The worker is idle, but may not be leased until it has removed what its last holder left. */
  cleaning?: boolean;
  idleSince: number;
  gone: Promise<void>;
}

export function makeIdle(slot: Slot): void {
  slot.state = 'idle';
  slot.idleSince = performance.now();
  slot.worker!.process.keepAlive(false);
}

/** Kills the slot's worker. `awaited` keeps this process alive until the worker is gone. */
export function stop(slot: Slot, awaited = false): void {
  slot.state = 'stopping';
  slot.worker?.process.keepAlive(awaited);
  slot.worker?.kill();
}

/** A pool's slots, and the ways to search them. */
export class Slots extends Set<Slot> {
  in(...states: SlotState[]): Slot[] {
    return [...this].filter(({ state }) => states.includes(state));
  }

  /** How many count against the pool's cap. */
  get counted(): number {
    let counted = 0;
    for (const { state } of this) if (state !== 'parked') counted++;
    return counted;
  }

  /** How many are busy with a run that began at least this long ago. */
  busyFor(ms: number): number {
    const before = performance.now() - ms;
    return this.in('busy').filter(({ leasedAt }) => leasedAt <= before).length;
  }

  /** The slots of a kind that can serve a request, now or soon. */
  usable(demand: Demand): Slot[] {
    return this.in('preparing', 'starting', 'idle', 'busy').filter((slot) => slot.demand === demand);
  }

  /**
   * Stops the worker that has been idle longest, if there is one that is not claimed, and gives its slot. It leaves
   * those in recent use by another owner that has no more workers than `owner` has.
   */
  evict(claimed?: Set<Slot>, owner?: Owner): Slot | undefined {
    const share = (of: Owner): number => this.in('idle', 'busy').filter((slot) => slot.owner === of).length;
    const isKept = (slot: Slot): boolean =>
      slot.owner !== undefined &&
      slot.owner !== owner &&
      performance.now() - slot.idleSince < RECENT_MS &&
      share(slot.owner) <= share(owner);
    const [oldest] = this.in('idle')
      .filter((slot) => !claimed?.has(slot) && !isKept(slot))
      .sort((a, b) => a.idleSince - b.idleSince);
    if (oldest) stop(oldest);
    return oldest;
  }

  /**
   * Chooses an idle worker for a request. Among the tenant's own, the one used last has the warmest caches, unless it is
   * still making its next isolate. Next comes one of its own that is still cleaning, for which the request must wait. If
   * the tenant has none, the choice is the longest idle that has served no tenant.
   */
  match(demand: Demand, tenant: string | undefined, claimed?: Set<Slot>): Slot | undefined {
    const readyBefore = performance.now() - NEXT_ISOLATE_MS;
    let ready: Slot | undefined;
    let almostReady: Slot | undefined;
    let cleaning: Slot | undefined;
    let unowned: Slot | undefined;
    for (const slot of this) {
      if (slot.state !== 'idle' || slot.demand !== demand || !slot.worker!.alive) continue;
      const since = slot.idleSince;
      if (slot.tenant !== tenant) {
        if (slot.tenant === undefined && (!unowned || since < unowned.idleSince)) unowned = slot;
      } else if (slot.cleaning) {
        if (!claimed?.has(slot)) cleaning ??= slot;
      } else if (since < readyBefore) {
        if (!ready || since > ready.idleSince) ready = slot;
      } else if (!almostReady || since < almostReady.idleSince) almostReady = slot;
    }
    return ready ?? almostReady ?? cleaning ?? unowned;
  }
}
