import type { RunnerProcess } from '@hardwall/protocol';

/** One sort of worker. Two with the same key can serve the same requests. */
export interface WorkerKind {
  key: string;
  /** Work that may take any time, such as a pull or a build. It comes before each start, so it caches its own result. */
  prepare?(): Promise<unknown>;
  /** `awaited`: a request is waiting, so an early start is worth more than a quick first run. */
  start(awaited: boolean): Promise<RunnerProcess>;
}

const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 1000;
/** Unused for this long, a kind keeps one warm worker; for the longer time, none. */
const COOL_MS = 60_000;
const COLD_MS = 10 * 60_000;

/** What a pool remembers of a kind: how many workers to keep warm, and when it may next try to start one. */
export class Demand {
  readonly kind: WorkerKind;
  /** Requests that wait for, or hold, a worker. */
  active = 0;
  failures = 0;
  retryAt = 0;
  /** Idle workers that have died by themselves since the last request. */
  lost = 0;
  #peak = 0;
  lastUsed = performance.now();
  #warmed = false;

  constructor(kind: WorkerKind) {
    this.kind = kind;
  }

  /** How many workers to have. One more than were ever needed at once, so that the next run finds one rested. */
  get target(): number {
    const unusedMs = this.active > 0 ? 0 : performance.now() - this.lastUsed;
    if (unusedMs > COLD_MS) return 0;
    if (this.#warmed) return Infinity;
    if (unusedMs > COOL_MS) this.#peak = 0;
    return this.#peak + 1;
  }

  change(requests: number): void {
    this.active += requests;
    this.lost = 0;
    this.#peak = Math.max(this.#peak, this.active);
    this.lastUsed = performance.now();
  }

  warm(): void {
    this.#warmed = true;
    this.change(0);
  }

  started(): void {
    this.failures = this.retryAt = 0;
  }

  failed(): void {
    this.retryAt = performance.now() + Math.min(FIRST_BACKOFF_MS * 2 ** this.failures++, MAX_BACKOFF_MS);
  }
}
