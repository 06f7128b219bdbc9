import type { Cipheriv } from 'node:crypto';
import { GuestEvent, type TurnClock } from '@hardwall/protocol/bridge';
import { EVENTS_PER_TURN } from '@hardwall/protocol/limits';
import type { Replay, Step } from '@hardwall/protocol/replay';
import type { RandomOutcome } from '../subtle/repeatable.js';
import type { IsolateEvent } from './isolate.js';

const TICK = 0;
const IDLE = -1;

interface Turn {
  time: number;
  pausedMs: number;
  calls: number;
  events: number[];
  reads: number[];
}

/** Takes a durable run through its recorded turns, and then records each further one. See protocol/src/replay.ts. */
export class Recording {
  /** How many tool calls and fetches have gone to the host. */
  calls = 0;
  /** The calls that will get no reply. */
  readonly parked = new Set<number>();
  live = false;
  readonly #turns: Turn[] = [];
  readonly #crypto = new Map<number, string>();
  readonly #random: Cipheriv;
  readonly #report: (step: Step) => void;
  #next = 0;
  #time = Date.now();
  #pausedMs = 0;
  /** When the timer that a recorded turn asked for is due, on the run's own clock. */
  #wakeAt: number | undefined;

  constructor({ seed, steps }: Replay, report: (step: Step) => void) {
    const { createCipheriv } = process.getBuiltinModule('node:crypto');
    this.#random = createCipheriv('aes-256-ctr', Buffer.from(seed, 'hex'), Buffer.alloc(16));
    this.#report = report;
    for (const step of steps) {
      if (step[0] === 'turn')
        this.#turns.push({ time: step[1], pausedMs: step[2], calls: step[3], events: step[4], reads: [] });
      else if (step[0] === 'clock') this.#turns.at(-1)?.reads.push(step[1], step[2]);
      else if (step[0] === 'crypto') this.#crypto.set(step[1], step[2]);
    }
  }

  randomBytes(length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#random.update(Buffer.alloc(length)));
  }

  randomOutcome(call: number): RandomOutcome {
    return { recorded: this.#crypto.get(call), record: (text) => this.#report(['crypto', call, text]) };
  }

  noteClock(read: number, time: number): void {
    this.#time = time;
    this.#report(['clock', read, time]);
  }

  /** A recorded turn's timer is not waited for, since the recording says when it fired. */
  deferWake(delayMs: number): void {
    this.#wakeAt = this.#turns[this.#next - 1]!.time - this.#pausedMs + delayMs;
  }

  /** Call this between turns. If the recording has just ended, it restarts the timer that was pending then. */
  goLiveIfOver(programEnded: boolean, wakeIn: (delayMs: number) => void): void {
    if (this.live || this.#next < this.#turns.length) return;
    this.live = true;
    if (this.#next > 0) this.#pausedMs += Date.now() - this.#time;
    this.#report(['live', this.calls, programEnded]);
    if (this.#wakeAt !== undefined) wakeIn(this.#wakeAt - (Date.now() - this.#pausedMs));
  }

  /** Records a turn, and returns the event with which it must begin. */
  record(events: IsolateEvent[]): IsolateEvent {
    const ids = events.flatMap(([event, id]) => {
      if (event === GuestEvent.Reply || event === GuestEvent.ErrorReply) return id!;
      return event === GuestEvent.Tick ? TICK : event === GuestEvent.Idle ? IDLE : [];
    });
    this.#report(['turn', (this.#time = Date.now()), this.#pausedMs, this.calls, ids]);
    return clockEvent([this.#time, this.#pausedMs, null]);
  }

  /** Takes the next recorded turn's events out of `queued`, unless one of its replies is still to come. */
  replay(queued: IsolateEvent[], inFlight: ReadonlySet<number>): IsolateEvent[] | 'waiting' | 'diverged' {
    const { time, pausedMs, calls, events: ids, reads } = this.#turns[this.#next]!;
    if (calls !== this.calls || ids.some((id) => this.parked.has(id))) return 'diverged';
    if (ids.some((id) => inFlight.has(id))) return 'waiting';
    // The turns that start the program list no events.
    const events = ids.length === 0 ? queued.splice(0, EVENTS_PER_TURN) : [];
    for (const id of ids) {
      const at = queued.findIndex(([, call]) => call === id);
      if (id === TICK) this.#wakeAt = undefined;
      if (id === TICK || id === IDLE) events.push([id === TICK ? GuestEvent.Tick : GuestEvent.Idle]);
      else if (at < 0) return 'diverged';
      else events.push(...queued.splice(at, 1));
    }
    this.#next++;
    this.#time = reads.at(-1) ?? time;
    this.#pausedMs = pausedMs;
    return [clockEvent([time, pausedMs, reads]), ...events];
  }
}

const clockEvent = (clock: TurnClock): IsolateEvent => [GuestEvent.Clock, 0, JSON.stringify(clock)];
