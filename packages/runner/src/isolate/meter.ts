import { openSync, readSync } from 'node:fs';
import { now } from '../clock.js';
import type { GuestIsolate } from './isolate.js';

function processCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let readResidentBytes = (): number => process.memoryUsage.rss();

/** The runner's resident memory. Measuring it reads a file, so a short run reports the previous measurement. */
export const residentMemory = {
  bytes: 0,
  measure(): number {
    return (this.bytes = readResidentBytes());
  },
  /** Node opens a file in /proc for each measurement, which a sealed runner cannot. This keeps one open instead. */
  holdOpen(pageBytes: number): void {
    const file = openSync('/proc/self/statm', 'r');
    const buffer = Buffer.alloc(128);
    readResidentBytes = () => {
      const [, pages] = buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, 0)).split(' ');
      return Number(pages) * pageBytes;
    };
  },
};

/**
 * Measures the CPU time of one run, which is that of the isolate's thread plus the work that the runner does for it.
 */
export class CpuMeter {
  readonly #isolate: GuestIsolate;
  readonly #isolateStart: number;
  readonly #processStart = processCpuMs();
  #isolateMs = 0;
  #runnerMs = 0;
  #activeWork = 0;
  #workingSince = 0;

  constructor(isolate: GuestIsolate) {
    this.#isolate = isolate;
    this.#isolateStart = isolate.cpuMs;
  }

  /** Starts timing work that the runner does for the run. Call the returned function when that work is done. */
  startRunnerWork(): () => void {
    if (this.#activeWork++ === 0) this.#workingSince = now();
    return () => {
      if (--this.#activeWork === 0) this.#runnerMs += now() - this.#workingSince;
    };
  }

  read(): number {
    if (!this.#isolate.disposed) this.#isolateMs = this.#isolate.cpuMs - this.#isolateStart;
    const runnerMs = this.#runnerMs + (this.#activeWork > 0 ? now() - this.#workingSince : 0);
    // A turn in progress and the runner's work are timed by the wall clock, which overstates them on a busy machine. So
    // the total is capped at the CPU time that the whole process has used.
    return Math.min(this.#isolateMs + runnerMs, processCpuMs() - this.#processStart);
  }
}
