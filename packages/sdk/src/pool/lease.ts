import { makeIdle, stop, type Slot } from './slots.js';
import type { Worker } from './worker.js';

/** What a lease needs of its pool. */
interface LeasingPool {
  readonly closed: boolean;
  /** Free places. It is negative when a worker that was parked has come back to a full pool. */
  readonly room: number;
  /** The places beyond the cap that long runs have opened. */
  readonly extra: number;
  advance(): void;
}

/** The exclusive use of a worker, until it is released. */
export class Lease {
  readonly worker: Worker;
  readonly #slot: Slot;
  readonly #pool: LeasingPool;
  #state: 'busy' | 'parked' | 'detached' | 'released' = 'parked';

  constructor(slot: Slot, pool: LeasingPool) {
    this.worker = slot.worker!;
    this.#slot = slot;
    this.#pool = pool;
    this.unpark();
  }

  /** Gives up the worker's place in the pool while its holder waits for something slow. */
  park(): void {
    if (this.#state !== 'busy') return;
    this.#become('parked');
    this.#pool.advance();
  }

  unpark(): void {
    if (this.#state === 'parked') this.#become('busy');
  }

  /** Parks the worker permanently, for a session. */
  detach(): void {
    this.park();
    if (this.#state === 'parked') this.#state = 'detached';
  }

  /** A worker that is not reusable is killed, and keeps its place until it is gone. It is safe to call this again. */
  release(reusable: boolean): void {
    if (this.#state === 'released') return;
    const slot = this.#slot;
    if (this.#state === 'busy') slot.demand.change(-1);
    if (slot.state === 'parked') slot.state = 'busy';
    this.#state = 'released';
    if (reusable && this.worker.alive && slot.state === 'busy' && this.#pool.room + this.#pool.extra >= 0) {
      makeIdle(slot);
    } else {
      slot.state = 'stopping';
      this.worker.process.keepAlive(this.#pool.closed);
      // Asking an engine to kill a container takes a while, and the holder has a result to return first.
      setImmediate(() => this.worker.kill());
    }
    this.#pool.advance();
  }

  /** Releases a worker that is still cleaning up. It serves nobody until `clean` gives true, and is killed on false. */
  releaseWhenClean(clean: Promise<boolean>): void {
    const slot = this.#slot;
    slot.cleaning = true;
    this.release(true);
    void clean.then((confirmed) => {
      slot.cleaning = false;
      if (!confirmed && slot.state === 'idle') stop(slot);
      this.#pool.advance();
    });
  }

  #become(state: 'busy' | 'parked'): void {
    this.#state = state;
    this.#slot.demand.change(state === 'busy' ? 1 : -1);
    if (this.#slot.state === 'stopping') return;
    this.#slot.state = state;
    this.worker.process.keepAlive(state === 'busy');
  }
}
