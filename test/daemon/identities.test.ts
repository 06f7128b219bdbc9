import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'hardwall/client';
import { serve } from 'hardwall/server';
import { expect, test, vi } from 'vitest';
import { KEYS, startDaemon } from '../support/daemon.js';
import { runnersOf } from '../support/processes.js';
import { gate, valueOf } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

test('a wrong key is refused, and so is a daemon with no key or one key for two', async () => {
  await using daemon = await startDaemon();
  await expect(connect(daemon.url, { apiKey: 'wrong' })).rejects.toMatchObject({
    code: 'UNAUTHORIZED',
    retryable: false,
  });
  await expect(serve({ port: 0, keys: {} })).rejects.toThrow(/keys is empty/);
  await expect(serve({ port: 0, apiKey: '' })).rejects.toThrow(/apiKey/);
  await expect(serve({ port: 0, keys: { a: 'k', b: 'k' } })).rejects.toThrow(/same key/);
});

test('onConnection names or refuses someone with a valid key, and never sees the key', async () => {
  const onConnection = vi.fn(({ identity, headers: { team } }) =>
    team === 'throw' ? null.x : team && `${identity}/${team}`,
  );
  await using daemon = await startDaemon({ onConnection });
  await expect(connect(daemon.url, { apiKey: 'wrong', headers: { team: 'red' } })).rejects.toThrow(/key/);
  expect(onConnection).not.toHaveBeenCalled();
  for (const headers of [{}, { team: 'throw' }])
    await expect(daemon.client('alice', { headers })).rejects.toThrow(/refuses/);
  await using client = await daemon.client('alice', { headers: { team: 'red' } });
  await client.stats();
  expect(daemon.records.at(-1)).toMatchObject({ event: 'request', identity: 'alice/red' });
  expect(JSON.stringify(onConnection.mock.calls)).not.toContain(KEYS.alice);
});

