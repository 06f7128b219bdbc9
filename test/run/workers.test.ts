import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { isRunning, runnersOf, runScript } from '../support/processes.js';
import { gate, tools, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

test('500 runs at once all get their own answers', async () => {
  await using sandbox = leakChecked({ tools });
  const inputs = Array.from({ length: 500 }, (_, n) => n);
  const results = await Promise.all(inputs.map((input) => sandbox.run('echo(input)', { input })));
  expect(results.map(valueOf)).toEqual(inputs);
});

test('the queue is bounded, and waiting in it is not charged to a run', async () => {
  await using sandbox = leakChecked({ tools, pool: { isolates: 1, queue: 1 } });
  const runs = [sandbox.run('slow(1200)'), sandbox.run('1', { limits: { timeoutMs: 1000 } }), sandbox.run('2')];
  const [, queued, refused] = await Promise.allSettled(runs);
  expect(refused.reason).toMatchObject({ code: 'QUEUE_OVERFLOW', retryable: true });
  expect(queued.value.value).toBe(1);
  expect(queued.value.usage.queueMs).toBeGreaterThan(1100);
});

test.for([
  ['an error', new Error('no')],
  ['something that cannot be made a string', Object.create(null)],
])('a listener that throws %s is a warning, and the run goes on', async ([, thrown]) => {
  const onLog = () => {
    throw thrown;
  };
  await using sandbox = leakChecked();
  using warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  expect(valueOf(await sandbox.run('console.log(1); 2', { onLog }))).toBe(2);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('onLog threw'), 'HardwallWarning');
});

test('the default sandbox survives a second copy of the module', async () => {
  const { stdout } = await runScript(`
    const url = import.meta.resolve('hardwall');
    const copies = [await import(url), await import(url + '?reloaded')];
    await copies[0].run('1');
    const before = globalThis[Symbol.for('hardwall.defaultSandbox')];
    console.log((await copies[1].run('2')).value, before === globalThis[Symbol.for('hardwall.defaultSandbox')]);`);
  expect(stdout).toBe('2 true\n');
});

test("the caller's process loads no addon, parser, dockerode or framework for a local run", async () => {
  const { stdout } = await runScript(`
    import { registerHooks } from 'node:module';
    const loaded = [];
    registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    await (await import('hardwall')).run('1');
    console.log(JSON.stringify([...loaded, ...process.report.getReport().sharedObjects]));`);
  const loaded = JSON.parse(stdout);
  expect(loaded.some((url) => url.includes('/zod/'))).toBe(true);
  expect(
    loaded.filter((url) =>
      /isolated-vm|acorn|sucrase|docker|tar-stream/.test(url.split('node_modules').slice(1).join()),
    ),
  ).toEqual([]);
  // dockerode is bundled, so it shows in a chunk's text and not in its name.
  const chunks = loaded.filter((url) => url.startsWith('file:') && !url.includes('node_modules'));
  expect(chunks.filter((url) => readFileSync(new URL(url), 'utf8').includes('docker-modem'))).toEqual([]);
  const frameworks = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).peerDependencies);
  expect(frameworks.filter((name) => loaded.some((url) => url.includes(`/node_modules/${name}/`)))).toEqual([]);
});

onBothTiers(({ test, trust }) => {
  test('an idle sandbox does not keep its process alive, and a busy one does', async () => {
    const { stdout } = await runScript(`
      import { createSandbox } from 'hardwall';
      const sandbox = createSandbox({ trust: '${trust}', pool: { isolates: 2, containers: 2 } });
      await sandbox.warm();
      const context = await sandbox.context();
      const late = 'await new Promise((done) => setTimeout(done, 100)); 1';
      console.log((await sandbox.run(late)).value, (await context.run(late)).value);`);
    expect(stdout).toBe('1 1\n');
  });

  test('warm fills the pool', async () => {
    await using sandbox = leakChecked({ pool: { isolates: 2, containers: 2 } });
    await sandbox.warm(trust === 'untrusted' ? 'container' : 'isolate');
    const { isolates, containers } = await sandbox.stats();
    expect([isolates.idle, containers.idle]).toEqual(trust === 'untrusted' ? [0, 2] : [2, 0]);
  });

  test('close rejects running, queued and later calls', async () => {
    const sandbox = leakChecked({ trust, pool: { isolates: 1, containers: 1 } });
    const wait = gate();
    const runs = Promise.allSettled([
      sandbox.run('console.log(1); await wait()', { tools: { wait: wait.run } }),
      sandbox.run('1'),
    ]);
    await wait.called;
    await sandbox.close();
    expect(await runs).toMatchObject([
      { reason: { code: 'SANDBOX_CLOSED', logs: [{ text: '1' }], calls: [{ outcome: 'unknown' }] } },
      { reason: { code: 'SANDBOX_CLOSED' } },
    ]);
    for (const call of [sandbox.run('1'), sandbox.warm(), sandbox.context()]) {
      await expect(call).rejects.toMatchObject({ code: 'SANDBOX_CLOSED' });
    }
  });
});

