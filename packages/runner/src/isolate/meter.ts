import { now } from '../clock.js';
import type { GuestIsolate } from './isolate.js';

function processCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The runner's resident memory. Reading it opens a file, so a short run makes do with the last reading. */
export const resident = {
  bytes: 0,
  measure(): number {
    return (this.bytes = process.memoryUsage.rss());
  },
};

/** The CPU time of one run: the isolate's thread, and the work that the runner does for it. */
export class CpuMeter {
  readonly #isolate: GuestIsolate;
  readonly #isolateStart: number;
  readonly #processStart = processCpuMs();
  #isolateMs = 0;
  #servedMs = 0;
  #serving = 0;
  #servingSince = 0;

  constructor(isolate: GuestIsolate) {
    this.#isolate = isolate;
    this.#isolateStart = isolate.cpuMs;
  }

  /** Counts the time until the function that it gives is called. */
  serve(): () => void {
    if (this.#serving++ === 0) this.#servingSince = now();
    return () => {
      if (--this.#serving === 0) this.#servedMs += now() - this.#servingSince;
    };
  }

  read(): number {
    if (!this.#isolate.disposed) this.#isolateMs = this.#isolate.cpuMs - this.#isolateStart;
    const served = this.#servedMs + (this.#serving > 0 ? now() - this.#servingSince : 0);
    // A turn in progress and served work are timed by the wall, which overstates on a busy machine.
    return Math.min(this.#isolateMs + served, processCpuMs() - this.#processStart);
  }
}
