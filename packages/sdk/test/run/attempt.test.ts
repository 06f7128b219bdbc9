import { DEFAULT_LIMITS, residentLimitBytes } from '@hardwall/protocol';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Worker } from '../../src/pool/worker.js';
import { RunControl } from '../../src/lifecycle/control.js';
import { Attempt } from '../../src/run/attempt.js';

/** A run on a runner whose end, like a container's, is explained well after its output has closed. */
function begin(timeoutMs, extra = {}) {
  const { promise: ended, resolve: end } = Promise.withResolvers();
  const runner = {
    input: new PassThrough(),
    output: new PassThrough(),
    ended,
    kill: vi.fn(),
    keepAlive() {},
    ...extra,
  };
  const worker = new Worker(runner);
  const control = new RunControl(timeoutMs, undefined);
  const closing = new Attempt(worker, { control }, DEFAULT_LIMITS).start({ message: { type: 'run' }, payload: [] });
  return { runner, worker, control, closing, end };
}

test('a death before the deadline stays the cause, though its explanation comes after', async () => {
  const { runner, control, closing, end } = begin(500);
  runner.output.end();
  await sleep(700);
  end({ cause: 'out-of-memory', detail: '' });
  expect(await closing).toMatchObject({ kind: 'died', end: { cause: 'out-of-memory' } });
  expect(control.clock.elapsedMs).toBeLessThan(500);
  control.dispose();
});

test('a runner that closes its output is killed at once, and its run ends even if no explanation comes', async () => {
  const { runner, worker, control, closing } = begin(200);
  runner.output.end();
  await worker.outputClosed;
  expect([worker.alive, runner.kill.mock.calls.length]).toEqual([false, 1]);
  expect(await closing).toEqual({ kind: 'interrupted' });
  expect(control.cause.status).toBe('timeout');
});

test('the host itself kills a runner whose resident memory passes the bound', async () => {
  const residentBytes = vi.fn(() => residentLimitBytes(DEFAULT_LIMITS));
  const { runner, control, closing } = begin(30_000, { residentBytes });
  await vi.waitUntil(() => residentBytes.mock.calls.length > 1, 10_000);
  expect(runner.kill).not.toHaveBeenCalled();
  residentBytes.mockReturnValue(residentLimitBytes(DEFAULT_LIMITS) + 1);
  expect(await closing).toEqual({ kind: 'interrupted' });
  expect([control.cause.status, runner.kill.mock.calls.length]).toEqual(['out-of-memory', 1]);
});
