import { randomUUID } from 'node:crypto';
import { HardwallError } from '@hardwall/protocol';
import type { Lease } from '../pool/lease.js';

export type SessionKind = 'context' | 'execution' | 'workspace';

/** The lifetime of anything that keeps a worker between calls. It lasts until it is ended, or is unused for `idleMs`. */
export class Session {
  /** It cannot be guessed. */
  readonly id: string = randomUUID();
  readonly kind: SessionKind;
  /** What its id leads to, once it has opened: a context, an execution or a workspace. */
  opened: unknown;
  lease: Lease | undefined;
  /** Why it ended. Later calls are rejected with this. */
  ending: HardwallError | undefined;
  /** Called when the session is closed on purpose, as opposed to being lost or timing out. */
  beforeClose: (() => void) | undefined;
  readonly #idleMs: number;
  readonly #listeners: ((ending: HardwallError) => void)[] = [];
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(kind: SessionKind, idleMs: number) {
    this.kind = kind;
    this.#idleMs = idleMs;
  }

  /** Keeps the worker outside its pool, and kills it when the session ends. */
  hold(lease: Lease): void {
    this.lease = lease;
    if (this.ending) lease.release(false);
    else lease.detach();
  }

  onEnd(listener: (ending: HardwallError) => void): void {
    if (this.ending) listener(this.ending);
    else this.#listeners.push(listener);
  }

  requireOpen(): void {
    if (this.ending) throw this.ending;
  }

  /** The session is not idle while `work` runs. */
  async use<T>(work: () => Promise<T>): Promise<T> {
    this.requireOpen();
    this.#users++;
    clearTimeout(this.#idleTimer);
    try {
      return await work();
    } finally {
      if (--this.#users === 0 && !this.ending) {
        const why = `it was not used for ${this.#idleMs} ms (limits.idleMs)`;
        this.#idleTimer = setTimeout(() => this.end(why), this.#idleMs).unref();
      }
    }
  }

  end(why: string): void {
    const message = `the ${this.kind} ended because ${why}. Its state is gone: start again with a new one.`;
    this.interrupt(new HardwallError('SESSION_CLOSED', message));
  }

  /** Ends the session, and resolves when its worker is gone. */
  async close(why = this.kind === 'execution' ? 'it was released' : 'it was closed'): Promise<void> {
    this.beforeClose?.();
    this.end(why);
    this.lease?.worker.process.keepAlive(true);
    await this.lease?.worker.ended;
  }

  interrupt(cause: HardwallError): void {
    if (this.ending) return;
    this.ending = cause;
    clearTimeout(this.#idleTimer);
    for (const listener of this.#listeners) listener(cause);
    this.lease?.release(false);
  }
}
