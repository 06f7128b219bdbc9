import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, vi } from 'vitest';
import { containerTest } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import { containersOf, dockerAt, openEngine, outcomeOf, patiently, startScript } from './support.js';

const IDLE = 'console.log("up"); setInterval(() => {}, 1000)';
const ECHO = 'process.stdin.pipe(process.stdout)';

afterEach(() => void vi.unstubAllEnvs());

containerTest('stdin arrives byte for byte, with nothing before it, and the container is gone at the end', async () => {
  const container = await startScript(openEngine(), ECHO);
  const sent = 'héllo '.repeat(500_000);
  container.input.end(sent);
  const { stdout, ...end } = await outcomeOf(container);
  expect(stdout === sent).toBe(true);
  expect(end).toEqual({ cause: 'crashed', detail: 'exit code 0' });
  expect(await containersOf()).toEqual([]);
});

containerTest.for([
  ['an error', 'throw new Error("the reason")', 'crashed', /^exit code 1\n.*the reason/s],
  ['exit 137', 'process.exit(137)', 'crashed', /^exit code 137$/],
  ['an abort', 'process.abort()', 'crashed', /^exit code 13[349]/],
  ['a hog', 'const kept = []; for (let i = 0; i < 40; i++) kept.push(Buffer.alloc(1e7, 1))', 'out-of-memory', /137/],
  ['a socket', 'require("net").createServer().listen("/nowhere")', 'policy-violation', /^exit code 159/],
  ['a child process', 'require("child_process").spawn("/nowhere", { stdio: "inherit" })', 'policy-violation', /159/],
])('the end is explained: %s', async ([, script, cause, detail]) => {
  expect(await outcomeOf(startScript(openEngine(), script))).toMatchObject({
    cause,
    detail: expect.stringMatching(detail),
  });
});

containerTest('what was written before a kill is delivered', async () => {
  const container = await startScript(openEngine(), 'require("fs").writeSync(1, "last words"); for (;;);');
  await once(container.output, 'readable');
  container.kill();
  container.kill();
  expect(await outcomeOf(container)).toMatchObject({ cause: 'killed', stdout: 'last words' });
  container.input.write('too late');
});

containerTest('a flood that nobody reads is held back, and does not hold up the kill', async () => {
  const flood = 'const chunk = Buffer.alloc(65536); (function more() { process.stdout.write(chunk, more) })()';
  const container = await startScript(openEngine(), flood);
  await vi.waitUntil(() => container.output.readableLength > 0, patiently);
  await sleep(300);
  expect(container.output.readableLength).toBeLessThan(1 << 20);
  container.kill();
  expect((await container.ended).cause).toBe('killed');
  expect(await containersOf()).toEqual([]);
});

containerTest('a container that something else removes ends as crashed', async () => {
  const container = await startScript(openEngine(), IDLE);
  const [{ Id }] = await containersOf();
  await (await dockerAt()).getContainer(Id).remove({ force: true });
  expect((await container.ended).cause).toBe('crashed');
});

containerTest('a start that fails gives the reason and leaves nothing', async () => {
  await expect(startScript(openEngine(), '', { command: ['/absent'] })).rejects.toMatchObject({
    code: 'RUNNER_UNAVAILABLE',
    message: expect.stringContaining('/absent'),
  });
  expect(await containersOf()).toEqual([]);
});

containerTest.for([0, 20, 100, 300])('closing %i ms into some starts leaves nothing', async (delay) => {
  const engine = openEngine();
  await engine.prepare();
  const starts = Promise.allSettled([1, 2, 3].map(() => startScript(engine, IDLE)));
  await sleep(delay);
  await engine.close();
  expect(await containersOf()).toEqual([]);
  for (const { value, reason } of await starts) {
    expect(value ? (await value.ended).cause : reason.code).toMatch(/^(killed|SANDBOX_CLOSED)$/);
  }
  await expect(engine.prepare()).rejects.toMatchObject({ code: 'SANDBOX_CLOSED' });
});

containerTest(
  'live containers have different uids, and one is used again only when its container is gone',
  async () => {
    const engine = openEngine({ uidBase: 31_000 });
    const start = async () => {
      const container = await startScript(
        engine,
        'console.log(process.getuid() + ":" + process.getgid()); process.stdin.resume()',
      );
      return { container, ids: String((await once(container.output, 'data'))[0]).trim() };
    };
    const [first, second] = await Promise.all([start(), start()]);
    expect([first.ids, second.ids].sort()).toEqual(['31000:31000', '31001:31001']);
    first.container.kill();
    await first.container.ended;
    expect((await start()).ids).toBe(first.ids);
  },
);

containerTest('an ssh:// engine is reached through the ssh command', async () => {
  // Stands in for ssh and the far machine: it runs the remote command here.
  const folder = scratchFolder();
  const script = `#!/bin/sh\nwhile [ "$1" != docker ]; do shift; done\nDOCKER_HOST='${process.env.DOCKER_HOST}' exec "$@"\n`;
  writeFileSync(join(folder, 'ssh'), script, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}${delimiter}${process.env.PATH}`);
  const container = await startScript(openEngine({ host: 'ssh://me@engine.invalid' }), ECHO);
  container.keepAlive(false);
  container.input.write('there and back');
  expect(String((await once(container.output, 'data'))[0])).toBe('there and back');
  container.kill();
  expect((await container.ended).cause).toBe('killed');
  expect(await containersOf()).toEqual([]);
});

containerTest(
  'close() does not wait for ever on an engine that hangs, and the reaper finishes its work',
  async ({ skip }) => {
    skip(!process.env.DOCKER_HOST.startsWith('unix://'), 'the relay needs an engine on a socket');
    let hung = false;
    const host = join(scratchFolder(), 'relay');
    const relay = createServer({ allowHalfOpen: true }, (client) => {
      client.on('error', () => {});
      if (hung) return void client.resume();
      const upstream = connect(process.env.DOCKER_HOST.slice('unix://'.length)).on('error', () => {});
      client
        .on('close', () => upstream.destroy())
        .pipe(upstream)
        .pipe(client);
    });
    await once(relay.listen(host), 'listening');
    onTestFinished(() => void relay.close());

    const engine = openEngine({ host, closeMs: 200 });
    await startScript(engine, IDLE);
    hung = true;
    await engine.close();
    hung = false;
    await expect.poll(() => containersOf(), patiently).toEqual([]);
  },
);
