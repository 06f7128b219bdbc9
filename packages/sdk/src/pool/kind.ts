import type { RunnerProcess } from '@hardwall/protocol';

/** A kind of worker. Workers whose kinds have the same key can serve the same requests. */
export interface WorkerKind {
  key: string;
  /** Work with no time limit, such as a pull or a build. It is called before each start, so must cache its result. */
  prepare?(): Promise<unknown>;
  /** `awaited` means that a request is waiting, so starting soon matters more than warming up. */
  start(awaited: boolean): Promise<RunnerProcess>;
}

const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 1000;
/** A kind that has been unused for these times keeps one warm worker, and then none. */
const KEEP_ONE_AFTER_MS = 60_000;
const KEEP_NONE_AFTER_MS = 10 * 60_000;

/** What a pool remembers of a kind: how many workers to keep warm, and when it may next try to start one. */
export class Demand {
  readonly kind: WorkerKind;
  /** Requests that wait for, or hold, a worker. */
  active = 0;
  failures = 0;
  retryAt = 0;
  /** Idle workers that have died by themselves since the last request. */
  diedIdle = 0;
  #peak = 0;
  lastUsed = performance.now();
  #warmed = false;

  constructor(kind: WorkerKind) {
    this.kind = kind;
  }

  /** How many workers to keep: one more than were needed at once, so that the next run finds one ready. */
  get target(): number {
    const unusedMs = this.active > 0 ? 0 : performance.now() - this.lastUsed;
    if (unusedMs > KEEP_NONE_AFTER_MS) return 0;
    if (this.#warmed) return Infinity;
    if (unusedMs > KEEP_ONE_AFTER_MS) this.#peak = 0;
    return this.#peak + 1;
  }

  change(requests: number): void {
    this.active += requests;
    this.diedIdle = 0;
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
