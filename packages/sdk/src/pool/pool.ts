import { sandboxClosed } from '@hardwall/protocol';
import { Demand, type WorkerKind } from './kind.js';
import { Lease } from './lease.js';
import { Queue, type Waiter } from './queue.js';
import { makeIdle, Slots, stop, type Slot, type SlotState } from './slots.js';
import { startSpares, stopSpares } from './spares.js';
import { StallWatchdog } from './stall.js';
import { startWorker } from './start.js';
import type { Owner, PoolOptions, PoolStats, WorkerRequest } from './types.js';

/** Refills wait this long, so that they do not take the CPU from the run that caused them. */
const REFILL_DELAY_MS = 15;
const SWEEP_MS = 5000;
/** Each run that has taken this long opens one extra place, which only an owner with no worker may use. */
const LONG_RUN_MS = 250;

/** A call to `warm` that is waiting. */
type Warming = Pick<Waiter<void>, 'demand' | 'joinedAt' | 'reject'> & { resolve(): void };

/** Matches requests to workers of any number of kinds, under one cap and through one queue. */
export class Pool {
  closed = false;
  readonly #options: Required<PoolOptions>;
  readonly #slots = new Slots();
  readonly #demands = new Map<string, Demand>();
  readonly #queue = new Queue<Lease>();
  readonly #warming = new Set<Warming>();
  readonly #watchdog: StallWatchdog;
  #refill: NodeJS.Timeout | undefined;
  #retry: NodeJS.Timeout | undefined;
  #sweep: NodeJS.Timeout | undefined;

  constructor(options: PoolOptions) {
    this.#options = { extra: 0, stallMs: 60_000, tenantIdleMs: 30_000, ...options };
    this.#watchdog = new StallWatchdog(this.#slots, this.#options.stallMs, (error) => this.#reject(error));
  }

  get room(): number {
    return this.#options.cap() - this.#slots.counted;
  }

  get extra(): number {
    return this.#options.extra && Math.min(this.#options.extra, this.#slots.busyFor(LONG_RUN_MS));
  }

