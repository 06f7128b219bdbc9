import { HardwallError, MIB } from '@hardwall/protocol';
import type { Demand } from './kind.js';
import type { Owner } from './types.js';

const MAX_QUEUED_BYTES = 1024 * MIB;

export interface Waiter<T> {
  demand: Demand;
  tenant: string | undefined;
  owner: Owner;
  bytes: number;
  joinedAt: number;
  /** `make` is called after the waiter has left the queue, so that it does not count twice towards the peak demand. */
  resolve(make: () => T): void;
  reject(reason: unknown): void;
}

export function queueOverflow(what: string): HardwallError {
  const message = `${what} are already waiting. Start fewer at once, or raise pool.queue, pool.isolates or pool.containers.`;
  return new HardwallError('QUEUE_OVERFLOW', message, { retryable: true });
}

/** A line of requests for each owner, in order of arrival. Together they are bounded in number and in bytes. */
export class Queue<T> {
  size = 0;
  /** The owner that was served last is at the end. */
  readonly #lines = new Map<Owner, Set<Waiter<T>>>();
  #bytes = 0;

  *[Symbol.iterator](): Iterator<Waiter<T>> {
    for (const line of this.#lines.values()) yield* line;
  }

  /** Gives the waiters with the owners taking turns. The owner that holds the fewest workers goes first. */
  *inTurns(held: (owner: Owner) => number): Generator<Waiter<T>> {
    let lines = [...this.#lines].sort(([a], [b]) => held(a) - held(b)).map(([, line]) => line.values());
    while (lines.length > 0) {
      const longer = [];
      for (const line of lines) {
        const { value: waiter } = line.next();
        if (!waiter) continue;
        longer.push(line);
        yield waiter;
      }
      lines = longer;
    }
  }

  /** A waiter leaves the queue when it is settled. Aborting `signal` rejects it with the signal's reason. */
  join(
    request: Pick<Waiter<T>, 'demand' | 'tenant' | 'owner' | 'bytes'>,
    room: number,
    signal: AbortSignal | undefined,
    onAbort: () => void,
  ): Promise<T> {
    signal?.throwIfAborted();
    const line = this.#lines.get(request.owner) ?? new Set();
    // A queue that others have filled still takes an owner's first request.
    if (line.size > 0 || this.size === 0) this.#requireRoom(room, request.bytes);

    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const leaving =
      <Value>(settle: (value: Value) => void) =>
      (value: Value): void => {
        line.delete(waiter);
        if (line.size === 0) this.#lines.delete(request.owner);
        this.size--;
        this.#bytes -= request.bytes;
        request.demand.change(-1);
        signal?.removeEventListener('abort', abort);
        settle(value);
      };
    const serve = (make: () => T): void => {
      if (this.#lines.delete(request.owner)) this.#lines.set(request.owner, line);
      resolve(make());
    };
    const waiter: Waiter<T> = {
      ...request,
      joinedAt: performance.now(),
      resolve: leaving(serve),
      reject: leaving(reject),
    };
    const abort = (): void => {
      waiter.reject(signal!.reason);
      onAbort();
    };
    signal?.addEventListener('abort', abort);
    this.#lines.set(request.owner, line.add(waiter));
    this.size++;
    this.#bytes += request.bytes;
    request.demand.change(1);
    return promise;
  }

  #requireRoom(room: number, bytes: number): void {
    if (this.size >= room) throw queueOverflow(`${this.size} calls`);
    if (this.size > 0 && this.#bytes + bytes > MAX_QUEUED_BYTES)
      throw queueOverflow(`Calls with ${Math.round(this.#bytes / MIB)} MiB of code and data`);
  }
}
