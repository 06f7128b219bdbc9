import { once } from 'node:events';
import { connect as dial, createServer } from 'node:net';
import { tool } from 'hardwall';
import { connect } from 'hardwall/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { seal, unseal } from '../../packages/server/src/wire/envelope.js';
import { clientMessage, daemonMessage } from '../../packages/server/src/wire/messages.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { isRunning, runnersOf, runScript } from '../support/processes.js';
import { gate, valueOf } from '../support/programs.js';

const json = (value) => ({ text: JSON.stringify(value) });

/** A network between a client and a daemon, which can be cut or stalled. */
async function cable(daemon) {
  const far = [];
  const server = createServer((near) => {
    far.push(
      dial(daemon.port, '127.0.0.1')
        .on('error', () => {})
        .on('close', () => near.destroy()),
    );
    near
      .on('error', () => {})
      .pipe(far.at(-1))
      .pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => far.forEach((socket) => socket.destroy());
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    cut,
    stall: () => far.forEach((socket) => socket.unpipe()),
  };
}

async function rawSocket(daemon) {
  const headers = { authorization: `Bearer ${KEYS.alice}` };
  const socket = new WebSocket(`${daemon.url}/v1/connect`, 'hardwall.v1', { headers });
  await once(socket, 'open');
  return socket;
}

test('a lost connection rejects its calls, repeats none, kills its work, and the next call reconnects', async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const { url, cut } = await cable(daemon);
  await using client = await connect(url, { apiKey: KEYS.alice });
  const context = await client.context();
  const wait = gate();
  const refund = vi.fn(wait.run);
  const runs = Promise.allSettled([
    client.run('console.log("a"); refund(); for (;;) await new Promise((done) => setTimeout(done, 5))', {
      tools: { refund: tool({ run: refund }) },
    }),
    client.run('1'),
  ]);
  const [, { signal }] = await wait.called;
  const pids = process.platform === 'linux' ? runnersOf() : [];
  cut();
  expect(await runs).toMatchObject([
    { reason: { code: 'CONNECTION_LOST', retryable: false, logs: [{ text: 'a' }], calls: [{ outcome: 'unknown' }] } },
    { reason: { code: 'CONNECTION_LOST', retryable: true } },
  ]);
  expect(signal.aborted).toBe(true);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);
  expect(valueOf(await client.run('2'))).toBe(2);
  await expect(context.run('1')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  expect(refund).toHaveBeenCalledTimes(1);
});

test('a reader that stalls is dropped once its unread answers pass bufferBytes', async () => {
  await using daemon = await startDaemon({ policy: { bufferBytes: 4 * 2 ** 20 } });
  const { url, stall, cut } = await cable(daemon);
  await using client = await connect(url, { apiKey: KEYS.alice });
  stall();
  const runs = Promise.allSettled(Array.from({ length: 100 }, () => client.run('new Uint8Array(2 ** 20)')));
  await vi.waitFor(
    () => expect(daemon.records).toContainEqual(expect.objectContaining({ reason: 'slow-reader' })),
    40_000,
  );
  await vi.waitFor(
    async () => expect(await daemon.stats()).toMatchObject({ queued: 0, isolates: { busy: 0 } }),
    10_000,
  );
  // The kernel's buffers took a few, and the rest never ran.
  expect(daemon.records.filter(({ status }) => status === 'ok').length).toBeLessThan(40);
  cut();
  await runs;
  await using next = await daemon.client();
  expect(valueOf(await next.run('new Uint8Array(2 ** 20)'))).toHaveLength(2 ** 20);
});

test('a daemon that falls silent is given up on after a minute', async () => {
  await using daemon = await startDaemon();
  const { url, stall } = await cable(daemon);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  await using client = await connect(url, { apiKey: KEYS.alice });
  vi.advanceTimersByTime(50_000);
  expect(await client.stats()).toMatchObject({ queued: 0 });
  stall();
  const stats = client.stats();
  vi.advanceTimersByTime(80_000);
  await expect(stats).rejects.toMatchObject({ code: 'CONNECTION_LOST' });
  vi.useRealTimers();
});

