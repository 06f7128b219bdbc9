import { HardwallError } from '@hardwall/protocol';
import { Demand, type WorkerKind } from './kind.js';
import { Queue, type Waiter } from './queue.js';
import { Slots, type Slot, type State } from './slots.js';
import { startWorker } from './start.js';
import type { Worker } from './worker.js';

/** Refills wait this long, so that they do not take the CPU from the run that caused them. */
const REFILL_DELAY_MS = 15;
const SWEEP_MS = 5000;

export interface PoolOptions {
  /** The most workers at once, parked ones aside. It may grow once a kind has been prepared. */
  cap(): number;
  queue: number;
  /** How long a start, or a queue with nothing running, may take. */
  stallMs?: number;
  /** How long a worker that belongs to a tenant may sit idle. */
  tenantIdleMs?: number;
}

export interface PoolStats {
  /** Booted, and ready for a run. */
  idle: number;
  busy: number;
  starting: number;
  stopping: number;
  /** Held by a context, handles, a workspace or a wait for approval. These do not count against the pool's size. */
  parked: number;
  /** Calls that wait for a worker. */
  queued: number;
}

export interface Request {
  /** Workers that served this tenant are preferred, and those that served another are never given. */
  tenant?: string | undefined;
  /** What the request holds in memory while it waits. */
  bytes?: number;
  signal?: AbortSignal | undefined;
}

/** The sole use of a worker, until it is released. */
export interface Lease {
  readonly worker: Worker;
  /** Gives the worker's place in the pool to another, while its holder waits for something slow. */
  park(): void;
  unpark(): void;
  /** A worker that is not reusable is killed, and keeps its place until it is gone. Safe to repeat. */
  release(reusable: boolean): void;
}

export function sandboxClosed(): HardwallError {
  return new HardwallError(
    'SANDBOX_CLOSED',
    'the sandbox was closed. Await its calls before closing it, or make a new one.',
  );
}

/** Workers of any number of kinds under one cap, and the queue for them. */
export class Pool {
  readonly #options: Required<PoolOptions>;
  readonly #slots = new Slots();
  readonly #demands = new Map<string, Demand>();
  readonly #queue = new Queue<Lease>();
  readonly #warming = new Set<Pick<Waiter<void>, 'demand' | 'reject'> & { resolve(): void }>();
  #closed = false;
  #refill: NodeJS.Timeout | undefined;
  #retry: NodeJS.Timeout | undefined;
  #stall: NodeJS.Timeout | undefined;
  #sweep: NodeJS.Timeout | undefined;

  constructor(options: PoolOptions) {
    this.#options = { stallMs: 60_000, tenantIdleMs: 30_000, ...options };
  }

  /** An idle worker, if there is one and nobody is ahead in the queue. */
  take(kind: WorkerKind, tenant: string | undefined): Lease | undefined {
    const demand = this.#demandFor(kind);
    const idle = this.#queue.size === 0 ? this.#slots.match(demand, tenant) : undefined;
    if (!idle) return undefined;
    const lease = this.#lease(idle, tenant);
    this.#refillSoon();
    return lease;
  }

  async acquire(kind: WorkerKind, { tenant, bytes = 0, signal }: Request = {}): Promise<Lease> {
    const taken = signal?.aborted ? undefined : this.take(kind, tenant);
    if (taken) return taken;
    const demand = this.#demandFor(kind);
    const room = this.#options.queue + Math.max(0, this.#options.cap() - this.#slots.in('busy').length);
    const lease = this.#queue.join({ demand, tenant, bytes }, room, signal, () => this.#advance());
    this.#advance();
    return lease;
  }

  /** Resolves when the pool is full, with at least one booted worker of this kind. */
  warm(kind: WorkerKind): Promise<void> {
    return new Promise((resolve, reject) => {
      const demand = this.#demandFor(kind);
      demand.warm();
      this.#warming.add({ demand, resolve, reject });
      this.#advance();
    });
  }

  stats(): PoolStats {
    const count = (...states: State[]): number => this.#slots.in(...states).length;
    return {
      idle: count('idle'),
      busy: count('busy'),
      starting: count('preparing', 'starting'),
      stopping: count('stopping'),
      parked: count('parked'),
      queued: this.#queue.size,
    };
  }

