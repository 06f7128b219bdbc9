import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from 'hardwall';
import { afterAll, beforeAll, expect } from 'vitest';
import { stderrNote } from '../../packages/adapters/src/shell-line.js';
import { commandToText } from '../../packages/adapters/src/text/command.js';
import { startDaemon } from '../support/daemon.js';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { hereAndThroughDaemon, sh, shell, textOf } from './support.js';

hereAndThroughDaemon((suite) => {
  let workspace;
  const asked = [];
  const tools = { add: tool({ needsApproval: true, run: ({ a, b }) => a + b }) };
  beforeAll(async () => {
    if (hasEngine) workspace = await suite.sandbox.workspace({ tools, approve: ({ name }) => asked.push(name) > 0 });
  });
  afterAll(() => workspace?.close());
  async function spawn(request) {
    const command = await workspace.spawn(request);
    const writer = command.stdin.getWriter();
    return { ...command, writer, until: textOf(command.stdout), type: (text) => writer.write(Buffer.from(text)) };
  }

  test("a workspace's tools and approve are its commands' defaults, also when it is found by id", async () => {
    const call = { language: 'python', code: 'from hardwall import tools\nprint(tools.add({"a": 1, "b": 2}))' };
    expect(await workspace.exec(call)).toMatchObject({ stdout: '3\n' });
    expect(await (await suite.sandbox.workspace({ id: workspace.id })).exec(call)).toMatchObject({ stdout: '3\n' });
    expect(await workspace.exec({ ...call, tools: { add: () => 'own' } })).toMatchObject({ stdout: 'own\n' });
    expect(asked).toEqual(['add', 'add']);
    await expect(suite.sandbox.workspace({ tools: { add: 1 } })).rejects.toMatchObject({ code: 'INVALID_OPTIONS' });
  });

  test('kill sends the signal that was named, and with none it cancels', async () => {
    const loop = 'trap "echo hup" HUP; trap "exit 7" INT; echo ready; while :; do read line; done';
    const command = await spawn(shell(loop));
    await command.until(/ready/);
    for (const wrong of ['INT', 'SIGNOPE'])
      await expect(command.kill(wrong)).rejects.toThrow("expected a signal's name");
    await command.kill('SIGHUP');
    await command.until(/hup/);
    await command.kill('SIGINT');
    expect(await command.result).toMatchObject({ status: 'error', exitCode: 7 });
    await command.kill('SIGINT');

    const [named, plain] = [await spawn(shell('exec sleep 60')), await spawn(shell('exec sleep 60'))];
    await Promise.all([named.kill('SIGTERM'), plain.kill(new Event('abort'))]);
    expect(await named.result).toMatchObject({ status: 'error', signal: 'SIGTERM' });
    expect(await plain.result).toMatchObject({ status: 'cancelled' });
    const listener = await spawn(shell('exec sleep 60'));
    // As a WebSocket's `close` event would call it.
    await listener.kill(1000);
    expect(await listener.result).toMatchObject({ status: 'cancelled' });
  });

  test('a terminal has a size that can change, job control, Ctrl-C and Ctrl-D', async () => {
    const bash = { command: 'bash', args: ['--norc', '-i'], env: { PS1: 'prompt> ' } };
    const { until, type, resize, result, writer } = await spawn({ ...bash, tty: { columns: 100, rows: 30 } });
    expect(await until(/^[^]*prompt> /)).not.toContain('job control');
    await type('stty size </dev/tty; echo $TERM >&2\n');
    await until(/30 100\r\nxterm-256color\r\n/);
    await resize({ columns: 50, rows: 10 });
    await type('stty size; sh -c "echo sleep\\ing; exec sleep 60"\n');
    await until(/10 50\r\nsleeping/);
    await type('\x03');
    await until(/prompt> /);
    await type('echo status $?\n');
    await until(/status 130\r\n[^]*prompt> /);
    await writer.close();
    expect(await result).toMatchObject({ status: 'ok', stderr: '' });
  });

  test("a terminal loses none of a program's output, and unread input does not block the runner", async () => {
    const counted = await workspace.spawn(shell('stty size; seq 20000', { tty: true }));
    const lines = Array.from({ length: 20_000 }, (_, at) => `${at + 1}\r\n`);
    expect((await counted.result).stdout).toBe(`24 80\r\n${lines.join('')}`);

    const deaf = await spawn(shell('stty raw -echo; echo ready; exec sleep 60', { tty: true }));
    await deaf.until(/ready/);
    const typing = deaf.type('x'.repeat(500_000)).catch((error) => error.message);
    expect(await sh(workspace, 'ls /dev/pts')).toMatch(/^\d+\nptmx\n$/);
    await deaf.kill();
    expect(await typing).toContain('no longer reading');
    expect(await (await workspace.spawn({ command: 'missing', tty: true })).result).toMatchObject({ exitCode: 127 });
    expect(await sh(workspace, 'ls /dev/pts')).toBe('ptmx\n');

    const piped = await workspace.spawn(shell('tty'));
    await expect(piped.resize({ columns: 1, rows: 1 })).rejects.toThrow('has no terminal');
    expect((await piped.result).stdout).toBe('not a tty\n');
    await expect(workspace.spawn(shell('', { tty: { columns: 0, rows: 1 } }))).rejects.toThrow('tty');
  });

  test('a result says when its end killed background processes, alone or beside another command', async () => {
    async function check() {
      const result = await workspace.exec(shell('sleep 60 & setsid sleep 60 & echo started'));
      expect(result).toMatchObject({ status: 'ok', backgroundKilled: 2, warning: expect.stringContaining('spawn') });
      expect(commandToText(result, [], 1000)).toContain('2 background processes were killed');
      expect(stderrNote(result)).toContain('2 background processes were killed');
      expect(await workspace.exec(shell('true & wait; seq 9 | head -1'))).not.toHaveProperty('warning');
    }
    await check();
    const other = await spawn(shell('sleep 60 & echo ready; wait'));
    await other.until(/ready/);
    await check();
    await other.kill();
    expect(await other.result).not.toHaveProperty('warning');
  });

  test('a service outlives the time limits, and ends with its workspace', async () => {
    const own = await suite.sandbox.workspace({ limits: { timeoutMs: 100, cpuMs: 50, idleMs: 1000 } });
    const spin = 'import time\nwhile time.process_time() < 0.2: pass\nprint("done")';
    const finished = await own.spawn({ language: 'python', code: spin, service: true });
    const endless = await own.spawn(shell('exec sleep 600', { service: true }));
    await expect(own.spawn(shell('', { service: true, limits: { timeoutMs: 5 } }))).rejects.toThrow('no deadline');
    for (let ended; !ended; await own.list()) ended = await Promise.race([finished.result, sleep(100)]);
    expect(await finished.result).toMatchObject({ status: 'ok', stdout: 'done\n' });
    expect(await endless.result).toMatchObject({ status: 'cancelled' });
    await expect(own.list()).rejects.toThrow('limits.idleMs');
  });

  if (suite.remote)
    test('a daemon refuses a service unless its policy allows them', async () => {
      await using daemon = await startDaemon({ policy: { images: [suite.image] } });
      await using client = await daemon.client();
      await using own = await client.workspace({ image: suite.image });
      await expect(own.spawn(shell('true', { service: true }))).rejects.toThrow(/INVALID_OPTIONS.*policy.services/);
    });
});
