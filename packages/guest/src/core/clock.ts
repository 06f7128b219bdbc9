import type { Bridge, TurnClock } from '@hardwall/protocol/bridge';
import type { LibraryHost, RecordedClock } from '../library.js';

interface ReplayPart {
  install(realm: object, report: (read: number, time: number) => void): RecordedClock;
}

const { now: realNow } = Date;
let recorded: RecordedClock | undefined;

/** The time for timers and `performance`. In a durable run it is recorded, and stands still while the run is paused. */
export const now = (): number => (recorded ? recorded.runTime() : realNow());

/** The first call makes the isolate repeatable, and comes before any guest code. */
export function beginTurn(clock: TurnClock, load: LibraryHost['load'], bridge: Bridge): void {
  recorded ??= load<ReplayPart>('replay').install(globalThis, (read, time) => bridge.notify('clock', read, time));
  recorded.beginTurn(clock);
}
