import type { ExceededLimit } from '@hardwall/protocol/command';
import type { Counters } from './counters.js';

/** Tracks one command's share of the container's counters, which all the commands in a workspace affect. */
export class CommandUsage {
  cpuMs = 0;
  /** A limit that was exceeded while no other command was running. */
  exceededLimit: ExceededLimit | undefined;
  /** A limit that was exceeded while other commands were running too. It is blamed on this command only if it fails. */
  sharedExceededLimit: ExceededLimit | undefined;
  readonly #first: Counters;
  #last: Counters;
  #highestBytes = 0;

  constructor(first: Counters) {
    this.#first = this.#last = first;
  }

  /** The furthest that the container's memory rose above its level when the command started. */
  get memoryBytes(): number | undefined {
    const rise = this.#highestBytes - (this.#first.memoryBytes ?? Infinity);
    return rise > 0 ? rise : undefined;
  }

  update(now: Counters, alone: boolean): void {
    const exceededLimit = this.#limitExceededSince(now);
    if (alone) this.exceededLimit ??= exceededLimit;
    else this.sharedExceededLimit ??= exceededLimit;

    // The kernel's peak cannot be reset from inside the container, so it applies to this command only if it has risen.
    const peak = now.peakBytes === this.#first.peakBytes ? undefined : now.peakBytes;
    this.#highestBytes = Math.max(this.#highestBytes, now.memoryBytes ?? 0, peak ?? 0);
    this.#last = now;
  }

  #limitExceededSince(now: Counters): ExceededLimit | undefined {
    if (now.oomKills > this.#last.oomKills) {
      return now.memoryLimitHits > this.#first.memoryLimitHits ? 'memory' : 'host-memory';
    }
    return now.refusedForks > this.#last.refusedForks ? 'pids' : undefined;
  }
}