describe.runIf(process.platform === 'linux')('local workers', () => {
  test('start on first use, with an empty environment, and are gone after close', async () => {
    const sandbox = leakChecked();
    expect(runnersOf()).toEqual([]);
    await sandbox.run('1');
    const [pid] = runnersOf();
    expect(readFileSync(`/proc/${pid}/environ`, 'utf8')).toBe('');
    await sandbox.close();
    expect(isRunning(pid)).toBe(false);
  });

  test('serve one run each, so that a kill costs no other run, and are replaced', async () => {
    await using sandbox = leakChecked({ pool: { isolates: 2 } });
    const wait = gate();
    const other = sandbox.run('wait()', { tools: { wait: wait.run } });
    await wait.called;
    expect((await sandbox.run('for (;;);', { limits: { timeoutMs: 100 } })).status).toBe('timeout');
    wait.open('unharmed');
    expect(valueOf(await other)).toBe('unharmed');
    await vi.waitFor(async () => expect((await sandbox.stats()).isolates.idle).toBe(2), 10_000);
  });

  test('sleep while they wait for a slow tool, even after many quick calls', async () => {
    const wait = gate();
    await using sandbox = leakChecked({ pool: { isolates: 1 }, tools: { ...tools, wait: wait.run } });
    const running = sandbox.run('for (let n = 0; n < 500; n++) await echo(n); wait()', {
      limits: { timeoutMs: 50_000 },
    });
    await wait.called;
    const words = readFileSync(`/proc/${runnersOf()[0]}/cmdline`, 'utf8').split('\0');
    expect(words.includes('poll')).toBe(availableParallelism() > 1);
    // A main thread that went on polling would be asleep only for moments, while it waits for a garbage collection.
    const status = `/proc/${runnersOf()[0]}/status`;
    await vi.waitFor(async () => {
      for (let sample = 0; sample < 10; sample++) {
        expect(readFileSync(status, 'utf8')).toMatch(/^State:\s+S/m);
        await sleep(3);
      }
    }, 10_000);
    wait.open('awake');
    expect(valueOf(await running)).toBe('awake');
  });

  test('retire by resident memory, and after 1,000 runs', async () => {
    await using sandbox = leakChecked({ pool: { isolates: 1 }, tools: { pid: () => runnersOf()[0] } });
    const pidAfter = async (code, limits?) => valueOf(await sandbox.run(`${code}; pid()`, { limits }));
    const first = await pidAfter('globalThis.kept = new Uint8Array(2e8).fill(1)', { memoryMb: 256 });
    const second = await pidAfter('');
    expect(second).not.toBe(first);
    for (let n = 2; n < 1000; n++) await sandbox.run('1');
    expect(await pidAfter('')).toBe(second);
    expect(await pidAfter('')).not.toBe(second);
  });

  test('retire by the memory that parsing took, so that the next run is not blamed for it', async () => {
    await using sandbox = leakChecked({ pool: { isolates: 1 }, tools: { ...tools, pid: () => runnersOf()[0] } });
    const first = valueOf(await sandbox.run('pid()'));
    const { error } = await sandbox.run(`${'a;'.repeat(100_000)} @@`, { limits: { memoryMb: 512 } });
    expect(error.name).toBe('SyntaxError');
    const next = await sandbox.run('await slow(50); pid()', { limits: { memoryMb: 16 } });
    expect(next.status).toBe('ok');
    expect(next.value).not.toBe(first);
  });

  test('that cannot be spawned give the reason, and later ones work', async () => {
    const { stdout } = await runScript(`
      import { execFileSync } from 'node:child_process';
      import { closeSync, openSync } from 'node:fs';
      import { run } from 'hardwall';
      execFileSync('prlimit', ['--pid', String(process.pid), '--nofile=100']);
      const files = [];
      try { while (files.length < 100) files.push(openSync('/dev/null')) } catch {}
      files.splice(-2).forEach((file) => closeSync(file));
      const { message } = await run('1').catch((error) => error);
      files.forEach((file) => closeSync(file));
      console.log(message, (await run('2')).value);`);
    expect(stdout).toMatch(/^RUNNER_UNAVAILABLE: .*EMFILE.* 2\n$/s);
  });

  test('die with their owner, even in a spin', async () => {
    const owner = runScript(
      `(await import('hardwall')).run('console.log("spinning"); for (;;);', { onLog: console.log })`,
    );
    await new Promise((resolve) => owner.child.stdout.once('data', resolve));
    const pids = runnersOf(owner.child.pid);
    expect(pids.length).toBeGreaterThan(0);
    owner.child.kill('SIGKILL');
    await expect(owner).rejects.toMatchObject({ signal: 'SIGKILL' });
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 5000);
  });
});
