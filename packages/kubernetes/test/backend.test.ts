// The backend against a mock API server, for the faults that a real one cannot be made to show on demand.

import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { RUNNER_ALLOWANCE } from '@hardwall/protocol/container';
import { encodeFrame } from '@hardwall/protocol/frames';
import { UNCONFINED } from '@hardwall/protocol/pod';
import { VERSION } from '@hardwall/protocol/version';
import { createSandbox } from 'hardwall';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { Authority } from '../../sdk/src/network/authority.js';
import { kubernetesBackend } from '../src/index.js';
import { isAbandoned } from '../src/sweep.js';

const authority = new Authority();
const kubernetes = { namespace: 'runners', runnerImage: 'runner' };
const RUN = { memoryBytes: 2 ** 28 };
const COMMAND = { image: 'python', cpus: 1, memoryMb: 64, pids: 8, diskMb: 4 };
const greeting = (version = VERSION) => `\x01${JSON.stringify({ version, env: { A: 'b' } })}\nready`;

function backendAt(server, startMs = 30_000) {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-'));
  const cluster = { server, 'certificate-authority-data': btoa(authority.certificate()) };
  const config = {
    clusters: [{ name: 'mock', cluster }],
    users: [{ name: 'mock', user: { token: 'key' } }],
    contexts: [{ name: 'mock', context: { cluster: 'mock', user: 'mock' } }],
    'current-context': 'mock',
  };
  writeFileSync(join(folder, 'config'), JSON.stringify(config));
  vi.stubEnv('KUBECONFIG', join(folder, 'config'));
  const backend = kubernetesBackend({ ...kubernetes, startMs });
  onTestFinished(async () => {
    await backend.close();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  return backend;
}

/** Each of `faults` meets one request to create a Pod, and each of `deletions` one to delete it. `onLink` plays the Pod. */
async function mockCluster({
  faults = [],
  deletions = [],
  onLink = (socket) => socket.send(Buffer.from(greeting())),
  startMs,
} = {}) {
  const pods = new Map();
  const creations = [];
  const server = createServer(authority.issue('localhost'));
  server.on('request', async (request, response) => {
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const name = new URL(request.url, 'https://localhost').pathname.split('/')[6];
    if (request.method === 'POST') {
      const pod = await json(request);
      creations.push(performance.now());
      const create = () =>
        pods.set(pod.metadata.name, {
          ...pod,
          status: { containerStatuses: [{ name: 'runner', state: { running: {} } }] },
        });
      if (faults.length > 0) return faults.shift()(response, create);
      if (pods.has(pod.metadata.name)) return answer(409, { message: 'pods "x" already exists' });
      create();
      return answer(201, pod);
    }
    if (request.method === 'DELETE' && deletions.length > 0) return deletions.shift()(response);
    if (!name) return answer(200, { items: [] });
    answer(pods.has(name) ? 200 : 404, pods.get(name) ?? {});
    if (request.method === 'DELETE') pods.delete(name);
  });
  new WebSocketServer({ server }).on('connection', (socket) => onLink(socket, [...pods.values()][0]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { pods, creations, backend: backendAt(`https://localhost:${server.address().port}`, startMs) };
}

test('a throttled creation waits as it is told, and one whose answer is lost makes one Pod', async () => {
  const throttle = (response) => response.writeHead(429, { 'retry-after': '1' }).end('Too many requests');
  const loseAnswer = (response, create) => create() && response.destroy();
  const { backend, pods, creations } = await mockCluster({ faults: [throttle, loseAnswer] });
  const runner = await backend.startCommandRunner(COMMAND);
  expect([pods.size, creations.length, runner.env]).toEqual([1, 3, { A: 'b' }]);
  expect(creations[1] - creations[0]).toBeGreaterThan(990);
  runner.kill();
  expect([await text(runner.output), (await runner.ended).cause, pods.size]).toEqual(['ready', 'killed', 0]);
});

test('throttling that outlasts the start is reported', async () => {
  const throttle = (response) => response.writeHead(429, { 'retry-after': '60' }).end('Too many requests');
  const { backend } = await mockCluster({ faults: [throttle], startMs: 2000 });
  await expect(backend.startRunner(RUN)).rejects.toMatchObject({
    retryable: true,
    message: expect.stringContaining('429: Too many requests'),
  });
});

const forbid = (response) => response.writeHead(403).end('{ "message": "cannot create resource" }');

test('a refusal is final, unless the server has only just come back', async () => {
  const { backend } = await mockCluster({ faults: [forbid, (response) => response.destroy(), forbid] });
  await expect(backend.startRunner(RUN)).rejects.toMatchObject({
    retryable: false,
    message: expect.stringContaining('Role'),
  });
  expect((await backend.startCommandRunner(COMMAND)).env).toEqual({ A: 'b' });
});

test('a Pod that could not be deleted is tried again', async () => {
  const { backend, pods } = await mockCluster({ deletions: [forbid] });
  const runner = await backend.startRunner(RUN);
  runner.kill();
  await runner.ended;
  expect(pods.size).toBe(1);
  await backend.close();
  expect(pods.size).toBe(0);
});

test('a Pod that is slow to go is reported as lost, and not as a timeout', async () => {
  const throttle = (response) => response.writeHead(429, { 'retry-after': '6' }).end('Too many requests');
  function onLink(socket) {
    socket.send(Buffer.concat([Buffer.from(greeting().replace(/ready$/, '')), ...encodeFrame({ type: 'ready' })]));
    socket.on('message', (message) => message.includes('"spawn"') && socket.terminate());
  }
  await mockCluster({ onLink, deletions: [throttle] });
  await using sandbox = createSandbox({ kubernetes, pool: { containers: 1 } });
  const { status, error } = await sandbox.exec({ command: 'true', limits: { timeoutMs: 500 } });
  expect([status, error.name]).toEqual(['error', 'ContainerLostError']);
});

test('a Pod that says that it is not confined is refused, and is deleted', async () => {
  function onLink(socket, pod) {
    pod.status.containerStatuses[0].state = { terminated: { exitCode: 1 } };
    for (const message of [`\x02${UNCONFINED}no seccomp\n`, '\x03{}']) socket.send(Buffer.from(message));
    socket.close();
  }
  const { backend, pods } = await mockCluster({ onLink });
  await expect(backend.startRunner(RUN)).rejects.toMatchObject({ code: 'LIMIT_UNENFORCEABLE' });
  await backend.close();
  expect(pods.size).toBe(0);
});

test("another version's image is refused", async () => {
  const { backend } = await mockCluster({ onLink: (socket) => socket.send(Buffer.from(greeting('0.0.0'))) });
  await expect(backend.startRunner(RUN)).rejects.toThrow(/is of Hardwall "0.0.0"/);
});

test('what a Pod cannot enforce is refused before one is made', async () => {
  const { backend, creations } = await mockCluster();
  await expect(backend.startCommandRunner({ ...COMMAND, seccomp: '{}' })).rejects.toThrow(/own profile/);
  await using sandbox = createSandbox({ kubernetes });
  for (const compileLimits of [{ memoryMb: 1024 }, { pids: 256 }])
    await expect(sandbox.exec({ language: 'c', code: '', compileLimits })).rejects.toThrow(/compileLimits/);
  expect(creations).toEqual([]);
});

test("a compiler has its program's limits", async () => {
  const limits = [];
  const refuse = (response, create) => {
    limits.push([...create().values()][0].spec.containers[0].resources.limits.memory);
    forbid(response);
  };
  await mockCluster({ faults: [refuse] });
  await using sandbox = createSandbox({ kubernetes, pool: { containers: 1 } });
  await expect(sandbox.exec({ language: 'c', code: '', limits: { memoryMb: 64, pids: 8 } })).rejects.toThrow('Role');
  expect(limits).toEqual([`${64 + RUNNER_ALLOWANCE.memoryMb}Mi`]);
});

test('a cluster without TLS is refused', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  await expect(backendAt(`http://127.0.0.1:${server.address().port}`).prepare()).rejects.toThrow(/https address/);
});

test.for([
  ['Running', 9999, false],
  ['Pending', 170, false],
  ['Pending', 190, true],
  ['Failed', 350, false],
  ['Failed', 370, true],
])('a %s Pod, %i s after its creation, is abandoned: %s', ([phase, seconds, abandoned]) => {
  const metadata = { creationTimestamp: new Date(0).toISOString(), annotations: { 'hardwall/start-ms': '120000' } };
  const containerStatuses = [{ state: { terminated: { finishedAt: new Date(300_000).toISOString() } } }];
  expect(isAbandoned({ metadata, status: { phase, containerStatuses } }, seconds * 1000)).toBe(abandoned);
});
