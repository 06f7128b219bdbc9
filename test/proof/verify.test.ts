import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { containerTest } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import { copyOfPackage, verify } from './support.js';

const patiently = { timeout: 900_000 };
/** As root on Linux on x86-64, nothing may go untried. */
const mayBeUntried = ({ verdict, detail }) =>
  verdict === 'untried' &&
  (process.platform !== 'linux' ||
    detail.includes('cannot listen on ::1') ||
    (process.arch !== 'x64' && detail.includes('x86-64')) ||
    (process.getuid() !== 0 && /only root|cannot be watched/.test(detail)));

describe.for(['isolate', 'container', 'command'])('%s', (place) => {
  (place === 'isolate' ? test : containerTest)('every promise holds', patiently, async () => {
    const { code, checks } = await verify(['--in', place]);
    expect(checks.filter((check) => check.verdict !== 'passed' && !mayBeUntried(check))).toEqual([]);
    expect(checks.length).toBeGreaterThan(30);
    expect(code).toBe(0);
  });
});

test('a slow machine breaks no promise, since the bounds on time grow with it', patiently, async () => {
  // The same work now seems to take a thousand times the CPU time, and so does every stall of the caller.
  const slow = `const real = process.threadCpuUsage;
    process.threadCpuUsage = () => ({ user: (real().user + real().system) * 1000, system: 0 });`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(slow)}` };
  const { code, stdout } = await cli(['verify', 'tools', '--in', 'isolate', '--json'], { env });
  const { checks } = JSON.parse(stdout);
  expect(checks.filter(({ verdict }) => verdict !== 'passed')).toEqual([]);
  const stalls = checks.map(({ detail }) => Number(/longest stall\D*(\d+)/.exec(detail)?.[1] ?? 0));
  expect(Math.max(...stalls), 'no stall was past the usual bound').toBeGreaterThan(250);
  expect(code).toBe(0);
});

const noEngine = () => ({ env: { DOCKER_HOST: `unix://${scratchFolder()}/docker.sock` } });

test('with no engine, what needs one is untried, and says why', async () => {
  const { code, stdout, stderr } = await cli(['verify', 'Tools', 'network', '--match', 'LOOPBACK'], noEngine());
  expect(stdout).toMatch(/^untried +network +0\/4 .*\n\n4 untried: DOCKER_UNAVAILABLE/);
  expect(stderr).toContain('[4/4] untried');
  expect(code).toBe(0);
  const partly = await cli(['verify', 'tools', '--match', 'undeclared name'], noEngine());
  expect(partly.stdout).toMatch(/^partly tried +tools +1\/2 /);
});

test.for([
  [['memroy'], /no promise "memroy"\. Choose from fresh, memory/],
  [['--in', 'docker'], /no place "docker"/],
  [['seccomp', '--in', 'isolate'], /no check fits/],
])('a choice that selects nothing is an error: %j', async ([args, message]) => {
  expect(await cli(['verify', ...args])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('the doctor names a missing engine and its mend, and still tries the isolate', async () => {
  const { code, stdout } = await cli(['doctor'], noEngine());
  expect(stdout).toMatch(/^ok +Node +\d.* V8 .*\nok +Isolates .*\nbroken +Engine .*no such socket.*Start Docker/s);
  expect(code).toBe(1);
});

containerTest('the doctor tries each part of a working engine', patiently, async () => {
  const { code, stdout } = await cli(['doctor', '--json']);
  const found = JSON.parse(stdout);
  expect(found.filter(({ state }) => state === 'broken')).toEqual([]);
  expect([...new Set(found.map(({ subject }) => subject))].join()).toBe(
    'Node,Isolates,Engine,cgroups,seccomp,User namespaces,gVisor,Containers,Limits',
  );
  expect(code).toBe(0);
});

containerTest('the doctor gives one cause once, when no runner can start in a container', patiently, async () => {
  using copy = copyOfPackage();
  for (const name of ['main', 'command'])
    writeFileSync(join(copy.root, `dist/runner/${name}.cjs`), 'console.error("the cause"); process.abort()');
  const { stdout } = spawnSync(process.execPath, [join(copy.root, 'dist/cli.js'), 'doctor', '--json']);
  const broken = JSON.parse(stdout).filter(({ state }) => state === 'broken');
  expect(broken.map(({ subject }) => subject)).toEqual(['Isolates', 'Containers']);
  expect(broken[1].detail).toMatch(/the cause.*the limits were not checked/s);
  expect(String(stdout)).not.toMatch(/0x[0-9a-f]+/);
});
