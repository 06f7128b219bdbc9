import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { connect as dial, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect } from 'hardwall/client';
import { afterAll, beforeAll, describe, expect, vi } from 'vitest';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { pythonTool } from '../../scripts/python-tools.mjs';
import { apiOf } from '../support/api.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { loopbackServer } from '../support/http.js';
import { checkout } from '../support/processes.js';

const store = mkdtempSync(join(tmpdir(), 'hardwall-http-'));
let daemon, alice, bob, image, site, other, workspace;
beforeAll(async () => {
  if (!hasEngine) return;
  image = await testImage();
  [site, other] = await Promise.all([1, 2].map(() => loopbackServer((_, response) => response.end('hello'))));
  const policy = { network: { allow: [`${site.origin}/`] } };
  daemon = await startDaemon({ store, images: { python: image, shell: image }, docker: { pull: false }, policy });
  [alice, bob] = [apiOf(daemon), apiOf(daemon, 'bob')];
  workspace = `/v1/workspaces/${(await alice.post('/v1/workspaces', { image, limits: { transferBytes: 2 ** 23 } })).id}`;
}, 600_000);
afterAll(async () => {
  for (const opened of [daemon, site, other]) await opened?.[Symbol.asyncDispose]();
  rmSync(store, { recursive: true });
});

const tools = { price: { input: { type: 'object', required: ['item'] } } };
const shell = (code, path = workspace) => alice.post(`${path}/exec`, { language: 'shell', code });

describe('files', () => {
  test('they go in and come out as they are, under any name', async () => {
    for (const [name, bytes] of [
      ['a b/é%#?.bin', randomBytes(3_000_001)],
      ['empty', Buffer.alloc(0)],
    ]) {
      const path = `${workspace}/files/${name.split('/').map(encodeURIComponent).join('/')}`;
      expect(await alice.put(path, bytes)).toBe(204);
      expect((await shell(`wc -c < '${name}'`)).stdout.trim()).toBe(String(bytes.length));
      expect((await alice.get(path)).equals(bytes)).toBe(true);
    }
  });

  test('an upload reaches the container as it is sent, and one that is cut short leaves the old file', async () => {
    const path = `${workspace}/files/up/file`;
    await alice.put(path, 'old');
    const leave = new AbortController();
    const body = new ReadableStream({ start: (controller) => controller.enqueue(new Uint8Array(100_000)) });
    const sending = alice.put(path, body, { signal: leave.signal }).catch(({ name }) => name);
    await vi.waitFor(async () => expect((await shell('cat up/.h* | wc -c')).stdout).toBe('100000\n'), 20_000);
    leave.abort();
    expect(await sending).toBe('AbortError');
    await vi.waitFor(async () => expect((await shell('ls -A up; cat up/file')).stdout).toBe('file\nold'), 20_000);
  });

  test('what cannot be read or written is refused', async () => {
    await shell('mkdir folder; mkfifo fifo; ln -s /etc/passwd link; truncate -s 9M large');
    const statusOf = async (name) => (await alice.get(`${workspace}/files/${name}`)).refused;
    const names = ['missing', 'folder', 'fifo', 'link', 'large', '..%2F..%2Fetc%2Fpasswd', 'a%00b'];
    expect(await Promise.all(names.map(statusOf))).toEqual([404, 400, 400, 400, 400, 400, 400]);
    const put = async (name, body) => (await alice.put(`${workspace}/files/${name}`, body)).refused;
    const tooMuch = new Blob([new Uint8Array(2 ** 23 + 1)]);
    expect([
      await put('folder', 'x'),
      await put('link', 'x'),
      await put('big', tooMuch),
      await put('big', tooMuch.stream()),
    ]).toEqual([400, 400, 413, 400]);
    expect(await statusOf('big')).toBe(404);
  });
});

test('another identity cannot tell that a workspace exists', async () => {
  await alice.put(`${workspace}/files/mine`, 'x');
  const tries = (path) =>
    Promise.all([
      bob.post(`${path}/exec`, { command: 'true' }),
      bob.get(`${path}/files/mine`),
      bob.put(`${path}/files/mine`, 'y'),
      bob.delete(path),
    ]);
  const answers = await tries(workspace);
  expect(answers.map(({ refused }) => refused)).toEqual([404, 404, 404, 404]);
  expect(answers).toEqual(await tries('/v1/workspaces/none'));
});

