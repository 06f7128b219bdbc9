import { encodeFrame, MIB } from '@hardwall/protocol';
import { ENGINE_ALIVE_CHANNEL, IMAGE_PROGRESS_CHANNEL } from '@hardwall/protocol/image-progress';
import { channel } from 'node:diagnostics_channel';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from '../../src/pool/pool.js';
import { startChild } from '../../src/tiers/child.js';

const folder = mkdtempSync(join(tmpdir(), 'hardwall-pool-'));
afterAll(() => rmSync(folder, { recursive: true }));

const ready = Buffer.concat(encodeFrame({ type: 'ready' })).toString('hex');
const healthy = `process.stdout.write(Buffer.from('${ready}', 'hex')); process.stdin.resume()`;

/** Real child processes that run the given script. */
function kindOf(key, source = healthy) {
  const script = join(folder, `${key}.cjs`);
  writeFileSync(script, source);
  return { key, start: vi.fn(async () => startChild(script)) };
}

function poolOf(cap, options = {}) {
  const pool = new Pool({ cap: () => cap, queue: 100, ...options });
  return Object.assign(pool, { [Symbol.asyncDispose]: () => pool.close() });
}

test('a runner that cannot start gives its reason, backs off, and is not restarted unasked', async () => {
  await using pool = poolOf(1);
  const kind = kindOf('broken', 'console.error("no addon here"); process.exit(3)');
  const times = [];
  kind.prepare = async () => times.push(performance.now());
  for (let n = 0; n < 4; n++) {
    const failure = { code: 'RUNNER_UNAVAILABLE', message: expect.stringMatching(/exit code 3\nno addon here/) };
    await expect(pool.acquire(kind)).rejects.toMatchObject(failure);
  }
  expect(times[3] - times[2]).toBeGreaterThanOrEqual(200);
  await new Promise((resolve) => setTimeout(resolve, 600));
  expect(kind.start).toHaveBeenCalledTimes(4);

  kindOf('broken', healthy);
  expect((await pool.acquire(kind)).worker.alive).toBe(true);
});

test('a runner that never says that it is ready is killed', async () => {
  await using pool = poolOf(1, { stallMs: 600 });
  await expect(pool.warm(kindOf('mute', 'process.stdin.resume()'))).rejects.toThrow(/said nothing for 300 ms/);
});

test('a queue that stops advancing fails with the reason', async () => {
  await using pool = poolOf(1, { stallMs: 200 });
  const stuck = Promise.withResolvers();
  const waiting = pool.acquire({ key: 'stuck', start: () => stuck.promise });
  await expect(waiting).rejects.toMatchObject({
    code: 'QUEUE_STALLED',
    message: expect.stringContaining('1 never finished starting'),
  });
  stuck.reject(new Error('gone'));
});

test('a long build is not a stall', async () => {
  await using pool = poolOf(1, { stallMs: 3000 });
  const kind = { ...kindOf('slow'), prepare: () => new Promise((resolve) => setTimeout(resolve, 3200)) };
  expect((await pool.acquire(kind)).worker.alive).toBe(true);
});

test.for([IMAGE_PROGRESS_CHANNEL, ENGINE_ALIVE_CHANNEL])(
  'a start that waits for %s is not a stall, until that falls silent',
  async (name) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    await using pool = poolOf(1);
    const stuck = Promise.withResolvers();
    const failed = vi.fn();
    pool.acquire({ key: 'rebuilt', start: () => stuck.promise }).catch(failed);
    for (let n = 0; n < 5; n++) {
      await vi.advanceTimersByTimeAsync(50_000);
      channel(name).publish({ title: 'building', detail: '' });
    }
    const failuresWhileBuilding = failed.mock.calls.length;
    await vi.advanceTimersByTimeAsync(60_000);
    stuck.reject(new Error('gone'));
    expect(failuresWhileBuilding).toBe(0);
    expect(failed).toHaveBeenCalledWith(expect.objectContaining({ code: 'QUEUE_STALLED' }));
  },
);

test("a runner that aborts gives its cause, without Node's C++ frames", async () => {
  await using pool = poolOf(1);
  const kind = kindOf('aborts', 'console.error("the cause"); process.abort()');
  const { message } = await pool.acquire(kind).catch((error) => error);
  expect(message).toMatch(/SIGABRT\nthe cause/);
  expect(message).not.toMatch(/0x[0-9a-f]+/);
});

test('the queue is bounded in bytes', async () => {
  await using pool = poolOf(1);
  const kind = kindOf('large');
  const first = pool.acquire(kind, { bytes: 600 * MIB });
  await expect(pool.acquire(kind, { bytes: 600 * MIB })).rejects.toMatchObject({ code: 'QUEUE_OVERFLOW' });
  await first;
});

test('kinds share one cap, and are served in order of arrival', async () => {
  await using pool = poolOf(1);
  const [a, b] = [kindOf('a'), kindOf('b')];
  const order = [];
  await Promise.all(
    [a, b, a].map(async (kind) => {
      const lease = await pool.acquire(kind);
      order.push(kind.key);
      expect(pool.stats()).toMatchObject({ busy: 1, idle: 0, starting: 0, stopping: 0 });
      lease.release(true);
    }),
  );
  expect(order).toEqual(['a', 'b', 'a']);
});

