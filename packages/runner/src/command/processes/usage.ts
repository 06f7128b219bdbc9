import type { ExceededLimit } from '@hardwall/protocol/command';
import type { Counters } from './counters.js';
import { CommandMemory } from './memory.js';

/** Tracks one command's share of the container's counters, which all the commands in a workspace affect. */
export class CommandUsage {
  cpuMs = 0;
  readonly memory: CommandMemory;
  /** A limit that was exceeded while no other command was running. */
  exceededLimit: ExceededLimit | undefined;
  /** A limit that was exceeded while other commands were running too. It is blamed on this command only if it fails. */
  sharedExceededLimit: ExceededLimit | undefined;
  readonly #first: Counters;
  #last: Counters;

  constructor(first: Counters, memoryLimitBytes = Infinity) {
    this.#first = this.#last = first;
    this.memory = new CommandMemory(first, memoryLimitBytes);
  }

  get memoryBytes(): number | undefined {
    return this.memory.peakBytes || undefined;
  }

  update(now: Counters, alone: boolean): void {
    const exceededLimit = this.#limitExceededSince(now);
    if (alone) this.exceededLimit ??= exceededLimit;
    else this.sharedExceededLimit ??= exceededLimit;
    this.memory.update(now, alone);
    this.#last = now;
  }

  /**
   * Call this when the command has ended. A kill is not the host's doing if the command was over its own limit. crun
   * sets that limit on a parent cgroup too, and when the parent reaches it first, the container's counters show no hit.
   */
  judgeMemory(): void {
    const undecided = this.exceededLimit === undefined || this.exceededLimit === 'host-memory';
    if (undecided && this.memory.wasOverLimit()) this.exceededLimit = 'memory';
  }

  #limitExceededSince(now: Counters): ExceededLimit | undefined {
    if (now.oomKills > this.#last.oomKills) {
      return now.memoryLimitHits > this.#first.memoryLimitHits ? 'memory' : 'host-memory';
    }
    return now.refusedForks > this.#last.refusedForks ? 'pids' : undefined;
  }
}
