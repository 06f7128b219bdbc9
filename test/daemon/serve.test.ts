import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { connect } from 'hardwall/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, folderWith, startCli } from '../support/cli.js';
import { startDaemon } from '../support/daemon.js';
import { isRunning, runnersOf } from '../support/processes.js';
import { gate, valueOf } from '../support/programs.js';

const SERVE = ['serve', '--port', '0', '--trust', 'semi-trusted'];

async function started(flags, options) {
  const { child, done } = startCli([...SERVE, ...flags], options);
  onTestFinished(() => void child.kill('SIGKILL'));
  const madeKey = new Promise((resolve) => child.stderr.once('data', (text) => resolve(/hw_\S+/.exec(text)?.[0])));
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  return { child, done, madeKey, ...JSON.parse(line) };
}

test.runIf(process.platform === 'linux')(
  'SIGTERM drains and leaves nothing, and no log or runner has a secret',
  async () => {
    const apiKey = 'SECRET-key-0123456789';
    const { child, done, url, adminUrl } = await started([], { env: { HARDWALL_API_KEY: apiKey } });
    expect([url, adminUrl]).toEqual(Array(2).fill(expect.stringMatching(/^http:\/\/127\.0\.0\.1:/)));
    await expect(connect(url, { apiKey: 'SECRET-wrong' })).rejects.toThrow(/UNAUTHORIZED/);
    await using client = await connect(url, { apiKey });
    await client.run('console.log("SECRET"); throw new Error(input)', { input: 'SECRET', tenant: 'SECRET' });
    await client.run('1', { globals: { SECRET: 1 }, tools: { SECRET() {} } }).catch(() => {});
    await client.context();
    const wait = gate();
    const running = client.run('wait("SECRET")', { tools: { wait: wait.run } });
    await wait.called;
    const pids = runnersOf(child.pid);
    expect(pids.length).toBeGreaterThan(1);
    for (const pid of pids)
      expect(['environ', 'cmdline'].map((file) => readFileSync(`/proc/${pid}/${file}`)).join()).not.toContain('SECRET');

    child.kill('SIGTERM');
    await vi.waitFor(async () => expect((await fetch(`${adminUrl}/readyz`)).status).toBe(503), 10_000);
    wait.open('SECRET');
    expect(valueOf(await running)).toBe('SECRET');
    const { code, stdout, stderr } = await done;
    expect([code, stderr, pids.filter(isRunning)]).toEqual([0, '', []]);
    expect(stdout).not.toContain('SECRET');
    const records = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(records).toContainEqual(expect.objectContaining({ identity: 'default', op: 'run', status: 'error' }));
    expect(records.at(-1).event).toBe('stopped');
  },
);

test('with no key, one is made and shown once, outside the log', async () => {
  const { child, done, url, madeKey } = await started([], { env: { HARDWALL_API_KEY: '' } });
  const apiKey = await madeKey;
  await (await connect(url, { apiKey })).close();
  child.kill('SIGINT');
  const { stdout, stderr } = await done;
  expect([stdout.includes(apiKey), stderr.split(apiKey).length]).toEqual([false, 2]);
});

test('a file of keys and a config are read as an editor saves them', async () => {
  using folder = folderWith({
    keys: '\ufeff# the team\r\n\r\nalice\told-0123456789abcdef\r\nalice new-0123456789abcdef # rotated\r\nbare-0123456789abcdef',
    config: '\ufeff{ // small\r\n "policy": { "limits": { "memoryMb": 64 }, } }',
  });
  const { url } = await started(['--keys', 'keys', '--config', 'config'], { cwd: folder.path });
  for (const name of ['old', 'new', 'bare']) {
    await using client = await connect(url, { apiKey: `${name}-0123456789abcdef` });
    await expect(client.run('1', { limits: { memoryMb: 65 } })).rejects.toThrow(/at most 64/);
  }
});

test.for([
  ['--keys', 'a b SECRET', /file:1: expected an identity/],
  ['--keys', 'alice ', /file:1: .*at least 16/],
  ['--keys', 'alice #SECRET-0123456789', /file:1: .*start with #/],
  ['--keys', 'SECRET-0123456789 alice', /file:1: expected an identity, then a key/],
  ['--keys', '# none', /has no key/],
  ['--config', '{\n"policy": }', /file:2: this is not valid JSON/],
  ['--config', '{"policy":{"concurency":1}}', /policy.concurency is not an option/],
])('%s with %j says what is wrong', async ([flag, content, message]) => {
  using folder = folderWith({ file: content });
  const { code, stderr } = await cli([...SERVE, flag, 'file'], { cwd: folder.path });
  expect([code, stderr, stderr.includes('SECRET')]).toEqual([2, expect.stringMatching(message), false]);
});

test('a port that is taken is named', async () => {
  await using daemon = await startDaemon();
  const { code, stderr } = await cli([...SERVE, '--admin-port', String(daemon.port)]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`port ${daemon.port} (EADDRINUSE)`)]);
});

test('SIGTERM ends a daemon whose log nobody reads', async () => {
  const { child, url } = await started([], { env: { HARDWALL_API_KEY: 'key-0123456789abcdef' } });
  child.stdout.removeAllListeners('data').pause();
  await using client = await connect(url, { apiKey: 'key-0123456789abcdef' });
  // Their log lines are more than the pipe can hold.
  for (let round = 0; round < 10; round++) await Promise.all(Array.from({ length: 500 }, () => client.stats()));
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
