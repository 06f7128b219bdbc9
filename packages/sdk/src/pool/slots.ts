import type { Demand } from './kind.js';
import type { Worker } from './worker.js';

/** About how long a worker takes, after answering, to make its next isolate. */
const REST_MS = 10;

export type State = 'preparing' | 'starting' | 'idle' | 'busy' | 'parked' | 'stopping';

/** A place in a pool, from the wish for a worker until that worker is gone. */
export interface Slot {
  demand: Demand;
  state: State;
  worker?: Worker;
  tenant?: string | undefined;
  idleSince: number;
  gone: Promise<void>;
}

/** A pool's slots, and the ways to find among them. */
export class Slots extends Set<Slot> {
  in(...states: State[]): Slot[] {
    return [...this].filter(({ state }) => states.includes(state));
  }

  /** Those that count against the pool's cap. */
  get counted(): number {
    let counted = 0;
    for (const { state } of this) if (state !== 'parked') counted++;
    return counted;
  }

  /** Those of a kind that can serve, now or soon. */
  warm(demand: Demand): Slot[] {
    return this.in('preparing', 'starting', 'idle', 'busy').filter((slot) => slot.demand === demand);
  }

  longestIdle(): Slot | undefined {
    return this.in('idle').sort((a, b) => a.idleSince - b.idleSince)[0];
  }

  /**
   * The idle worker for a request. Of the tenant's own, the last used has the warmest caches, unless it is still making
   * its next isolate. Failing those, it is the longest idle that has served no tenant.
   */
  match(demand: Demand, tenant: string | undefined): Slot | undefined {
    const restedBefore = performance.now() - REST_MS;
    let rested: Slot | undefined;
    let resting: Slot | undefined;
    let unowned: Slot | undefined;
    for (const slot of this) {
      if (slot.state !== 'idle' || slot.demand !== demand || !slot.worker!.alive) continue;
      const since = slot.idleSince;
      if (slot.tenant !== tenant) {
        if (slot.tenant === undefined && (!unowned || since < unowned.idleSince)) unowned = slot;
      } else if (since < restedBefore) {
        if (!rested || since > rested.idleSince) rested = slot;
      } else if (!resting || since < resting.idleSince) resting = slot;
    }
    return rested ?? resting ?? unowned;
  }
}