  /** Gives an idle worker at once, if there is one and nobody is ahead in the queue. */
  take(kind: WorkerKind, tenant: string | undefined, owner?: Owner): Lease | undefined {
    const demand = this.#demandFor(kind);
    const idle = this.#queue.size === 0 ? this.#slots.match(demand, tenant) : undefined;
    if (!idle || idle.cleaning || this.#mustYield(owner)) return undefined;
    this.#refillSoon();
    return this.#lease(idle, tenant, owner);
  }

  async acquire(kind: WorkerKind, { tenant, owner, bytes = 0, signal }: WorkerRequest = {}): Promise<Lease> {
    const taken = signal?.aborted ? undefined : this.take(kind, tenant, owner);
    if (taken) return taken;
    const demand = this.#demandFor(kind);
    const room = this.#options.queue + Math.max(0, this.#options.cap() - this.#slots.in('busy').length);
    const lease = this.#queue.join({ demand, tenant, owner, bytes }, room, signal, () => this.advance());
    this.advance();
    return lease;
  }

  /** Resolves when the pool is full, with at least one booted worker of this kind. */
  warm(kind: WorkerKind): Promise<void> {
    return new Promise((resolve, reject) => {
      const demand = this.#demandFor(kind);
      demand.warm();
      this.#warming.add({ demand, joinedAt: performance.now(), resolve, reject });
      this.advance();
    });
  }

  stats(): PoolStats {
    const count = (...states: SlotState[]): number => this.#slots.in(...states).length;
    const [idle, busy, starting] = [count('idle'), count('busy'), count('preparing', 'starting')];
    return { idle, busy, starting, stopping: count('stopping'), parked: count('parked'), queued: this.#queue.size };
  }

  /** Resolves when every worker is gone. */
  async close(): Promise<void> {
    this.closed = true;
    for (const timer of [this.#refill, this.#retry, this.#sweep]) clearTimeout(timer);
    this.#watchdog.watch(false);
    this.#reject(sandboxClosed());
    for (const slot of this.#slots) stop(slot, true);
    await Promise.all(Array.from(this.#slots, ({ gone }) => gone));
  }

  /** Serves whoever can now be served. It is called after each change to the slots or the queue. */
  advance(): void {
    if (this.closed) return;
    if (this.#queue.size > 0) this.#serveQueue();
    if (this.#warming.size > 0) this.#serveWarming();
    this.#watchdog.watch(this.#queue.size + this.#warming.size > 0);
    this.#refillSoon();
  }

  #demandFor(kind: WorkerKind): Demand {
    if (this.closed) throw sandboxClosed();
    const { tenantIdleMs } = this.#options;
    const sweep = (): void => stopSpares(this.#demands, this.#slots, tenantIdleMs);
    this.#sweep ??= setInterval(sweep, Math.min(SWEEP_MS, tenantIdleMs)).unref();
    if (!this.#demands.has(kind.key)) this.#demands.set(kind.key, new Demand(kind));
    return this.#demands.get(kind.key)!;
  }

  #held(owner: Owner): number {
    return this.#slots.in('busy').filter((slot) => slot.owner === owner).length;
  }

  /** Once the cap's worth of workers is busy, any that is left is for an owner that has none. */
  #mustYield(owner: Owner): boolean {
    return this.#options.extra > 0 && this.#slots.in('busy').length >= this.#options.cap() && this.#held(owner) > 0;
  }

  /** Serves in turns. A waiter with no worker ready claims one that soon will be, starts one, or frees a place for one. */
  #serveQueue(): void {
    const slots = this.#slots;
    const claimed = new Set<Slot>();
    const unclaimed = (...states: SlotState[]): Slot[] => slots.in(...states).filter((slot) => !claimed.has(slot));
    const considered = new Set<Owner>();
    let unserved = 0;
    for (const waiter of this.#queue.inTurns((owner) => this.#held(owner))) {
      const { demand, tenant, owner } = waiter;
      const hasNone = this.#options.extra > 0 && !considered.has(owner) && this.#held(owner) === 0;
      considered.add(owner);
      if (!this.#mustYield(owner)) {
        const match = slots.match(demand, tenant, claimed);
        if (match && !match.cleaning) {
          waiter.resolve(() => this.#lease(match, tenant, owner));
          continue;
        }
        const soon = match ?? unclaimed('preparing', 'starting').find((slot) => slot.demand === demand);
        const room = this.room + (hasNone ? this.extra : 0);
        const slot =
          soon ?? (room > 0 ? this.#start(demand) : (unclaimed('stopping')[0] ?? slots.evict(claimed, owner)));
        if (slot) claimed.add(slot);
        // No event marks the moment at which a run becomes long, or a worker's last use is no longer recent.
        else if (owner !== undefined) this.#advanceIn(LONG_RUN_MS / 5);
      }
      if (++unserved > this.#options.cap() + this.#options.extra) break;
    }
  }

  #serveWarming(): void {
    const slots = this.#slots;
    for (const waiter of this.#warming) {
      const has = (...states: SlotState[]): boolean =>
        slots.in(...states).some(({ demand }) => demand === waiter.demand);
      while (this.room > 0 && this.#start(waiter.demand));
      if (has('preparing', 'starting') || this.room > 0) continue;
      const stopping = slots.in('stopping').length > 0;
      if (!has('idle', 'busy')) {
        if (!stopping) slots.evict();
      } else if (!stopping || this.#queue.size > 0) {
        // Otherwise a worker that is still stopping holds a place that this kind will get.
        this.#warming.delete(waiter);
        waiter.resolve();
      }
    }
  }

  #lease(slot: Slot, tenant: string | undefined, owner: Owner): Lease {
    Object.assign(slot, { tenant, owner, leasedAt: performance.now() });
    this.#watchdog.noteProgress();
    return new Lease(slot, this);
  }

  #refillSoon(): void {
    if (this.room <= 0) return;
    this.#refill ??= setTimeout(() => {
      this.#refill = undefined;
      if (this.#queue.size > 0) return;
      startSpares(this.#demands.values(), this.#slots, this.#options.cap(), (demand) => this.#start(demand));
    }, REFILL_DELAY_MS).unref();
  }

  #advanceIn(ms: number): void {
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      this.advance();
    }, ms).unref();
  }

  /** While the kind is backing off from a failure this starts nothing, and the pool tries again afterwards. */
  #start(demand: Demand): Slot | undefined {
    const waitMs = demand.retryAt - performance.now();
    if (waitMs > 0) {
      this.#advanceIn(waitMs + 1);
      return undefined;
    }
    const slot = { demand, state: 'preparing', idleSince: 0 } as Slot;
    this.#slots.add(slot);
    slot.gone = this.#supervise(slot);
    return slot;
  }

  /** Starts the slot's worker, waits for its end, and then removes the slot. */
  async #supervise(slot: Slot): Promise<void> {
    const { demand } = slot;
    // If this is the first start to fail, its fault may have passed, so whoever comes later gets a start of their own.
    const answersUntil = demand.failures === 0 ? performance.now() : Infinity;
    try {
      await demand.kind.prepare?.();
      if (this.closed) throw sandboxClosed();
      slot.state = 'starting';
      // The time that a pull or a build took must not count against the start.
      this.#watchdog.noteProgress();
      this.advance();
      const timing = { awaited: this.#queue.size > 0, bootMs: this.#options.stallMs / 2 };
      await startWorker(demand.kind, timing, (worker) => {
        slot.worker = worker;
        this.#watchdog.noteProgress();
        if (this.closed) stop(slot, true);
      });
      demand.started();
      if (!this.closed) makeIdle(slot);
      this.advance();
      await slot.worker!.ended;
      if (this.#slots.in('idle').includes(slot)) demand.diedIdle++;
    } catch (error) {
      slot.state = 'stopping';
      this.#startFailed(error, demand, answersUntil);
    }
    slot.state = 'stopping';
    this.#slots.delete(slot);
    this.#watchdog.noteProgress();
    this.advance();
  }

  /** A failed start is an answer only to those who were waiting by the time `answersUntil`. */
  #startFailed(error: unknown, demand: Demand, answersUntil: number): void {
    demand.failed();
    const answered = (waiter: Omit<Warming, 'resolve'>): boolean =>
      waiter.demand === demand && waiter.joinedAt <= answersUntil;
    this.#reject(error, [...this.#warming].filter(answered));
    // Requests keep waiting if another worker of this kind may yet serve them. After repeated failures we no longer
    // hope for one that is still starting, since failing starts could then overlap for ever.
    const others = demand.failures === 1 ? this.#slots.usable(demand) : this.#slots.in('idle', 'busy');
    if (others.some((other) => other.demand === demand)) return;
    const queued = [...this.#queue].filter((waiter) => waiter.demand === demand);
    if (queued.some(answered)) this.#reject(error, queued);
  }

  #reject(reason: unknown, waiters = [...this.#warming, ...this.#queue]): void {
    for (const waiter of waiters) {
      this.#warming.delete(waiter as Warming);
      waiter.reject(reason);
    }
  }
}