  /** Resolves when every worker is gone. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const timer of [this.#refill, this.#retry, this.#stall, this.#sweep]) clearTimeout(timer);
    this.#fail(sandboxClosed());
    for (const slot of this.#slots) this.#stop(slot);
    await Promise.all(Array.from(this.#slots, ({ gone }) => gone));
  }

  #demandFor(kind: WorkerKind): Demand {
    if (this.#closed) throw sandboxClosed();
    this.#sweep ??= setInterval(() => this.#shrink(), Math.min(SWEEP_MS, this.#options.tenantIdleMs)).unref();
    if (!this.#demands.has(kind.key)) this.#demands.set(kind.key, new Demand(kind));
    return this.#demands.get(kind.key)!;
  }

  get #room(): number {
    return this.#options.cap() - this.#slots.counted;
  }

  #advance(): void {
    if (this.#closed) return;
    if (this.#queue.size > 0) this.#serveQueue();
    if (this.#warming.size > 0) this.#serveWarming();
    this.#watchForStall();
    this.#refillSoon();
  }

  /** In order. A waiter with no idle worker claims one that is on its way, or makes way for one. */
  #serveQueue(): void {
    const claimed = new Set<Slot>();
    const unclaimed = (...states: State[]): Slot[] => this.#slots.in(...states).filter((slot) => !claimed.has(slot));
    let passed = 0;
    for (const waiter of this.#queue) {
      const { demand, tenant } = waiter;
      const match = this.#slots.match(demand, tenant);
      if (match) {
        // It leaves the queue first, so that it does not count twice towards the peak of demand.
        waiter.resolve(() => this.#lease(match, tenant));
        continue;
      }
      const coming = unclaimed('preparing', 'starting').find((slot) => slot.demand === demand);
      const slot = coming ?? (this.#room > 0 ? this.#start(demand) : (unclaimed('stopping')[0] ?? this.#evict()));
      if (slot) claimed.add(slot);
      if (++passed > this.#options.cap()) break;
    }
  }

  #refillSoon(): void {
    if (this.#room <= 0) return;
    this.#refill ??= setTimeout(() => this.#topUp(), REFILL_DELAY_MS).unref();
  }

  #serveWarming(): void {
    for (const waiter of this.#warming) {
      const own = (...states: State[]): boolean =>
        this.#slots.in(...states).some(({ demand }) => demand === waiter.demand);
      while (this.#room > 0 && this.#start(waiter.demand));
      if (own('preparing', 'starting') || this.#room > 0) continue;
      if (own('idle', 'busy')) {
        // A worker that is still stopping holds a place that this kind will get.
        if (this.#slots.in('stopping').length > 0 && this.#queue.size === 0) continue;
        this.#warming.delete(waiter);
        waiter.resolve();
      } else if (this.#slots.in('stopping').length === 0) {
        this.#evict();
      }
    }
  }

  #lease(slot: Slot, tenant: string | undefined): Lease {
    const worker = slot.worker!;
    let released = false;
    const hold = (state: 'busy' | 'parked'): void => {
      if (released || slot.state === 'stopping' || slot.state === state) return;
      slot.state = state;
      worker.process.keepAlive(state === 'busy');
    };
    let counted = true;
    const count = (active: boolean): void => {
      if (active !== counted) slot.demand.change(active ? 1 : -1);
      counted = active;
    };
    slot.tenant = tenant;
    hold('busy');
    slot.demand.change(1);
    this.#progress();

    return {
      worker,
      park: () => (hold('parked'), count(false), this.#advance()),
      unpark: () => (hold('busy'), count(!released)),
      release: (reusable) => {
        if (released) return;
        hold('busy');
        released = true;
        count(false);
        if (reusable && worker.alive && slot.state === 'busy' && this.#room >= 0) this.#rest(slot);
        else this.#stop(slot, true);
        this.#advance();
      },
    };
  }

  #rest(slot: Slot): void {
    slot.state = 'idle';
    slot.idleSince = performance.now();
    slot.worker!.process.keepAlive(false);
  }

  /** `later`: asking an engine for a kill takes a while, and a holder has an answer to give first. */
  #stop(slot: Slot, later = false): void {
    const { worker } = slot;
    slot.state = 'stopping';
    worker?.process.keepAlive(this.#closed);
    if (later) setImmediate(() => worker?.kill());
    else worker?.kill();
  }

  #evict(): Slot | undefined {
    const oldest = this.#slots.longestIdle();
    if (oldest) this.#stop(oldest);
    return oldest;
  }

  /** Starts nothing while the kind is backing off from a failure, but comes back when that ends. */
  #start(demand: Demand): Slot | undefined {
    const waitMs = demand.retryAt - performance.now();
    if (waitMs > 0) {
      this.#retry ??= setTimeout(() => ((this.#retry = undefined), this.#advance()), waitMs + 1).unref();
      return undefined;
    }
    const slot = { demand, state: 'preparing', idleSince: 0 } as Slot;
    this.#slots.add(slot);
    slot.gone = this.#live(slot);
    return slot;
  }

  /** A slot's whole life. */
  async #live(slot: Slot): Promise<void> {
    const { demand } = slot;
    try {
      await demand.kind.prepare?.();
      if (this.#closed) throw sandboxClosed();
      slot.state = 'starting';
      this.#advance();
      const timing = { awaited: this.#queue.size > 0, bootMs: this.#options.stallMs / 2 };
      await startWorker(demand.kind, timing, (worker) => {
        slot.worker = worker;
        if (this.#closed) this.#stop(slot);
      });
      demand.started();
      if (!this.#closed) this.#rest(slot);
      this.#advance();
      await slot.worker!.ended;
      if (this.#slots.in('idle').includes(slot)) demand.lost++;
    } catch (error) {
      slot.state = 'stopping';
      demand.failed();
      // Those who can still get a working worker of this kind go on waiting for it.
      // Another start counts only after a first failure: failing starts could overlap for ever.
      const hopeful = demand.failures === 1 ? this.#slots.warm(demand) : this.#slots.in('idle', 'busy');
      const served = hopeful.some((other) => other.demand === demand);
      this.#fail(error, demand, served);
    }
    slot.state = 'stopping';
    this.#slots.delete(slot);
    this.#progress();
    this.#advance();
  }

  #fail(reason: unknown, demand?: Demand, onlyWarming = false): void {
    for (const waiter of [...this.#warming, ...(onlyWarming ? [] : this.#queue)]) {
      if (demand && waiter.demand !== demand) continue;
      this.#warming.delete(waiter as never);
      waiter.reject(reason);
    }
  }

  #topUp(): void {
    this.#refill = undefined;
    if (this.#queue.size > 0) return;
    for (const demand of [...this.#demands.values()].sort((a, b) => b.lastUsed - a.lastUsed)) {
      // After a failure only a caller's demand tries again, so that a broken runner is not restarted for ever.
      if (demand.failures > 0 || demand.lost > 2 * this.#options.cap()) continue;
      const target = demand.target;
      while (this.#room > 0 && this.#slots.warm(demand).length < target) this.#start(demand);
    }
  }

  #shrink(): void {
    for (const slot of this.#slots.in('idle')) {
      const stale = slot.tenant !== undefined && performance.now() - slot.idleSince >= this.#options.tenantIdleMs;
      if (stale || this.#slots.warm(slot.demand).length > slot.demand.target) this.#stop(slot);
    }
    for (const [key, demand] of this.#demands) {
      if (demand.target === 0 && ![...this.#slots].some((slot) => slot.demand === demand)) this.#demands.delete(key);
    }
  }

  #progress(): void {
    this.#stall?.refresh();
  }

  /** This timer is also what keeps the caller's process alive while it waits. */
  #watchForStall(): void {
    if (this.#queue.size + this.#warming.size === 0) {
      clearTimeout(this.#stall);
      this.#stall = undefined;
      return;
    }
    const { stallMs } = this.#options;
    this.#stall ??= setTimeout(() => {
      // A busy worker has its own deadline, and a pull or a build may rightly take longer than any.
      if (this.#slots.in('busy', 'preparing').length > 0) return this.#progress();
      const { starting, stopping } = this.stats();
      const message =
        `no worker came free in ${stallMs} ms: ${starting} never finished starting, and ${stopping} never finished ` +
        'stopping. The machine or its Docker engine is stuck; restart the engine, then try again.';
      this.#fail(new HardwallError('QUEUE_STALLED', message, { retryable: true }));
      this.#watchForStall();
    }, stallMs);
  }
}