test("a snapshot is its identity's, and opens on another daemon only within that one's policy", async () => {
  const origin = `/v1/workspaces/${(await alice.post('/v1/workspaces', { image, files: { a: 'saved' } })).id}`;
  const snapshot = await alice.post(`${origin}/snapshot`);
  const fork = `/v1/workspaces/${(await alice.post(`${origin}/fork`)).id}`;
  expect(await alice.delete(origin)).toBe(204);
  expect(String(await alice.get(`${fork}/files/a`))).toBe('saved');

  const [from, path] = [snapshot.id, `/v1/snapshots/${snapshot.id}`];
  const stolen = [await bob.post('/v1/workspaces', { from }), await bob.delete(path), await bob.post(`${fork}/fork`)];
  expect(stolen.map(({ refused }) => refused)).toEqual([404, 404, 404]);
  expect([await alice.get('/v1/snapshots'), await bob.get('/v1/snapshots')]).toEqual([
    { snapshots: [snapshot] },
    { snapshots: [] },
  ]);

  await using strict = await startDaemon({
    store,
    docker: { pull: false },
    policy: { images: [image], limits: { diskMb: 100 }, snapshotBytes: 0 },
  });
  const there = apiOf(strict);
  expect((await there.post('/v1/workspaces', { from })).message).toMatch(/policy\.limits\.diskMb/);
  const { id } = await there.post('/v1/contexts', { from, language: 'python', limits: { diskMb: 100 } });
  expect((await there.post(`/v1/contexts/${id}/run`, { code: 'open("a").read()' })).value).toBe('saved');
  expect(await there.post(`/v1/workspaces/${id}/snapshot`)).toMatchObject({ refused: 429 });
  expect([await alice.delete(fork), await alice.delete(path), await alice.delete(path)]).toMatchObject([
    204,
    204,
    { refused: 404 },
  ]);
});

test("a command's output comes as it is written, and its call to a tool pauses it", async () => {
  const code = `import os, time
from hardwall import tools
os.write(1, b"caf\\xc3"); time.sleep(0.05); os.write(1, b"\\xa9")
while not os.path.exists("seen"): time.sleep(0.01)
print(tools.price({"item": "tea"}))`;
  let [text, paused] = [''];
  for await (const [event, data] of alice.events(`${workspace}/exec`, { language: 'python', code, tools })) {
    if (event === 'result') paused = data;
    else if ((text += data.text) === 'café') await alice.put(`${workspace}/files/seen`, '');
  }
  expect(paused).toMatchObject({ status: 'paused', pending: [{ name: 'price', args: [{ item: 'tea' }] }] });
  expect(await alice.resume(paused, { value: 3 })).toMatchObject({ status: 'ok', stdout: 'café3\n' });
});

test('a Python context has tools, displays and files, within the policy', async () => {
  expect(await alice.post('/v1/contexts', { language: 'python', image: 'other' })).toMatchObject({ refused: 400 });
  const { id } = await alice.post('/v1/contexts', { language: 'python', tools, globals: { count: 2 } });
  const run = (code, more) => alice.post(`/v1/contexts/${id}/run`, { code, ...more });
  await alice.put(`/v1/workspaces/${id}/files/order.txt`, 'tea');
  const paused = await run('total = count * await price(item=open("order.txt").read())');
  expect(paused.pending).toMatchObject([{ args: [{ item: 'tea' }] }]);
  await alice.resume(paused, { value: 3 });
  expect(await run('display({"image/png": b"\\x00\\xff"}, raw=True); total')).toMatchObject({
    value: 6,
    displays: [{ 'image/png': { $type: 'bytes', base64: 'AP8=' } }, { 'text/plain': '6' }],
  });
  expect(await run('1', { limits: { timeoutMs: 1e9 } })).toMatchObject({ refused: 400 });
  expect([await alice.delete(`/v1/workspaces/${id}`), await run('1')]).toMatchObject([204, { refused: 404 }]);
});

