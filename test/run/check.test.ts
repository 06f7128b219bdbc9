import { runVerified } from 'hardwall';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { sleep } from '../support/programs.js';
import { onBothTiers } from '../support/sandbox.js';

const failing = [
  ['a schema', z.object({ open: z.string() }), /open: .*string/],
  ['false', () => false, /false/],
  ['a reason', async () => ({ pass: false, reason: 'too few' }), /too few/],
  ['a throw', () => null.x, /null/],
  ['something that is only truthy', () => 'yes', /neither/],
];

function block(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  return true;
}

const late = [
  ['never answers', () => new Promise(() => {})],
  ['holds the event loop', () => block(600)],
];

onBothTiers(({ test, sandbox }) => {
  test("a schema's output is the value", async () => {
    const result = await sandbox.run('({ open: "3", extra: 1 })', { check: z.object({ open: z.coerce.number() }) });
    expect(result.value).toEqual({ open: 3 });
  });

  test.for(failing)('a check that fails by %s withholds the value', async ([, check, message]) => {
    const result = await sandbox.run('({ open: 3 })', { check });
    expect(result).toMatchObject({ status: 'check-failed', error: { message: expect.stringMatching(message) } });
    expect(result).not.toHaveProperty('value');
  });

  test.for(late)('a check that %s past the deadline is a timeout', async ([, check]) => {
    expect((await sandbox.run('1', { check, limits: { timeoutMs: 500 } })).status).toBe('timeout');
  });
});

describe('runVerified', () => {
  test('gives the checked value', async () => {
    const result = await runVerified(async () => 2, { check: (n) => n === 2 });
    expect(result).toMatchObject({ status: 'ok', value: 2, logs: [], calls: [] });
  });

  test.for(failing)('withholds a value that fails by %s', async ([, check]) => {
    expect(await runVerified(() => ({ open: 3 }), { check })).toMatchObject({ status: 'check-failed' });
  });

  test('gives a throw as an error', async () => {
    expect(await runVerified(() => null.x)).toMatchObject({ status: 'error', error: { name: 'TypeError' } });
  });

  test.for(late)('times out a task that %s', async ([, task]) => {
    expect((await runVerified(task, { timeoutMs: 50 })).status).toBe('timeout');
  });

  test("aborts the task's signal at the deadline, and on cancellation", async () => {
    const reasons = [];
    const task = (signal) => {
      signal.addEventListener('abort', () => reasons.push(signal.reason.name));
      return sleep(1000);
    };
    expect((await runVerified(task, { timeoutMs: 20 })).status).toBe('timeout');
    expect((await runVerified(task, { signal: AbortSignal.timeout(20) })).status).toBe('cancelled');
    expect(reasons).toEqual(['TimeoutError', 'AbortError']);
  });

  test('names a misspelt option', async () => {
    await expect(runVerified(() => 1, { timeout: 5 })).rejects.toThrow(/timeout is not an option.*timeoutMs/);
  });
});
