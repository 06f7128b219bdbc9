import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox } from 'hardwall';
import { expect } from 'vitest';
import { dockerAt } from '../docker/support.js';
import { containerTest as test } from '../support/engine.js';
import { origin, SECRET } from '../support/network.js';
import { checkout } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { hereAndThroughDaemon, python, sh, shell } from './support.js';

hereAndThroughDaemon((suite) => {
  test("a Python context's files go on in another, without its variables", async () => {
    await using first = await suite.sandbox.context({ language: 'python' });
    await first.run('n = 1; open("note", "w").write("kept")');
    const { id } = await first.workspace.snapshot();
    await using second = await suite.sandbox.context({ language: 'python', from: id });
    expect(await second.run('[open("note").read(), "n" in globals()]')).toMatchObject({ value: ['kept', false] });
    expect(await first.run('n')).toMatchObject({ value: 1 });
    await suite.sandbox.snapshots.delete(id);
  });

  test('a fork has the network and its secrets, and a snapshot has neither', async () => {
    const server = await origin((request, response) => response.end(String(request.headers.token === SECRET)));
    const network = { allow: [server.url], secrets: { TOKEN: { value: SECRET, origins: [server.url] } } };
    const ask = `import os, urllib.request as u
try: print(u.urlopen(u.Request("${server.url}", headers={"token": os.environ["TOKEN"]})).read().decode())
except KeyError: print([name for name in os.environ if "proxy" in name.lower()])`;
    await using first = await suite.sandbox.workspace({ network });
    expect(await python(first, ask)).toBe('true\n');
    await using fork = await first.fork();
    expect(await python(fork, ask)).toBe('true\n');
    const { id } = await fork.snapshot();
    await using restored = await suite.sandbox.workspace({ from: id });
    expect(await python(restored, ask)).toBe('[]\n');
    const stored = readdirSync(suite.store).map((name) => readFileSync(join(suite.store, name), 'latin1'));
    expect(stored.join()).toContain(id);
    for (const text of [SECRET, server.host, 'BEGIN CERTIFICATE']) expect(stored.join().includes(text)).toBe(false);
    await suite.sandbox.snapshots.delete(id);
  });

  test('a snapshot that cannot be made leaves nothing, and its workspace goes on', async () => {
    await using workspace = await suite.sandbox.workspace({ limits: { diskMb: 1 } });
    await sh(workspace, 'rm -r ~; mkdir -p $(seq -s/ 130)');
    await expect(workspace.snapshot()).rejects.toThrow('more than 128 deep');
    await sh(workspace, 'rm -r 1; for n in $(seq 250); do truncate -s 1M sparse$n; done');
    await expect(workspace.fork()).rejects.toThrow('sparse ones at their full length');
    expect(await suite.sandbox.snapshots.list()).toEqual([]);
    expect(await suite.sandbox.stats()).toMatchObject({ workspaces: 1 });
    expect(await workspace.exec(shell('true'))).toMatchObject({ status: 'ok' });
  });

  if (suite.remote) return;

  test('a terminal and a fork work under gVisor too', async ({ skip }) => {
    skip(!(await (await dockerAt()).info()).Runtimes.runsc, 'the engine has no runsc runtime');
    await using sandbox = createSandbox({ docker: { runtime: 'runsc' }, pool: { containers: 1 } });
    const workspace = await sandbox.workspace({ image: suite.image });
    const command = await workspace.spawn(shell('stty size | tee size', { tty: true }));
    expect(await command.result).toMatchObject({ status: 'ok', stdout: '24 80\r\n' });
    expect(await sh(await workspace.fork(), 'cat size')).toBe('24 80\n');
  });

  test('a process that is killed halfway through a snapshot leaves none', async () => {
    const store = scratchFolder();
    const file = join(store, 'snapshots.sqlite');
    const program = `
      import { statSync } from 'node:fs';
      import { createSandbox } from 'hardwall';
      const workspace = await createSandbox({ store: ${JSON.stringify(store)} }).workspace({ image: '${suite.image}' });
      await workspace.exec({ language: 'shell', code: 'head -c 200000000 /dev/zero > large' });
      const written = () => statSync(${JSON.stringify(file)}, { throwIfNoEntry: false })?.size;
      setInterval(() => written() > 8_000_000 && process.kill(process.pid, 'SIGKILL'), 1).unref();
      await workspace.snapshot();`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program], { cwd: checkout, stdio: 'inherit' });
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    expect(statSync(file).size).toBeGreaterThan(8_000_000);
    await using sandbox = createSandbox({ store });
    expect(await sandbox.snapshots.list()).toEqual([]);
  });
});
