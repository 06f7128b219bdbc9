import type { Breach } from '@hardwall/protocol/command';
import type { Counters } from './counters.js';

/** One command's part of the container's counters, which every command in a workspace moves. */
export class Account {
  cpuMs = 0;
  /** A limit that was passed while no other command ran. */
  breach: Breach | undefined;
  /** One that was passed while others ran too. It is this command's only if this command fails. */
  sharedBreach: Breach | undefined;
  readonly #first: Counters;
  #last: Counters;
  #highestBytes = 0;

  constructor(first: Counters) {
    this.#first = this.#last = first;
  }

  /** The most that the container's memory rose over what it held at the start. */
  get memoryBytes(): number | undefined {
    const rise = this.#highestBytes - (this.#first.memoryBytes ?? Infinity);
    return rise > 0 ? rise : undefined;
  }

  update(now: Counters, alone: boolean): void {
    const breach = this.#breachSince(now);
    if (alone) this.breach ??= breach;
    else this.sharedBreach ??= breach;

    // The kernel's peak cannot be reset from here, so it speaks of this command only if it has risen.
    const peak = now.peakBytes === this.#first.peakBytes ? undefined : now.peakBytes;
    this.#highestBytes = Math.max(this.#highestBytes, now.memoryBytes ?? 0, peak ?? 0);
    this.#last = now;
  }

  #breachSince(now: Counters): Breach | undefined {
    if (now.oomKills > this.#last.oomKills) {
      return now.memoryLimitHits > this.#first.memoryLimitHits ? 'memory' : 'host-memory';
    }
    return now.refusedForks > this.#last.refusedForks ? 'pids' : undefined;
  }
}
