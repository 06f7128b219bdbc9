import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { RUNNER_NODE_FLAGS } from '../../packages/protocol/src/process.js';
import { syscallsOf } from '../../packages/protocol/src/syscalls.js';
import { compileProfile } from '../../packages/runner/src/seccomp/compile.js';
import { bin } from '../support/cli.js';
import { checkout, runScript } from '../support/processes.js';
import { onBothTiers } from '../support/sandbox.js';

const readProfile = (name) => JSON.parse(readFileSync(join(checkout, `seccomp/${name}.json`), 'utf8'));

/** Runs a module in a Node of its own, after the runner's installer has put these rules on it. */
async function underRules(syscalls, source) {
  const entryPoints = [join(checkout, 'packages/runner/src/seccomp/install.ts')];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, platform: 'node', format: 'esm', write: false });
  const { stdout } = await runScript(`import koffi from 'koffi';
    ${outputFiles[0].text}
    installProfile(koffi, ${JSON.stringify({ defaultAction: 'SCMP_ACT_ALLOW', syscalls })});
    ${source}`);
  return JSON.parse(stdout);
}

async function readyRunner(...moreDescriptors) {
  const args = [...RUNNER_NODE_FLAGS, join(checkout, 'dist/runner/main.cjs')];
  const child = spawn(process.execPath, args, { env: {}, stdio: ['pipe', 'pipe', 'pipe', ...moreDescriptors] });
  await once(child.stdout, 'data');
  return child;
}

test('each rule of the seal has a reason, and its calls exist on both architectures and pass the container', () => {
  const rules = readProfile('seal-v1').syscalls;
  expect(rules.filter(({ comment }) => !comment)).toEqual([]);
  const allowedBy = (all) => all.filter(({ action }) => action === 'SCMP_ACT_ALLOW').flatMap(({ names }) => names);
  const names = allowedBy(rules);
  for (const arch of ['x64', 'arm64']) expect(names.filter((name) => !syscallsOf(arch).has(name))).toEqual([]);
  const inContainer = allowedBy(readProfile('isolate-v1').syscalls);
  expect(names.filter((name) => !inContainer.includes(name))).toEqual(['kill']);
});

