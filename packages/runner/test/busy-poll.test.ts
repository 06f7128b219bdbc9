import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DEFAULT_LIMITS } from '@hardwall/protocol/limits';
import { bindYield, BusyPoll } from '../src/isolate/busy-poll.js';
import { IsolateRun } from '../src/isolate/run.js';

// The runner finds koffi beside its bundle, and this is its source.
vi.mock('../src/ffi.js', async () => {
  const { default: koffi } = await import('koffi');
  return { loadKoffi: () => koffi };
});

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

function runWith(poll) {
  const assigned = { isolate: { cpuMs: 0 }, subtle: { cancel() {} }, request: { limits: DEFAULT_LIMITS } };
  return new IsolateRun(assigned, { send() {}, sendNow() {} }, poll, () => {});
}

test("a run's calls start the polling, and its end stops it", async () => {
  const { poll, yieldsInOneTurn } = afterCallsAt([]);
  const run = runWith(poll);
  for (const call of [1, 2]) {
    run.notifications.call(call, 'tool', 'echo', '[]');
    run.reply(call, true, { text: '1' });
  }
  expect(await yieldsInOneTurn()).toBe(1);
  run.onOutOfMemory();
  expect(await yieldsInOneTurn()).toBe(0);
  runWith(poll).notifications.call(1, 'tool', 'echo', '[]');
  expect(await yieldsInOneTurn(), "the next run's first call").toBe(0);
});

test('calls that overlap start no polling', async () => {
  const { poll, yieldsInOneTurn } = afterCallsAt([]);
  const run = runWith(poll);
  for (const call of [1, 2, 3]) run.notifications.call(call, 'tool', 'echo', '[]');
  expect(await yieldsInOneTurn()).toBe(0);
});

test.runIf(process.platform === 'linux')('on Linux the runner can yield its core', () => {
  expect(bindYield()()).toBe(0);
});

test('it never polls where it could not give way to other threads', () => {
  const schedule = vi.spyOn(globalThis, 'setImmediate');
  const poll = new BusyPoll(undefined);
  for (clockMs of [0, 0.2]) poll.noteCall();
  expect(schedule).not.toHaveBeenCalled();
});
