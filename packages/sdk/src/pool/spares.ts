// How many idle workers a pool keeps for requests that have not come yet.

import type { Demand } from './kind.js';
import { stop, type Slots } from './slots.js';

/** Starts workers, first for the kind that was used last, until each kind has its target or the pool is full. */
export function startSpares(demands: Iterable<Demand>, slots: Slots, cap: number, start: (of: Demand) => void): void {
  for (const demand of [...demands].sort((a, b) => b.lastUsed - a.lastUsed)) {
    // After a failure only a real request starts another, so that a broken runner is not restarted for ever.
    if (demand.failures > 0 || demand.diedIdle > 2 * cap) continue;
    const { target } = demand;
    while (slots.counted < cap && slots.usable(demand).length < target) start(demand);
  }
}

/** Stops idle workers beyond their kind's target or that a tenant has stopped using, and forgets unused kinds. */
export function stopSpares(demands: Map<string, Demand>, slots: Slots, tenantIdleMs: number): void {
  for (const slot of slots.in('idle')) {
    // A tenant's worker is not a spare: no other could take its place without a start.
    const unwanted =
      slot.tenant === undefined
        ? slots.usable(slot.demand).length > slot.demand.target
        : performance.now() - slot.idleSince >= tenantIdleMs;
    if (unwanted) stop(slot);
  }
  for (const [key, demand] of demands) {
    if (demand.target === 0 && ![...slots].some((slot) => slot.demand === demand)) demands.delete(key);
  }
}