test('what the compiler cannot express is refused, and never left out', () => {
  const compile = (rule) => () =>
    compileProfile(
      { defaultAction: 'SCMP_ACT_ERRNO', syscalls: [{ names: ['read'], action: 'SCMP_ACT_ALLOW', ...rule }] },
      'x64',
    );
  expect(compile({ action: 'SCMP_ACT_TRACE' })).toThrow(/SCMP_ACT_TRACE is not supported/);
  expect(compile({ args: [{ index: 0, op: 'SCMP_CMP_NEAR', value: 1 }] })).toThrow(/SCMP_CMP_NEAR is not supported/);
  expect(compile({ args: [{ index: 0, op: 'SCMP_CMP_EQ', value: 'self' }] })).toThrow(/whole numbers/);
  expect(compile({ includes: { caps: ['CAP_SYS_ADMIN'] } })).toThrow(/includes/);
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('the kernel decides each comparison as arithmetic does, in both halves of an argument', async () => {
    const value = 5 * 2 ** 32 + 6;
    const valueTwo = 4 * 2 ** 32 + 2;
    const expected = {
      EQ: (n) => n === value,
      NE: (n) => n !== value,
      LT: (n) => n < value,
      LE: (n) => n <= value,
      GT: (n) => n > value,
      GE: (n) => n >= value,
      MASKED_EQ: (n) => (BigInt(n) & BigInt(value)) === BigInt(valueTwo),
    };
    // getppid ignores its arguments, so the first can pick the rule.
    const rules = Object.keys(expected).map((op, at) => ({
      names: ['getppid'],
      action: 'SCMP_ACT_ERRNO',
      errnoRet: 77,
      args: [
        { index: 0, op: 'SCMP_CMP_EQ', value: at + 1000 },
        { index: 1, op: `SCMP_CMP_${op}`, value, valueTwo },
      ],
    }));
    const samples = [0, 4, 5, 6].flatMap((high) => [0, 3, 5, 6, 7, 2 ** 32 - 1].map((low) => high * 2 ** 32 + low));
    const refused = await underRules(
      rules,
      `const call = koffi.load(null).func('long syscall(long number, long rule, long sample)');
      const isRefused = (rule, n) => call(${syscallsOf(process.arch).get('getppid')}, rule + 1000, n) < 0 && koffi.errno() === 77;
      console.log(JSON.stringify([0, 1, 2, 3, 4, 5, 6].map((rule) => [${samples}].filter((n) => isRefused(rule, n)))));`,
    );
    expect(refused).toEqual(Object.values(expected).map((holds) => samples.filter(holds)));
  });

  test('a descriptor that the caller leaks is closed', async () => {
    const file = openSync(bin, 'r');
    const child = await readyRunner(file, 'pipe');
    closeSync(file);
    const folder = `/proc/${child.pid}/fd`;
    const targets = readdirSync(folder).flatMap((name) => (name > 2 ? readlinkSync(join(folder, name)) : []));
    child.kill('SIGKILL');
    expect(targets.filter((target) => !/^pipe:|\[event(poll|fd)\]$/.test(target)).sort()).toEqual([
      '/dev/null',
      `/proc/${child.pid}/statm`,
    ]);
  });

  test('a sealed runner has a limit on cores that the kernel obeys for a pipe too', async () => {
    const limitOf = (pid) => /^Max core file size +\S+ +(\S+)/m.exec(readFileSync(`/proc/${pid}/limits`, 'utf8'))[1];
    const child = await readyRunner();
    const limit = limitOf(child.pid);
    child.kill('SIGKILL');
    expect(limit).toBe(limitOf('self') === '0' ? '0' : '1');
  });

  test.for(['SIGTERM', 'SIGSEGV', 'SIGABRT'])('a sealed runner dies of the signal that it gets: %s', async (signal) => {
    const child = await readyRunner();
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
  });

  test('where no filter can be installed, a runner works, doctor says so, and requireSeal refuses', async () => {
    const seen = await underRules(
      [{ names: ['seccomp'], action: 'SCMP_ACT_ERRNO', errnoRet: 38 }],
      `const { createSandbox } = await import('hardwall');
      await using usual = createSandbox({ pool: { isolates: 1 } });
      await using strict = createSandbox({ pool: { isolates: 1 }, requireSeal: true });
      const { value, tier } = await usual.run('const url: URL = new URL("http://localhost/a"); url.pathname');
      const refusal = await strict.run('1').catch(({ message }) => message);
      const env = { DOCKER_HOST: 'unix://' + process.cwd() + '/no-engine.sock' };
      const { spawnSync } = await import('node:child_process');
      const doctor = spawnSync(process.execPath, [${JSON.stringify(bin)}, 'doctor'], { env, encoding: 'utf8' }).stdout;
      console.log(JSON.stringify({ value, tier, refusal, doctor }));`,
    );
    expect(seen).toEqual({
      value: '/a',
      tier: 'isolate',
      refusal: expect.stringMatching(/^LIMIT_UNENFORCEABLE: the runner could not be sealed: .* ENOSYS\n.*requireSeal/),
      doctor: expect.stringMatching(/note +Isolates +the runner is not sealed: .* ENOSYS/),
    });
  });
});

onBothTiers(({ test, sandbox, trust }) => {
  test('what a runner loads or starts late still works', async () => {
    const result = await sandbox.run(`const at: Date = new Date(0);
      const { publicKey } = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, ['sign']);
      return [at.toLocaleTimeString('de', { timeZone: 'Asia/Tokyo' }), new URL('http://bücher.example').host, publicKey.type]`);
    // A local crash is tried again in a container, which would hide it.
    const tier = trust === 'untrusted' ? 'container' : 'isolate';
    expect(result).toMatchObject({ tier, value: ['09:00:00', 'xn--bcher-kva.example', 'public'] });
  });
});
