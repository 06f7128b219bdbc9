import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect } from 'vitest';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { containersOf } from '../docker/support.js';
import { startDaemon } from '../support/daemon.js';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { gate, valueOf } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

let daemon, alice, bob;
beforeAll(async () => {
  if (!hasEngine) return;
  const image = await testImage();
  const options = { images: { shell: image, python: image }, docker: { pull: false }, pool: { containers: 1 } };
  daemon = await startDaemon({ ...options, policy: { trust: undefined, limits: { diskMb: 64, memoryMb: 256 } } });
  [alice, bob] = [await daemon.client('alice'), await daemon.client('bob')];
}, 600_000);
afterAll(() => daemon?.[Symbol.asyncDispose]());

const running = async () => (await containersOf(process.pid, { all: false })).map(({ Id }) => Id).join();

test("with an engine every run is untrusted, and a tenant is one identity's", async () => {
  const options = { trust: 'semi-trusted', tenant: 'same', tools: { running } };
  const results = [];
  for (const client of [alice, alice, bob]) results.push(await client.run('running()', options));
  expect(results[0]).toMatchObject({ tier: 'container', escalation: 'trust' });
  const ids = results.map(valueOf);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2]);
  expect((await fetch(`${daemon.adminUrl}/readyz`)).status).toBe(200);
});

test("the policy's ceilings hold for a Python context and its cells", async () => {
  await using python = await alice.context({ language: 'python' });
  const disk = await python.run('import shutil; shutil.disk_usage(".").total');
  expect(valueOf(disk)).toBeLessThanOrEqual(64 * 2 ** 20);
  await expect(python.run('1', { limits: { timeoutMs: 600_001 } })).rejects.toThrow(/at most 600000/);
});

test('a cancelled call keeps its slot until its container is gone', async () => {
  const wait = gate();
  const controller = new AbortController();
  const result = alice.run('wait()', { tools: { wait: wait.run }, signal: controller.signal });
  await wait.called;
  const id = await running();
  controller.abort();
  // The slot is freed as the answer is sent.
  expect((await result).status).toBe('cancelled');
  expect((await containersOf()).map(({ Id }) => Id)).not.toContain(id);
  expect(id).toHaveLength(64);
});

test('a command has its files, live output, tools and check', async () => {
  const chunks = [];
  const result = await alice.exec({
    language: 'python',
    code: 'from hardwall import tools\nprint(tools.add(1, 2))\nopen("out", "wb").write(open("in", "rb").read()[::-1])',
    files: { in: Uint8Array.of(0, 255) },
    outputs: ['out'],
    tools: { add: (a, b) => a + b },
    onOutput: ({ bytes }) => chunks.push(bytes),
    check: ({ stdout }) => stdout === '4\n',
  });
  expect(result).toMatchObject({ status: 'check-failed', stdout: '3\n', calls: [{ name: 'add', outcome: 'ok' }] });
  expect([result.files, Buffer.concat(chunks).toString()]).toEqual([{ out: Uint8Array.of(255, 0) }, '3\n']);
});

test('POST /v1/exec takes and gives bytes', async () => {
  const bytes = { $type: 'bytes', base64: 'AP8=' };
  const body = {
    language: 'shell',
    code: 'cat - a > out; exit 3',
    stdin: bytes,
    files: { a: { content: bytes, mode: 256 } },
  };
  expect(await (await daemon.post('/v1/exec', { ...body, outputs: ['out'] })).json()).toMatchObject({
    status: 'error',
    exitCode: 3,
    files: { out: { $type: 'bytes', base64: 'AP8A/w==' } },
  });
});

test("a workspace is its identity's, is sized by the policy, and ends with its connection", async () => {
  const maker = await daemon.client();
  const workspace = await maker.workspace();
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.txt'), 'copied');
  expect(await workspace.copyIn(folder)).toMatchObject({ files: 1 });
  await expect(bob.workspace({ id: workspace.id })).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  const same = await alice.workspace({ id: workspace.id });
  expect(Buffer.from(await same.readFile('a.txt')).toString()).toBe('copied');
  await expect(same.stat('none')).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
  expect((await same.exec({ language: 'shell', code: 'df -m --output=size .' })).stdout).toMatch(/\b64\n/);

  const cat = await workspace.spawn({ command: 'cat' });
  await new Blob(['through stdin']).stream().pipeTo(cat.stdin);
  expect([await text(cat.stdout), (await cat.result).status]).toEqual(['through stdin', 'ok']);
  const sleeper = await workspace.spawn({ command: 'sleep', args: ['60'] });
  await sleeper.kill();
  expect((await sleeper.result).status).toBe('cancelled');

  await maker.close();
  expect(await daemon.stats()).toMatchObject({ workspaces: 0, containers: { parked: 0 } });
  await expect(same.list()).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
});