test('a single cell and a single command pause too', async () => {
  const cell = await alice.post('/v1/run', { language: 'python', code: 'await price(item=1)', tools });
  expect((await alice.resume(cell, { value: 4 })).value).toBe(4);
  const code = 'from hardwall import tools\ntools.price({"item": 1})';
  const command = await alice.post('/v1/exec', { language: 'python', code, tools });
  expect((await alice.resume(command, { error: 'sold out' })).stderr).toContain('sold out');
});

test('a container reaches only the origins that the policy lists', async () => {
  const get = (origin) => ({
    language: 'python',
    code: `import urllib.request as u; print(u.urlopen("${origin}").read())`,
  });
  const network = { allow: [site.origin] };
  expect((await alice.post(`${workspace}/exec`, { ...get(site.origin), network })).stdout).toBe("b'hello'\n");

  const wider = { allow: [site.origin, { origin: other.origin }] };
  const python = { language: 'python', network: wider };
  const requests = [
    ['/v1/exec', { ...get(other.origin), network: wider }],
    [`${workspace}/exec`, { ...get(other.origin), network: wider }],
    ['/v1/workspaces', python],
    ['/v1/contexts', python],
    ['/v1/run', { ...python, code: '1' }],
  ];
  await using byDefault = await startDaemon();
  for (const [path, body] of requests) {
    expect(await alice.post(path, body), path).toMatchObject({
      refused: 400,
      message: expect.stringMatching(/policy\.network\.allow/),
    });
  }
  expect(await apiOf(byDefault).post('/v1/exec', { ...get(site.origin), network })).toMatchObject({
    refused: 400,
    message: expect.stringMatching(/allows none/),
  });
  expect(other.requests).toEqual([]);
});

test("with keepSessions, a Node client's sessions outlive its connection", async () => {
  const sockets = new Set();
  await using proxy = createServer((near) => {
    const far = dial(daemon.port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      sockets.add(
        from
          .on('error', () => {})
          .on('close', () => to.destroy())
          .pipe(to),
      );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const open = (options) => connect(`http://127.0.0.1:${proxy.address().port}`, { apiKey: KEYS.alice, ...options });
  await using keeping = await open({ keepSessions: true });
  await using plain = await open();
  const kept = await keeping.workspace({ image, files: { a: 'kept' }, network: { allow: [other.origin] } });
  const fork = await kept.fork();
  const [context, lost] = [await keeping.context(), await plain.context()];
  await context.run('let n = 42');

  const interrupted = kept.exec({
    command: 'sh',
    args: ['-c', 'echo; sleep 60'],
    onOutput: () => sockets.forEach((socket) => socket.destroy()),
  });
  await expect(interrupted).rejects.toMatchObject({ code: 'CONNECTION_LOST' });
  await vi.waitFor(async () => expect((await daemon.stats()).sessions).toBe(1), 20_000);
  await expect(lost.run('1')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  expect((await context.run('n')).value).toBe(42);
  const code = `import urllib.request as u; print(open("a").read(), u.urlopen("${other.origin}").status)`;
  expect((await kept.exec({ language: 'python', code })).stdout).toBe('kept 200\n');

  expect(await fork.list()).toMatchObject([{ name: 'a' }]);

  await Promise.all([context.close(), fork.close()]);
  await keeping.close();
  expect((await shell('cat a', `/v1/workspaces/${kept.id}`)).stdout).toBe('kept');
  expect(await alice.delete(`/v1/workspaces/${kept.id}`)).toBe(204);
  expect((await daemon.stats()).sessions).toBe(0);
});

test('the Python example gives programs its functions, and keeps sessions', async ({ skip }) => {
  skip(!existsSync(pythonTool('python')), 'httpx is not installed (`npm run lint:python` installs it)');
  const before = await daemon.stats();
  const args = ['-B', join(checkout, 'examples/python/app.py'), daemon.url];
  const { stdout } = await promisify(execFile)(pythonTool('python'), args, { env: { HARDWALL_API_KEY: KEYS.bob } });
  expect(stdout.trimEnd().split('\n')).toEqual([
    'run: 6',
    "a tool's error: KeyError",
    'a bad argument: ToolInputError',
    'JavaScript: 7',
    "Python: ['the total is 12']",
    String.raw`workspace: b'cake\ntea\n'`,
    'a refusal: 404 FILE_NOT_FOUND',
  ]);
  expect(await daemon.stats()).toMatchObject({ sessions: before.sessions, workspaces: before.workspaces });
});