test('a worker that served a tenant serves nobody else, and ends when it sits idle', async () => {
  await using pool = poolOf(1, { tenantIdleMs: 300 });
  const kind = kindOf('tenants');
  async function workerFor(tenant) {
    const lease = await pool.acquire(kind, { tenant });
    lease.release(true);
    return lease.worker;
  }
  const first = await workerFor('a');
  expect(await workerFor('a')).toBe(first);
  const second = await workerFor('b');
  expect(second).not.toBe(first);
  expect(await workerFor(undefined)).not.toBe(second);
  expect((await (await workerFor('c')).ended).cause).toBe('killed');
});

test('an unused pool shrinks to one worker, and later to none', async ({ onTestFinished }) => {
  // This also makes the pool look at its workers that often.
  await using pool = poolOf(3, { tenantIdleMs: 20 });
  const kind = kindOf('shrinking');
  const leases = await Promise.all([1, 2, 3].map(() => pool.acquire(kind)));
  for (const lease of leases) lease.release(true);
  expect(pool.stats().idle).toBe(3);

  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  for (const [minutes, idle] of [
    [2, 1],
    [11, 0],
  ]) {
    clock.mockImplementation(() => now() + minutes * 60_000);
    await vi.waitFor(() => expect(pool.stats()).toMatchObject({ idle, starting: 0, stopping: 0 }), 20_000);
  }
  expect(kind.start).toHaveBeenCalledTimes(3);
});

test('a start is told whether a request waits for it', async () => {
  await using pool = poolOf(2);
  const kind = kindOf('hurried');
  await pool.acquire(kind);
  await pool.warm(kind);
  expect(kind.start.mock.calls).toEqual([[true], [false]]);
});

test('a runner that speaks while idle is killed', async () => {
  await using pool = poolOf(1);
  const lease = await pool.acquire(kindOf('chatty', `${healthy}.on('data', () => { ${healthy} })`));
  const { worker } = lease;
  lease.release(true);
  worker.send({});
  await worker.ended;
  expect(worker.violation.message).toMatch(/sent a message when nothing was running/);
});

test('a runner that dies as soon as it is ready is replaced, but not for ever', async () => {
  await using pool = poolOf(1);
  const kind = kindOf('frail', `${healthy}; setTimeout(() => process.exit(1), 20)`);
  await pool.warm(kind);
  await vi.waitUntil(() => kind.start.mock.settledResults[2]?.value, 20_000);
  await kind.start.mock.settledResults[2].value.ended;
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(kind.start).toHaveBeenCalledTimes(3);

  kindOf('frail', healthy);
  expect((await pool.acquire(kind)).worker.alive).toBe(true);
});

test('one failed start does not fail a queue that another start will serve', async () => {
  await using pool = poolOf(2);
  const kind = kindOf('unlucky');
  kind.start.mockRejectedValueOnce(new Error('a hiccup'));
  await expect(Promise.all([1, 2, 3].map(async () => (await pool.acquire(kind)).release(false)))).resolves.toHaveLength(
    3,
  );
});

/** A pool whose two spares are still starting, with a request that has come since and counts on them. */
async function requestBehindSpares(pool, kind, method = 'acquire') {
  const spares = Promise.withResolvers();
  (await Promise.all([pool.acquire(kind), pool.acquire(kind)])).forEach((lease) => lease.release(false));
  kind.start.mockClear().mockReturnValueOnce(spares.promise).mockReturnValueOnce(spares.promise);
  await vi.waitFor(() => expect(kind.start).toHaveBeenCalledTimes(2), 10_000);
  const request = pool[method](kind);
  spares.reject(new Error('killed while it booted'));
  return request;
}

test('starts that began before a request came do not fail it', async () => {
  await using pool = poolOf(2);
  expect((await requestBehindSpares(pool, kindOf('spares'))).worker.alive).toBe(true);
});

test('such a request fails when its own start fails too', async () => {
  await using pool = poolOf(2);
  const kind = kindOf('spares');
  const fail = () => Promise.reject(new Error('its own start'));
  kind.start.mockImplementationOnce(kind.start.getMockImplementation());
  kind.start.mockImplementationOnce(kind.start.getMockImplementation()).mockImplementation(fail);
  await expect(requestBehindSpares(pool, kind)).rejects.toThrow(/its own start/);
  expect(kind.start).toHaveBeenCalledTimes(3);
});

test('starts that began before a call to warm do not fail it', async () => {
  await using pool = poolOf(2);
  await requestBehindSpares(pool, kindOf('spares'), 'warm');
  expect(pool.stats().idle).toBe(2);
});

test('a lasting fault is reported, even if every request gives up before its own start has failed', async () => {
  await using pool = poolOf(1);
  const starts = [];
  const kind = { key: 'slow to fail', start: () => new Promise((_, reject) => starts.push(reject)) };
  let impatient = new AbortController();
  let request = pool.acquire(kind, { signal: impatient.signal });
  for (const count of [1, 2]) {
    await vi.waitFor(() => expect(starts).toHaveLength(count), 10_000);
    impatient.abort(new Error('gave up'));
    await expect(request).rejects.toThrow('gave up');
    impatient = new AbortController();
    request = pool.acquire(kind, { signal: impatient.signal });
    starts.at(-1)(new Error('the quota is full'));
  }
  await expect(request).rejects.toThrow(/the quota is full/);
});

test('starts that all fail, and overlap, still fail the queue', async () => {
  await using pool = poolOf(3);
  let started = 0;
  const start = () => new Promise((_, reject) => setTimeout(reject, 100 + 70 * (started++ % 3), new Error('broken')));
  const all = await Promise.allSettled([1, 2, 3].map(() => pool.acquire({ key: 'broken', start })));
  expect(all.map(({ reason }) => reason.message)).toEqual(Array(3).fill(expect.stringContaining('broken')));
  expect(started).toBeLessThan(7);
});