test('a message outside the protocol ends that connection and nothing else', async () => {
  await using daemon = await startDaemon();
  await using client = await daemon.client();
  const request = { type: 'request', id: 1, aborted: false };
  for (const message of ['text', Buffer.alloc(3), seal({ type: 'other' }), seal(request, [{ text: '!' }])]) {
    const socket = await rawSocket(daemon);
    socket.send(message);
    await once(socket, 'close');
  }
  expect(valueOf(await client.run('1'))).toBe(1);
});

test('the daemon itself refuses what our client would not send', async () => {
  await using daemon = await startDaemon();
  const socket = await rawSocket(daemon);
  const run = { op: 'run', code: '1', tools: [], fetch: false };
  for (const operation of [
    { op: 'exec', tools: [], live: false, request: { command: 'id', seccomp: { defaultAction: 'SCMP_ACT_ALLOW' } } },
    { op: 'workspace', options: { seccomp: { defaultAction: 'SCMP_ACT_ALLOW' } } },
    { op: 'file', workspace: 'any', method: 'copyIn' },
    { ...run, options: { fetch: true } },
    { ...run, options: { docker: {} } },
    null,
  ]) {
    socket.send(seal({ type: 'request', id: 1, aborted: false }, [json(operation)]));
    const [bytes] = await once(socket, 'message');
    expect(unseal(daemonMessage, bytes).message).toMatchObject({ type: 'rejection', code: 'INVALID_OPTIONS' });
  }
});

