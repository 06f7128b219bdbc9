import { now } from '../../clock.js';
import { type Counters, openCounters } from './counters.js';
import { cpuMsFromProc, listProcesses, type ProcessEntry } from './ownership.js';
import type { Reaped } from './reaping.js';
import type { CommandUsage } from './usage.js';

/** Once this much CPU time cannot be attributed to any process, it is split evenly among the commands. */
const MAX_UNCLAIMED_CPU_MS = 100;
/** Reading /proc uses the container's CPU share, so after each scan we wait this many times as long as it took. */
const SCAN_REST = 10;

export interface Metered {
  usage: CommandUsage;
  /** The CPU time that /proc showed for this command's processes at the last scan. */
  seenCpuMs: number;
}

/** Divides the container's counters among the commands that are running. */
export class Meter {
  readonly #readCounters = openCounters();
  readonly #commands: ReadonlyMap<number, Metered>;
  readonly #ownerOf: (entry: ProcessEntry) => Metered | undefined;
  #chargedCpuMs = 0;
  #nextScanAt = 0;

  constructor(commands: ReadonlyMap<number, Metered>, ownerOf: (entry: ProcessEntry) => Metered | undefined) {
    this.#commands = commands;
    this.#ownerOf = ownerOf;
  }

  /**
   * Reads the counters and updates each command's usage. It must be called whenever a command starts or ends, so that
   * the same commands were running throughout each interval that it accounts for.
   */
  update(): Counters {
    return this.#update().counters;
  }

  /** Like `update`, but also looks at each process, which costs more. */
  sample(): void {
    const { unchargedCpuMs } = this.#update();
    const started = now();
    if (started < this.#nextScanAt) return;
    const seen = Map.groupBy(listProcesses(), this.#ownerOf);
    for (const command of this.#commands.values()) {
      for (const entry of seen.get(command) ?? []) command.usage.memory.noteMapped(entry.mappedBytes());
    }
    if (this.#commands.size > 1) this.#divideCpu(unchargedCpuMs, seen);
    const ended = now();
    this.#nextScanAt = ended + (ended - started) * SCAN_REST;
  }

  /** Leaves out CPU time that belongs to no command. */
  discount(cpuMs: number): void {
    this.#chargedCpuMs += cpuMs;
  }

  /** Updates the usage of a command whose first process has ended, with the CPU time that no scan had shown yet. */
  settle(command: Metered, { cpuMs }: Reaped): void {
    this.#update();
    if (this.#commands.size > 1) this.#charge(command, Math.max(0, cpuMs - command.usage.cpuMs));
  }

  #update(): { counters: Counters; unchargedCpuMs: number } {
    // This is read first, because reading it brings the runner's share of the cgroup's counter up to date.
    const own = process.cpuUsage();
    const counters = this.#readCounters();
    const totalCpuMs = counters.cpuMs === undefined ? cpuMsFromProc() : counters.cpuMs - (own.user + own.system) / 1000;
    const alone = this.#commands.size === 1;
    if (this.#commands.size === 0) this.#chargedCpuMs = totalCpuMs;
    for (const command of this.#commands.values()) {
      command.usage.update(counters, alone);
      if (!alone) continue;
      command.seenCpuMs += totalCpuMs - this.#chargedCpuMs;
      this.#charge(command, totalCpuMs - this.#chargedCpuMs);
    }
    return { counters, unchargedCpuMs: totalCpuMs - this.#chargedCpuMs };
  }

  /**
   * The cgroup's total is exact, but only /proc shows whose time it was, so the total is split in the proportions that
   * /proc shows. /proc counts in whole ticks and may not show the time yet, in which case it is divided later.
   */
  #divideCpu(ms: number, seen: Map<Metered | undefined, ProcessEntry[]>): void {
    const commands = [...this.#commands.values()];
    const weights = commands.map((command) => {
      const before = command.seenCpuMs;
      command.seenCpuMs = (seen.get(command) ?? []).reduce((sum, entry) => sum + entry.cpuMs, 0);
      return Math.max(0, command.seenCpuMs - before);
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    if (total === 0 && ms < MAX_UNCLAIMED_CPU_MS) return;
    commands.forEach((command, at) => this.#charge(command, ms * (total ? weights[at]! / total : 1 / commands.length)));
  }

  #charge({ usage }: Metered, cpuMs: number): void {
    usage.cpuMs += cpuMs;
    this.#chargedCpuMs += cpuMs;
  }
}