test('handles belong to their identity, on any of its connections', async () => {
  await using daemon = await startDaemon();
  await using alice = await daemon.client('alice', { tools: { who: () => 'first' } });
  await using again = await daemon.client('alice', { tools: { who: () => 'second' } });
  await using bob = await daemon.client('bob');
  const { executionId } = await alice.run('return { ask: () => who() }', { retainHandles: true });
  await expect(bob.invoke(executionId, 'ask')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  expect([(await bob.stats()).sessions, (await again.stats()).sessions]).toEqual([0, 1]);
  expect(await again.invoke(executionId, 'ask')).toMatchObject({ value: 'second', calls: [{ name: 'who' }] });
  await using strict = await daemon.client('alice', { tools: { who() {} }, limits: { toolCalls: 0 } });
  expect((await strict.invoke(executionId, 'ask')).error.message).toMatch(/toolCalls/);
  await alice.close();
  await expect(again.invoke(executionId, 'ask')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
});

test.runIf(process.platform === 'linux')('a local worker never serves two identities', async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const defaults = { tools: { pid: () => runnersOf().join() }, tenant: 'same' };
  await using alice = await daemon.client('alice', defaults);
  await using bob = await daemon.client('bob', defaults);
  const pids = [];
  for (const client of [alice, alice, bob, alice]) pids.push(valueOf(await client.run('pid()')));
  expect(pids.map((pid) => pids.indexOf(pid))).toEqual([0, 0, 2, 3]);
});

test('concurrency, rate and connections are limited for each identity', async () => {
  await using daemon = await startDaemon({ policy: { concurrency: 1, connections: 2 } });
  await using alice = await daemon.client();
  await using again = await daemon.client();
  await using bob = await daemon.client('bob');
  const limited = (setting) => ({ code: 'RATE_LIMITED', retryable: true, message: expect.stringContaining(setting) });
  await expect(daemon.client()).rejects.toMatchObject(limited('connections'));
  const wait = gate();
  const first = alice.run('wait()', { tools: { wait: wait.run } });
  await wait.called;
  await expect(again.run('1')).rejects.toMatchObject(limited('concurrency'));
  expect(valueOf(await bob.run('1'))).toBe(1);
  wait.open();
  await first;
  expect(valueOf(await again.run('2'))).toBe(2);

  await using slow = await startDaemon({ policy: { ratePerSecond: 0.001 } });
  await using hasty = await slow.client();
  expect(valueOf(await hasty.run('1'))).toBe(1);
  await expect(hasty.run('1')).rejects.toMatchObject(limited('ratePerSecond'));
  expect((await slow.post('/v1/run', { code: '1' }, { key: KEYS.bob })).status).toBe(200);
});

test('sessions are capped across identities', async () => {
  await using daemon = await startDaemon({ policy: { sessions: 1 } });
  await using alice = await daemon.client();
  await using bob = await daemon.client('bob');
  const context = await alice.context();
  await expect(bob.context()).rejects.toMatchObject({ code: 'SESSION_LIMIT' });
  await context.close();
  await bob.context();
});

test('the policy refuses a higher limit, and lowers a higher default', async () => {
  await using daemon = await startDaemon({ policy: { limits: { timeoutMs: 400, toolCalls: 1 } } });
  await using client = await daemon.client();
  await using context = await client.context();
  for (const target of [client, context]) {
    await expect(target.run('1', { limits: { timeoutMs: 401 } })).rejects.toThrow(/timeoutMs is 401.*at most 400/);
    const spin = await target.run('for (;;);');
    expect(spin).toMatchObject({ status: 'timeout', error: { message: expect.stringContaining('400 ms') } });
  }
});

test('a client cannot pass a seccomp profile, a Docker setting or an image that is not allowed', async () => {
  await using daemon = await startDaemon();
  await using client = await daemon.client();
  const seccomp = { defaultAction: 'SCMP_ACT_ALLOW' };
  await expect(daemon.client('alice', { docker: { runtime: 'runc' } })).rejects.toThrow(/docker is not an option/);
  const python = [
    (o) => client.run('1', { language: 'python', ...o }),
    (o) => client.context({ language: 'python', ...o }),
  ];
  for (const call of [(o) => client.exec({ command: 'id', ...o }), client.workspace, client.warm, ...python]) {
    await expect(call({ seccomp })).rejects.toThrow(/no seccomp profile/);
    await expect(call({ image: 'other:1' })).rejects.toThrow(/does not allow the image/);
    await expect(call({ limits: { pids: 5000 } })).rejects.toThrow(/at most 1024/);
  }
});

test('with an engine that was named and does not answer, the daemon is not ready and runs nothing', async () => {
  const docker = { host: `unix://${join(scratchFolder(), 'none.sock')}` };
  await using daemon = await startDaemon({ docker, policy: { trust: undefined } });
  await using client = await daemon.client();
  await expect(client.run('1', { trust: 'semi-trusted' })).rejects.toMatchObject({ code: 'DOCKER_UNAVAILABLE' });
  expect((await fetch(`${daemon.adminUrl}/readyz`)).status).toBe(503);
});

test('a request or a result past its size is refused, and the connection goes on', async () => {
  await using daemon = await startDaemon({ policy: { requestBytes: 10_000, responseBytes: 10_000 } });
  await using client = await daemon.client('alice', { tools: { big: () => 'x'.repeat(20_000) } });
  await using context = await client.context();
  await context.run('const kept = 1');
  for (const input of ['x'.repeat(20_000), Array(9000)]) {
    await expect(client.run('1', { input })).rejects.toMatchObject({ code: 'REQUEST_TOO_LARGE' });
  }
  expect((await client.run('big()')).error.message).toMatch(/requestBytes/);
  expect(await client.run('big().catch(() => "x".repeat(20_000))')).toMatchObject({
    status: 'output-too-large',
    error: { limit: 'responseBytes' },
    calls: [{ name: 'big', outcome: 'ok' }],
  });
  expect(valueOf(await context.run('kept'))).toBe(1);
});

test('the functions that the daemon keeps for one execution are capped', async () => {
  await using daemon = await startDaemon();
  await using client = await daemon.client();
  const make = valueOf(
    await client.run('return (length) => Array.from({ length }, () => () => 7)', { retainHandles: true }),
  );
  expect(valueOf(await make(60_000))).toHaveLength(60_000);
  expect(await make(60_000)).toMatchObject({
    status: 'output-too-large',
    error: { message: expect.stringContaining('100000 functions') },
  });
  expect(valueOf(await valueOf(await make(1))[0]())).toBe(7);
});

test.runIf(process.platform === 'linux').for(['warm', 'readyz'])(
  '%s starts a worker of a size that the policy allows',
  async (how) => {
    await using daemon = await startDaemon({ policy: { limits: { memoryMb: 48 } }, pool: { isolates: 1 } });
    await using client = await daemon.client();
    await (how === 'warm' ? client.warm() : fetch(`${daemon.adminUrl}/readyz`));
    expect(readFileSync(`/proc/${runnersOf()[0]}/cmdline`, 'utf8').split('\0')).toContain('48');
  },
);
