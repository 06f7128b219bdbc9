// Decides when each `exec` of a workspace may start, so that many at once do not exhaust the `pids` that they share.
//
// How many processes a command will need cannot be known, so the rules use what the runner counts, and keep room for
// each command to grow. A command may also be waiting for one that has not started, so they give up that room rather
// than wait for ever.

import { ProtocolError } from '@hardwall/protocol';
import type { ProcessLoad } from '@hardwall/protocol/command';
import { z } from 'zod';
import type { CommandContainer } from '../exec/container.js';

/** More commands than this that are starting or computing would only slow each other. */
const MAX_ACTIVE = 16;
/** The pids kept free for each command that is starting or computing, and for each that is asleep. */
const ROOM = { active: 12, asleep: 4 };
/** When no command has ended for this long, those that are running may be waiting for one that is not. */
const STALL_MS = 500;
/** Where to start another command is more likely to be a mistake, it waits this many times as long. */
const LONG_STALLS = 4;
const FEW_WAITERS = 4;
const RECOUNT_MS = 25;

const count = z.int().nonnegative();
const processLoad = z.object({ tasks: count, active: count, newest: count });

/** Gives nothing if the container is lost, or its runner cannot count. */
export async function readLoad(container: CommandContainer): Promise<ProcessLoad | undefined> {
  const payload = await container.ask('load');
  try {
    return payload && processLoad.parse(JSON.parse(payload.toString()));
  } catch {
    container.violation(new ProtocolError('its count of processes was malformed'));
    return undefined;
  }
}

/** What the rules need to know of a command. */
export interface Contender {
  readonly lifecycle: { readonly started: boolean };
  readonly openCalls: number;
}

interface Waiter {
  hasTools: boolean;
  start(): void;
}

export class Turns {
  readonly #pids: number;
  readonly #readLoad: () => Promise<ProcessLoad | undefined>;
  readonly #running = new Set<Contender>();
  readonly #waiting = new Set<Waiter>();
  /** The waiters that came during a tool call of a running command, which may be waiting for them. */
  readonly #nested = new Set<Waiter>();
  #progressAt = 0;
  #serving = false;
  #wake: (() => void) | undefined;

  constructor(pids: number, readLoad: () => Promise<ProcessLoad | undefined>) {
    this.#pids = pids;
    this.#readLoad = readLoad;
  }

  /** Resolves when the command may start. Aborting `signal` rejects with its reason. */
  take(command: Contender, hasTools: boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.#waiting.delete(waiter);
        this.#nested.delete(waiter);
        signal.removeEventListener('abort', abort);
      };
      const abort = (): void => {
        leave();
        reject(signal.reason);
      };
      const start = (): void => {
        leave();
        if (this.#running.size === 0) this.#progressAt = performance.now();
        this.#running.add(command);
        resolve();
      };
      const waiter = { hasTools, start };
      if (this.#running.size + this.#waiting.size === 0) return start();
      signal.addEventListener('abort', abort);
      this.#waiting.add(waiter);
      if (this.#calling) this.#nested.add(waiter);
      if (!this.#serving) void this.#serve();
    });
  }

  end(command: Contender): void {
    if (!this.#running.delete(command)) return;
    this.#progressAt = performance.now();
    this.#wake?.();
  }

  get #calling(): boolean {
    return this.#running.values().some(({ openCalls }) => openCalls > 0);
  }

  get #oldest(): Waiter | undefined {
    return this.#waiting.values().next().value;
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    while (this.#waiting.size > 0) {
      const pause = Promise.withResolvers<void>();
      this.#wake = pause.resolve;
      // The runner takes requests in order, so its count includes every command that has been sent to it.
      const unsent = [...this.#running].filter(({ lifecycle }) => !lifecycle.started).length;
      const load = await this.#readLoad();
      this.#admit(load ?? { tasks: this.#pids, active: 0, newest: 0 }, unsent);
      if (this.#waiting.size === 0) break;
      const timer = setTimeout(pause.resolve, RECOUNT_MS);
      await pause.promise;
      clearTimeout(timer);
    }
    this.#serving = false;
  }

  #admit(load: ProcessLoad, unsent: number): void {
    const running = this.#running;
    const free = this.#pids - load.tasks;
    let active = Math.min(running.size, load.active + unsent);
    const kept = ROOM.asleep * (running.size - active);
    const before = running.size;
    // One command may always run, whatever spawned commands are using.
    while (this.#oldest && (running.size === 0 || (active < MAX_ACTIVE && kept + ROOM.active * (active + 1) <= free))) {
      this.#oldest.start();
      active++;
    }
    const calling = this.#calling;
    if (!calling) this.#nested.clear();
    if (running.size > before || !this.#oldest) return;

    // The rest is for commands that depend on each other. It starts one at a time, in the room that was being kept.
    // The best guess at the size of the next command is that of the last.
    const spare = free - Math.max(1, load.newest) * (active + 1) - Math.min(ROOM.asleep, Math.ceil(this.#pids / 4));
    const stalls = (performance.now() - this.#progressAt) / STALL_MS;
    const nested = [...this.#nested].at(-1);
    if (nested && spare >= 0 && active < MAX_ACTIVE) return nested.start();
    // To fail at the limit is better than a deadlock. One with tools waits longer, as it may be just another caller.
    if (nested && stalls >= (nested.hasTools ? LONG_STALLS : 1)) {
      this.#progressAt = performance.now();
      return nested.start();
    }
    // A command that is active may still be growing, so it gets longer to settle.
    if (stalls < (active > 0 ? LONG_STALLS : 1)) return;
    // During tool calls, part of the limit is left for the commands that those tools may run.
    if (spare >= (calling ? this.#pids / 4 : 0)) return this.#oldest.start();
    // The guess may be far too large. A few waiters are more likely what the others are waiting for than more of the same.
    if (stalls < LONG_STALLS || free < ROOM.asleep || this.#waiting.size > FEW_WAITERS) return;
    this.#progressAt = performance.now();
    this.#oldest.start();
  }
}
