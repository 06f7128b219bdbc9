import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { BusyPoll } from '../src/isolate/busy-poll.js';

let clockMs;
beforeEach(() => {
  clockMs = 0;
  vi.spyOn(process, 'uptime').mockImplementation(() => clockMs / 1000);
});
afterEach(() => vi.restoreAllMocks());

/** Makes calls at these times. `yieldsInOneTurn` then counts how often it gives way in one turn of the event loop. */
function afterCallsAt(times) {
  const yieldCore = vi.fn();
  const poll = new BusyPoll(yieldCore);
  for (clockMs of times) poll.noteCall();
  async function yieldsInOneTurn() {
    await nextTurn();
    yieldCore.mockClear();
    await nextTurn();
    return yieldCore.mock.calls.length;
  }
  return { poll, yieldsInOneTurn };
}

test.for([[[0]], [[0, 2, 4]]])('calls at %j ms start no polling', async ([times]) => {
  expect(await afterCallsAt(times).yieldsInOneTurn()).toBe(0);
});

test('quick calls share one poll, which ends when the calls slow down', async () => {
  const { yieldsInOneTurn } = afterCallsAt([0, 0.2, 0.4, 0.6]);
  expect(await yieldsInOneTurn()).toBe(1);
  clockMs = 2;
  expect(await yieldsInOneTurn()).toBe(0);
});

test('the end of the run ends the polling', async () => {
  const { poll, yieldsInOneTurn } = afterCallsAt([0, 0.2]);
  poll.stop();
  expect(await yieldsInOneTurn()).toBe(0);
});

test('it never polls where it could not give way to other threads', () => {
  const schedule = vi.spyOn(globalThis, 'setImmediate');
  const poll = new BusyPoll(undefined);
  for (clockMs of [0, 0.2]) poll.noteCall();
  expect(schedule).not.toHaveBeenCalled();
});
