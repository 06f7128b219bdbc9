// The container's own memory limit is too coarse for a verdict, because it includes a margin for the runner. So the
// runner measures each command, from two sources. The cgroup's counters cover all its processes and files together, but
// are only sampled. `wait4` gives an exact peak, but only for the largest single process.

import { MIB } from '@hardwall/protocol/limits';
import type { Counters } from './counters.js';
import type { Reaped } from './reaping.js';

/** What commands and their files hold. */
const heldBytes = ({ memoryBytes = 0, overheadBytes = 0 }: Counters): number => memoryBytes - overheadBytes;

/** Tracks the peak memory of one command, and whether it was more than its limit. */
export class CommandMemory {
  /** Whether anything else has used the container's memory since the command started. */
  shared = false;
  readonly #limitBytes: number;
  readonly #first: Counters;
  #last: Counters;
  /** The most that the container held while no other command was running. */
  #heldBytes = 0;
  /** How far that was above the level at the start, as long as nothing else could have caused it. */
  #riseBytes = 0;
  #residentBytes = 0;
  #faultedBytes = 0;
  #mappedBytes = 0;

  constructor(first: Counters, limitBytes: number) {
    this.#first = this.#last = first;
    this.#limitBytes = limitBytes;
  }

  /** It is undefined under a runtime that shows no cgroup, such as gVisor, whose `wait4` cannot be relied on either. */
  get peakBytes(): number | undefined {
    return this.#first.memoryBytes === undefined ? undefined : Math.max(this.#riseBytes, this.#residentBytes);
  }

  get sampledOverLimit(): boolean {
    return this.#heldBytes > this.#limitBytes;
  }

  /** Gives the verdict on a command that has ended. */
  wasOverLimit(): boolean {
    if (this.#first.memoryBytes === undefined) return false;
    // Pages that are mapped from the image's files do not count, since the kernel can drop them.
    const largestProcess = this.#residentBytes - this.#mappedBytes;
    const files = this.shared ? 0 : Math.min(this.#first.fileBytes ?? 0, this.#last.fileBytes ?? 0);
    // A mapping may have come and gone between two samples. The faults keep a mapped file from being counted twice, and
    // the container's peak bounds what was really held.
    const estimate = Math.max(largestProcess, Math.min(largestProcess, this.#faultedBytes) + files);
    const atMost = (this.#last.peakBytes ?? Infinity) - (this.#first.runnerBytes ?? 0);
    return this.sampledOverLimit || Math.min(estimate, atMost) > this.#limitBytes;
  }

  update(now: Counters, alone: boolean): void {
    const last = this.#last;
    this.#last = now;
    if (!alone) return;
    let held = heldBytes(now);
    if (this.shared) {
      // The files and the container's peak may be another command's doing.
      this.#heldBytes = Math.max(this.#heldBytes, held - (now.fileBytes ?? 0));
      return;
    }
    // The kernel's peak cannot be reset from inside the container, so it tells of this interval only if it has risen.
    if (now.peakBytes !== last.peakBytes) {
      const overhead = Math.max(last.overheadBytes ?? 0, now.overheadBytes ?? 0) + (now.runnerFreedBytes ?? 0);
      held = Math.max(held, now.peakBytes! - overhead);
    }
    const rise = held - heldBytes(this.#first);
    // A command that adds nothing is judged only when it ends, so that `rm` can mend a workspace that is too full.
    if (rise > MIB) this.#heldBytes = Math.max(this.#heldBytes, held);
    this.#riseBytes = Math.max(this.#riseBytes, rise);
  }

  noteEnded({ residentBytes, faultedBytes }: Pick<Reaped, 'residentBytes' | 'faultedBytes'>): void {
    this.#residentBytes = Math.max(this.#residentBytes, residentBytes);
    this.#faultedBytes += faultedBytes;
  }

  /** Takes how much of one process's resident memory is mapped from files. */
  noteMapped(bytes: number): void {
    this.#mappedBytes = Math.max(this.#mappedBytes, bytes);
  }
}
