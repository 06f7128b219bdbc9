// One identity cannot keep workers from another. scripts/daemon/fairness.mjs measures the delays.

import { tool } from 'hardwall';
import { expect, test } from 'vitest';
import { startDaemon } from '../support/daemon.js';
import { valueOf } from '../support/programs.js';

/** Gives a tool whose calls wait until they are let go, one at a time. */
function gate() {
  const waiting = [];
  const tools = { wait: () => new Promise((resolve) => waiting.push(resolve)) };
  return { tools, waiting, holds: (count) => expect.poll(() => waiting.length, { timeout: 30_000 }).toBe(count) };
}
const queued = (daemon, count) => expect.poll(async () => (await daemon.stats()).queued).toBe(count);

test('an identity waits for one free worker, however many runs another has queued, even in a full queue', async () => {
  await using daemon = await startDaemon({ pool: { isolates: 2, queue: 10 }, policy: { extraWorkers: 0 } });
  const { tools, waiting, holds } = gate();
  await using alice = await daemon.client('alice', { tools });
  await using bob = await daemon.client('bob');
  const hers = Array.from({ length: 2 }, () => alice.run('await wait()'));
  await holds(2);
  hers.push(...Array.from({ length: 10 }, () => alice.run('await wait()')));
  void Promise.allSettled(hers);
  await expect(alice.run('1')).rejects.toMatchObject({ code: 'QUEUE_OVERFLOW' });
  const his = bob.run('6 * 7');
  await queued(daemon, 11);
  waiting[0]();
  expect(valueOf(await his)).toBe(42);
});

test('runs that never end leave an extra worker for another identity, and none for their own', async () => {
  await using daemon = await startDaemon({ pool: { isolates: 2 }, policy: { extraWorkers: 1 } });
  const { tools, waiting, holds } = gate();
  await using alice = await daemon.client('alice', { tools });
  await using bob = await daemon.client('bob');
  const hers = Array.from({ length: 4 }, () => alice.run('await wait()'));
  await holds(2);
  expect(await Promise.all([1, 2, 3].map(async (n) => valueOf(await bob.run(`${n}`))))).toEqual([1, 2, 3]);
  expect([waiting.length, (await daemon.stats()).isolates]).toMatchObject([2, { busy: 2, idle: 1, queued: 2 }]);

  for (let next = 0; next < 4; next++) {
    await expect.poll(() => waiting[next], { timeout: 30_000 }).toBeDefined();
    waiting[next]();
  }
  await Promise.all(hers);
  const workers = async () => {
    const { idle, busy, starting } = (await daemon.stats()).isolates;
    return idle + busy + starting;
  };
  await expect.poll(workers).toBeLessThanOrEqual(2);
});

test('queueMs bounds the wait, and the call can be tried again', async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const { tools, waiting, holds } = gate();
  await using alice = await daemon.client('alice', { tools });
  const first = alice.run('await wait()');
  await holds(1);
  const limits = { queueMs: 20 };
  await expect(alice.run('1', { limits })).rejects.toMatchObject({ code: 'QUEUE_TIMEOUT', retryable: true });
  await expect(alice.context({ limits })).rejects.toMatchObject({ code: 'QUEUE_TIMEOUT' });
  const answer = await daemon.post('/v1/run', { code: '1', limits });
  expect([answer.status, (await answer.json()).error.code]).toEqual([503, 'QUEUE_TIMEOUT']);
  await queued(daemon, 0);
  waiting[0]();
  expect((await first).status).toBe('ok');
});

test("one identity's waits for approval leave room for another's", async () => {
  await using daemon = await startDaemon({ pool: { isolates: 2, approvals: 1 } });
  const tools = { pay: tool({ needsApproval: true, run: () => 'paid' }) };
  const { tools: person, waiting, holds } = gate();
  await using alice = await daemon.client('alice', { tools, approve: person.wait });
  await using bob = await daemon.client('bob', { tools, approve: () => true });
  const first = alice.run('pay()');
  await holds(1);
  expect((await alice.run('pay()')).error.message).toContain('pool.approvals');
  expect(valueOf(await bob.run('pay()'))).toBe('paid');
  waiting[0](true);
  expect(valueOf(await first)).toBe('paid');
});
