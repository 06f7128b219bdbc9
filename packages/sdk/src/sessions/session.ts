import { HardwallError } from '@hardwall/protocol';
import type { Core } from '../core.js';
import type { Lease } from '../pool/pool.js';
import { queueOverflow } from '../pool/queue.js';
import type { RunControl } from '../run/control.js';
import type { Opening } from '../run/exchange.js';
import { crashAfterStart } from '../run/fresh.js';
import type { Outcome } from '../run/result.js';
import type { Revive, Run } from '../run/run.js';
import { DEFAULT_QUEUE } from '../tiers/tiers.js';

const DEFAULT_SESSIONS = 32;

export function sessionClosed(what: string, why: string): HardwallError {
  return new HardwallError(
    'SESSION_CLOSED',
    `${what} ended because ${why}. Its state is gone: start again with a new one.`,
  );
}

/** The contexts and sets of handles of one sandbox, under one cap. */
export class Sessions {
  readonly #core: Core;
  readonly #open = new Set<Session>();

  constructor(core: Core) {
    this.#core = core;
  }

  get size(): number {
    return this.#open.size;
  }

  /** `what` names it in errors, such as `the context`. */
  open(what: string, idleMs: number, onEnd?: () => void): Session {
    this.#core.requireOpen();
    const limit = this.#core.options.pool?.sessions ?? DEFAULT_SESSIONS;
    if (this.size >= limit) {
      const message = `${limit} contexts and sets of handles are already open. Close or release one, or raise pool.sessions.`;
      throw new HardwallError('SESSION_LIMIT', message, { retryable: true });
    }
    const session = new Session(what, idleMs, this.#core.options.pool?.queue ?? DEFAULT_QUEUE, () => {
      this.#open.delete(session);
      this.#core.untrack(session);
      onEnd?.();
    });
    this.#open.add(session);
    this.#core.track(session);
    return session;
  }
}

/** An isolate that outlives a run. Its worker is parked outside the pool, and its calls take turns. */
export class Session {
  readonly #ended = Promise.withResolvers<HardwallError>();
  readonly ended: Promise<HardwallError> = this.#ended.promise;
  readonly #what: string;
  readonly #idleMs: number;
  readonly #queueLimit: number;
  readonly #onEnd: () => void;
  readonly #callers = new Set<RunControl>();
  #lease: Lease | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;
  #ending: HardwallError | undefined;

  constructor(what: string, idleMs: number, queueLimit: number, onEnd: () => void) {
    this.#what = what;
    this.#idleMs = idleMs;
    this.#queueLimit = queueLimit;
    this.#onEnd = onEnd;
  }

  get holdsWorker(): boolean {
    return this.#lease !== undefined;
  }

  adopt(lease: Lease): void {
    if (this.#ending) return lease.release(false);
    // Parked for good: a wait for approval inside one of its calls must not bring it back into the pool.
    this.#lease = { ...lease, park: () => {}, unpark: () => {} };
    lease.park();
    void lease.worker.ended.then(() => {
      if (this.#callers.size === 0) this.interrupt(sessionClosed(this.#what, 'its runner died'));
    });
    this.#rest();
  }

  requireOpen(): void {
    if (this.#ending) throw this.#ending;
  }

  /** Waits for the calls before it, then makes this one. */
  async call(run: Run, opening: () => Promise<Opening>, revive?: Revive): Promise<Outcome<unknown>> {
    this.requireOpen();
    if (this.#callers.size > this.#queueLimit) throw queueOverflow(`${this.#queueLimit} calls on ${this.#what}`);
    const { control } = run;
    const previous = this.#lastTurn;
    let done!: () => void;
    this.#lastTurn = Promise.all([previous, new Promise<void>((resolve) => (done = resolve))]).then(() => {});
    this.#callers.add(control);
    clearTimeout(this.#idle);
    try {
      await run.queued(control.race(() => previous));
      const message = await opening();
      control.throwIfInterrupted();
      return await this.#turn(run, message, revive);
    } finally {
      this.#callers.delete(control);
      done();
      this.#rest();
    }
  }

  /** Resolves when its worker is gone. */
  async end(why: string): Promise<void> {
    this.interrupt(sessionClosed(this.#what, why));
    const worker = this.#lease?.worker;
    worker?.process.keepAlive(true);
    await worker?.ended;
  }

  interrupt(cause: HardwallError): void {
    if (this.#ending) return;
    this.#ending = cause;
    this.#ended.resolve(cause);
    clearTimeout(this.#idle);
    for (const control of this.#callers) control.interrupt(cause);
    this.#lease?.release(false);
    this.#onEnd();
  }

  async #turn(run: Run, opening: Opening, revive: Revive | undefined): Promise<Outcome<unknown>> {
    const endWith = (why: string): void => {
      // This call has its own outcome; only those behind it are told of the end.
      this.#callers.delete(run.control);
      this.interrupt(sessionClosed(this.#what, why));
    };
    const attempt = await run.attempt(this.#lease!, opening, revive).catch((cause: unknown) => {
      endWith(`a call in it ended with ${(cause as Partial<Outcome<unknown>>).status ?? 'an error'}`);
      throw cause;
    });
    if ('crash' in attempt) {
      endWith('its runner died');
      throw crashAfterStart(run, attempt.crash);
    }
    if (attempt.state !== 'retained') endWith(`a call in it ended with ${attempt.outcome.status}`);
    return attempt.outcome;
  }

  #rest(): void {
    if (this.#ending || this.#callers.size > 0) return;
    const why = `it was not used for ${this.#idleMs} ms (limits.idleMs)`;
    this.#idle = setTimeout(() => this.interrupt(sessionClosed(this.#what, why)), this.#idleMs).unref();
  }
}
