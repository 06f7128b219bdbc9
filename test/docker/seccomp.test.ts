import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { archive } from '../../packages/docker/src/image/archive.js';
import { followJob } from '../../packages/docker/src/image/progress.js';
import { containerTest } from '../support/engine.js';
import { dockerAt, openEngine, outcomeOf, profile, startScript } from './support.js';
import { probe } from './syscall-probe.js';

const HEADER = '/usr/include/x86_64-linux-gnu/asm/unistd_64.h';
const ENOSYS = 38;
const FIONBIO = 0x5421;

const { syscalls: rules, ...settings } = JSON.parse(profile);
const namesWith = (action) => [
  ...new Set(rules.filter((rule) => rule.action === action).flatMap((rule) => rule.names)),
];
const allowed = namesWith('SCMP_ACT_ALLOW');

test('the allowlist is short, covers both architectures, and gives a reason for each group', () => {
  expect(allowed.length).toBeLessThanOrEqual(80);
  expect(allowed.filter((name) => /sock|^(v?fork|clone3|connect|bind|send|recv|io_uring)/.test(name))).toEqual([]);
  expect(rules.filter((rule) => !rule.comment)).toEqual([]);
  expect(new Set(rules.map((rule) => rule.action))).toEqual(
    new Set(['SCMP_ACT_ALLOW', 'SCMP_ACT_KILL_PROCESS', 'SCMP_ACT_ERRNO']),
  );
  expect(settings).toEqual({
    defaultAction: 'SCMP_ACT_ERRNO',
    defaultErrnoRet: ENOSYS,
    archMap: ['SCMP_ARCH_X86_64', 'SCMP_ARCH_AARCH64'].map((architecture) => ({ architecture, subArchitectures: [] })),
  });
});

function callNumbers(skip) {
  skip(process.arch !== 'x64' || !existsSync(HEADER), "the probe needs x86-64 and Debian's linux-libc-dev");
  const defines = readFileSync(HEADER, 'utf8').matchAll(/^#define __NR_(\w+) (\d+)/gm);
  return Object.fromEntries(defines.map(([, name, number]) => [name, Number(number)]));
}

/** Runs each list of calls in a hardened container of its own. */
async function runProbes(probes) {
  const docker = await dockerAt();
  const image = `hardwall-test-probe:${process.pid}`;
  const files = Object.entries(probes).map(([name, calls]) => ({ name, mode: 0o755, content: probe(calls) }));
  await followJob('importing', () => docker.importImage(archive(files), { repo: image }));
  onTestFinished(() => docker.getImage(image).remove());
  const engine = openEngine();
  const outcomes = {};
  const queue = Object.keys(probes).values();
  const work = async () => {
    for (const name of queue)
      outcomes[name] = await outcomeOf(startScript(engine, '', { image, command: [`/${name}`] }));
  };
  await Promise.all([work(), work(), work()]);
  return outcomes;
}

containerTest('every dangerous call in the profile kills the process', { timeout: 180_000 }, async ({ skip }) => {
  const numbers = callNumbers(skip);
  const names = namesWith('SCMP_ACT_KILL_PROCESS');
  expect(names).toEqual(
    expect.arrayContaining(['socket', 'fork', 'clone', 'mount', 'unshare', 'ptrace', 'bpf', 'keyctl']),
  );
  const outcomes = await runProbes(Object.fromEntries(names.map((name) => [name, [[numbers[name]]]])));
  expect(names.filter((name) => outcomes[name].cause !== 'policy-violation')).toEqual([]);
});

containerTest('every other call gets ENOSYS, and an allowed one reaches the kernel', async ({ skip }) => {
  const numbers = callNumbers(skip);
  const ruled = new Set([...allowed, ...namesWith('SCMP_ACT_KILL_PROCESS')]);
  const rest = Object.keys(numbers).filter((name) => !ruled.has(name));
  const outcomes = await runProbes({
    rest: rest.map((name) => [numbers[name]]),
    edges: [[numbers.close, 99], [numbers.ioctl, 99, FIONBIO], [numbers.ioctl, 99, FIONBIO + 1], [999]],
  });
  const errnos = [...Buffer.from(outcomes.rest.stdout)];
  expect(rest.length).toBeGreaterThan(200);
  expect(rest.filter((_, index) => errnos[index] !== ENOSYS)).toEqual([]);
  const EBADF = 9;
  expect([...Buffer.from(outcomes.edges.stdout)]).toEqual([EBADF, EBADF, ENOSYS, ENOSYS]);
});
