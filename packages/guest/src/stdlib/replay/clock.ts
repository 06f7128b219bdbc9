import type { RecordedClock } from '../../library.js';

const realNow = Date.now;
/** No program reads the clock this often within a millisecond, so by then it has run past the end of the recording. */
const MAX_EQUAL_READS = 500_000;

/** A real clock that reports each read at which it has moved on, or that follows such reports in a replay. */
export function recordedClock(report: (read: number, time: number) => void): RecordedClock & { now(): number } {
  let time = 0;
  let pausedMs = 0;
  let reads = 0;
  /** Pairs of a read's number and its time, with the position of the next pair and the read at which the last applied. */
  let recorded: number[] | null = null;
  let at = 0;
  let changedAt = 0;
  /** How far the real time is ahead, after a recording has ended in the middle of a turn. */
  let lag = 0;

  function now(): number {
    const read = reads++;
    if (recorded) {
      if (at < recorded.length && recorded[at]! <= read) {
        time = recorded[at + 1]!;
        at += 2;
        changedAt = read;
      }
      if (at < recorded.length || read - changedAt < MAX_EQUAL_READS) return time;
      recorded = null;
      lag = realNow() - time;
    }
    const real = realNow() - lag;
    if (real > time) report(read, (time = real));
    return time;
  }

  return {
    now,
    runTime: () => now() - pausedMs,
    beginTurn(clock) {
      time = clock[0];
      pausedMs = clock[1];
      recorded = clock[2];
      reads = at = changedAt = lag = 0;
    },
  };
}