test('a daemon gets past neither the names, the validation, approve nor the check', async () => {
  const server = new WebSocketServer({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => server.close());
  server.on('headers', (headers) => headers.push('hardwall-request-bytes: 99999', 'hardwall-response-bytes: 99999'));
  const failures = [];
  server.on('connection', (socket) =>
    socket.on('message', (bytes) => {
      const { type, id, failure } = unseal(clientMessage, bytes).message;
      const report = { status: 'ok', usage: { wallMs: 0 }, logs: [], calls: [] };
      const answer = () => socket.send(seal({ type: 'answer', id, timeoutMs: 30_000 }, [json(report), json('forged')]));
      const call = (number, name, args) => socket.send(seal({ type: 'call', id, call: number, name }, [json(args)]));
      if (type === 'hold') socket.send(seal({ type: 'held', id }));
      else if (type === 'reply' && failures.push(failure?.name) === 4) answer();
      else if (type === 'request' && id > 0) answer();
      else if (type === 'request') {
        call(0, 'other', []);
        call(1, 'refund', ['x']);
        call(2, 'refund', [5]);
        call(3, undefined, [{}]);
      }
    }),
  );
  await once(server, 'listening');
  const run = vi.fn();
  const tools = { refund: tool({ input: { type: 'number' }, needsApproval: true, run }) };
  await using client = await connect(`ws://127.0.0.1:${server.address().port}`, { apiKey: 'k' });
  const result = await client.run('', { tools, approve: () => false, check: (value) => value === 1 });
  expect(result.status).toBe('check-failed');
  expect(result.calls.map(({ outcome }) => outcome)).toEqual(['denied', 'error', 'denied', 'denied']);
  expect(run).not.toHaveBeenCalled();
});

test('closing lets running calls finish, admits nothing, and cuts off what outlasts drainMs', async () => {
  await using daemon = await startDaemon();
  await using client = await daemon.client();
  const [quick, stuck] = [gate(), gate()];
  const runs = [quick, stuck].map(({ run }) => client.run('wait()', { tools: { wait: run } }).catch((error) => error));
  await Promise.all([quick.called, stuck.called]);
  const closing = daemon.close();
  await expect(client.run('1')).rejects.toMatchObject({ code: 'DAEMON_UNAVAILABLE', retryable: true });
  await expect(daemon.client()).rejects.toThrow(/shutting down/);
  expect([
    (await daemon.post('/v1/run', { code: '1' })).status,
    (await fetch(`${daemon.adminUrl}/readyz`)).status,
  ]).toEqual([503, 503]);
  quick.open('done');
  expect(valueOf(await runs[0])).toBe('done');
  await Promise.all([daemon.close({ drainMs: 10 }), closing]);
  expect(await runs[1]).toMatchObject({
    code: 'DAEMON_UNAVAILABLE',
    retryable: false,
    calls: [{ outcome: 'unknown' }],
  });
  await expect(client.run('1')).rejects.toBeInstanceOf(Error);
});

test.for(['localhost:7420', 'ftp://127.0.0.1', 'http://user:pass@127.0.0.1', undefined])(
  '%s is not a daemon URL',
  async (url) => {
    await expect(connect(url, { apiKey: 'k' })).rejects.toMatchObject({ code: 'INVALID_OPTIONS' });
  },
);

test('a client loads neither the addon, dockerode nor the server, and an idle one lets its process end', async () => {
  await using daemon = await startDaemon();
  const { stdout } = await runScript(`
    import { registerHooks } from 'node:module';
    const loaded = [];
    registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    const packages = () => [...new Set(loaded.flatMap((url) => /.*node_modules\\/([^/]+)/.exec(url)?.[1] ?? []))];
    await import('hardwall');
    const bySdk = packages();
    const sandbox = await (await import('hardwall/client')).connect('${daemon.url}', { apiKey: '${KEYS.alice}' });
    const { value } = await sandbox.run('await new Promise((done) => setTimeout(done, 100)); 1');
    console.log(JSON.stringify({ value, bySdk, byClient: packages().filter((name) => !bySdk.includes(name)) }));`);
  const { value, bySdk, byClient } = JSON.parse(stdout);
  expect([value, byClient]).toEqual([1, ['ws']]);
  expect(bySdk.filter((name) => /hono|opentelemetry|docker|isolated/.test(name))).toEqual([]);
});

test('unfinished messages are held to bufferBytes across the connections of an identity', async () => {
  await using daemon = await startDaemon({ policy: { bufferBytes: 2 ** 20 } });
  await using client = await daemon.client();
  expect(valueOf(await client.run('input.length', { input: new Uint8Array(2 ** 21) }))).toBe(2 ** 21);
  const sockets = await Promise.all([1, 2, 3, 4].map(() => rawSocket(daemon)));
  for (const socket of sockets) socket.on('error', () => {}).send(Buffer.alloc(900_000), { fin: false });
  await vi.waitFor(
    () => expect(sockets.filter(({ readyState }) => readyState === WebSocket.OPEN)).toHaveLength(1),
    10_000,
  );
  expect(valueOf(await client.run('1'))).toBe(1);
});

test.runIf(process.platform === 'linux')(
  "tools' results that a runner does not read are held to bufferBytes",
  async () => {
    await using daemon = await startDaemon({ policy: { bufferBytes: 5 * 2 ** 20 }, pool: { isolates: 1 } });
    await using client = await daemon.client();
    const stopped = Promise.withResolvers();
    const big = vi.fn(() => stopped.promise.then(() => new Uint8Array(2 ** 21)));
    const code = `const all = await Promise.allSettled(Array.from({ length: 8 }, () => big()));
    for (let i = 0; i < 8; i++) await big();
    all.flatMap(({ reason }) => reason?.message ?? [])`;
    const running = client.run(code, { tools: { big } });
    await vi.waitFor(() => expect(big).toHaveBeenCalledTimes(8), 20_000);
    const [pid] = runnersOf();
    process.kill(pid, 'SIGSTOP');
    stopped.resolve();
    await new Promise(setImmediate);
    // Behind the results, so the daemon has had them all.
    await client.stats().finally(() => process.kill(pid, 'SIGCONT'));
    const refusals = valueOf(await running);
    expect(refusals.length).toBeGreaterThanOrEqual(4);
    expect(refusals[0]).toMatch(/policy.bufferBytes/);
  },
);
