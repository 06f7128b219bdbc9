import { HardwallError, MIB } from '@hardwall/protocol';
import type { Demand } from './kind.js';

const MAX_QUEUED_BYTES = 1024 * MIB;

export interface Waiter<T> {
  demand: Demand;
  tenant: string | undefined;
  bytes: number;
  /** `make` is called after the waiter has left the queue, so that it does not count twice towards the peak demand. */
  resolve(make: () => T): void;
  reject(reason: unknown): void;
}

export function queueOverflow(what: string): HardwallError {
  const message = `${what} are already waiting. Start fewer at once, or raise pool.queue, pool.isolates or pool.containers.`;
  return new HardwallError('QUEUE_OVERFLOW', message, { retryable: true });
}

/** Requests in order of arrival, bounded in number and in bytes. */
export class Queue<T> {
  readonly #waiters = new Set<Waiter<T>>();
  #bytes = 0;

  get size(): number {
    return this.#waiters.size;
  }

  [Symbol.iterator](): Iterator<Waiter<T>> {
    return this.#waiters.values();
  }

  /** A waiter leaves the queue when it is settled. Aborting `signal` rejects it with the signal's reason. */
  join(
    request: Pick<Waiter<T>, 'demand' | 'tenant' | 'bytes'>,
    room: number,
    signal: AbortSignal | undefined,
    onAbort: () => void,
  ): Promise<T> {
    signal?.throwIfAborted();
    if (this.size >= room) throw queueOverflow(`${this.size} calls`);
    if (this.size > 0 && this.#bytes + request.bytes > MAX_QUEUED_BYTES) {
      throw queueOverflow(`Calls with ${Math.round(this.#bytes / MIB)} MiB of code and data`);
    }

    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const leaving =
      <Value>(settle: (value: Value) => void) =>
      (value: Value): void => {
        this.#waiters.delete(waiter);
        this.#bytes -= request.bytes;
        request.demand.change(-1);
        signal?.removeEventListener('abort', abort);
        settle(value);
      };
    const waiter: Waiter<T> = { ...request, resolve: leaving((make) => resolve(make())), reject: leaving(reject) };
    const abort = (): void => {
      waiter.reject(signal!.reason);
      onAbort();
    };
    signal?.addEventListener('abort', abort);
    this.#waiters.add(waiter);
    this.#bytes += request.bytes;
    request.demand.change(1);
    return promise;
  }
}
