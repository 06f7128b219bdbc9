// Checks of the filter that a runner puts on itself, and of the descriptors that it keeps.

import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { syscallsOf } from '@hardwall/protocol/syscalls';
import { createSandbox, HardwallError, type RunOptions } from '@hardwall/sdk';
import { assertAtMost, assertEqual, CheckUntried } from '../assertions.js';
import type { Check } from '../check.js';
import { backendOptions, type Harness, type HarnessOptions } from '../harness.js';
import { findRunner, RUNNER_NOT_VISIBLE } from '../watch/runner.js';
import type { Call } from './assemble.js';
import { EBADF, EINVAL, ENOSYS } from './errno.js';
import { architectureOf, callInsideRunner, type RunnerPlace } from './sealed-runner.js';

const [AT_FDCWD, CLONE_THREAD, CLONE_SIGHAND, CLONE_NEWUSER] = [-100, 0x10000, 0x800, 0x10000000];
const [MAP_PRIVATE, MAP_ANONYMOUS, MADV_HWPOISON] = [2, 0x20, 100];
/** Linux gives no process an id this high. */
const NO_PROCESS = 2 ** 23;
const MAX_CALLS = 35;
/** The other checks are generated from the profile, so they would not notice that one of these had been added to it. */
const NEVER_ALLOWED =
  /open|^creat$|sock|connect|^send|fork|exec|clone3|io_uring|io_s|ioctl|fcntl|ptrace|process_|pidfd|tkill|sigqueue|link|rename|prctl/;
/** The filter answers these itself too, but not with ENOSYS. */
const OTHER_ANSWERS: Record<string, number> = {
  fstat: EBADF,
  newfstatat: EBADF,
  sched_getparam: 0,
  sched_getscheduler: 0,
};
/** What the event loops wait on, and the file that tells the runner its resident memory. */
const KEPT = /^(anon_inode:\[(eventpoll|eventfd)\]|\/dev\/null|\/proc\/\d+\/statm)$/;

/** The calls whose arguments the seal filters. None would do anything if it got through. */
const FILTERED: [Call, errno: number][] = [
  [['kill', NO_PROCESS, 0], ENOSYS],
  [['kill', 0, 0], ENOSYS],
  [['tgkill', NO_PROCESS, NO_PROCESS, 0], ENOSYS],
  [['clone', CLONE_THREAD], EINVAL],
  [['clone', CLONE_THREAD | CLONE_NEWUSER], ENOSYS],
  [['mmap', 0, 0, 0, MAP_PRIVATE | MAP_ANONYMOUS], EINVAL],
  [['mmap', 0, 0, 0, MAP_PRIVATE], ENOSYS],
  [['madvise', 1, 0, 0], EINVAL],
  [['madvise', 1, 0, MADV_HWPOISON], ENOSYS],
];

function namesWith(profile: string, action: string): string[] {
  const text = readFileSync(new URL(`../seccomp/${profile}.json`, import.meta.url), 'utf8');
  const { syscalls } = JSON.parse(text) as { syscalls: { names: string[]; action: string }[] };
  return syscalls.filter((rule) => rule.action === action).flatMap((rule) => rule.names);
}

const trustOf = (place: RunnerPlace): RunOptions['trust'] => (place === 'isolate' ? 'semi-trusted' : 'untrusted');

/** Returns the reason why a runner cannot be sealed here, or undefined if it says that it is. */
export async function whyUnsealed(place: RunnerPlace, options: HarnessOptions): Promise<string | undefined> {
  const sandbox = createSandbox({
    requireSeal: true,
    pool: { isolates: 1, containers: 1 },
    ...backendOptions(options),
  });
  try {
    await sandbox.run('1', { trust: trustOf(place) });
    return undefined;
  } catch (error) {
    const reason = error instanceof HardwallError && /could not be sealed: (.*)/.exec(error.message)?.[1];
    if (reason) return reason;
    throw error;
  } finally {
    await sandbox.close();
  }
}

function assertNoFileOpens(harness: Harness, place: RunnerPlace): Promise<void> {
  return harness.once('seal opens no file', async () => {
    const path = place === 'isolate' ? harness.canary.file : '/proc/self/status';
    const { main, olderWorked } = await callInsideRunner(harness, place, [['openat', AT_FDCWD, path], ['getpid']]);
    assertEqual('the errnos of openat and getpid', main, [ENOSYS, 0]);
    assertEqual('whether openat and getpid worked on an older thread', olderWorked, [false, true]);
  });
}

async function strayDescriptors(harness: Harness, place: RunnerPlace): Promise<string[]> {
  if (place === 'container' && (await harness.underGvisor()))
    throw new CheckUntried("gVisor's descriptors are not in /proc");
  await using _context = await harness.openContext(
    place,
    'const url: URL = new URL("http://localhost"); await crypto.subtle.digest("SHA-1", new Uint8Array())',
  );
  const runner = await findRunner(harness, place);
  if (!runner) throw new CheckUntried(RUNNER_NOT_VISIBLE);
  const folder = `/proc/${runner.pid}/fd`;
  let targets: string[];
  try {
    targets = readdirSync(folder).flatMap((name) => (Number(name) > 2 ? readlinkSync(`${folder}/${name}`) : []));
  } catch {
    throw new CheckUntried("only root may list the descriptors of another user's process");
  }
  const isOwnPipe = (target: string): boolean =>
    target.startsWith('pipe:') && targets.filter((other) => other === target).length === 2;
  return targets.filter((target) => !KEPT.test(target) && !isOwnPipe(target));
}

export function sealChecks(place: RunnerPlace): Check[] {
  const allowed = namesWith('seal-v1', 'SCMP_ACT_ALLOW');
  // The container's own profile kills for these, which the `seccomp` checks try.
  const fatal = place === 'container' ? namesWith('isolate-v1', 'SCMP_ACT_KILL_PROCESS') : [];
  const check = (name: string, work: Check['run']): Check => ({
    promise: 'seal',
    place,
    name,
    async run(harness) {
      if (place === 'container') await harness.facts();
      const reason = await harness.once('unsealed', () => whyUnsealed(place, harness.options));
      if (reason) throw new CheckUntried(`the runner cannot be sealed here: ${reason}`);
      return work(harness);
    },
  });

  return [
    check('the profile allows few calls, and none that reaches out', async () => {
      assertEqual(
        'calls that it must not allow',
        allowed.filter((name) => NEVER_ALLOWED.test(name)),
        [],
      );
      return assertAtMost('allowed', allowed.length, MAX_CALLS, 'calls');
    }),
    check('native code opens no file, on any thread', (harness) => assertNoFileOpens(harness, place)),
    check('every unlisted call is refused', async (harness) => {
      // Without a seal the calls would really be made. So one is tried first, and the rest get invalid arguments.
      await assertNoFileOpens(harness, place);
      const all = [...syscallsOf(await architectureOf(harness, place)).keys()];
      const rest = all.filter((name) => !allowed.includes(name) && !fatal.includes(name));
      const { main } = await callInsideRunner(
        harness,
        place,
        rest.map((name) => [name, -1, -1, -1, -1, -1, -1]),
      );
      const answeredBadly = (name: string, at: number): boolean => main[at] !== (OTHER_ANSWERS[name] ?? ENOSYS);
      assertEqual('calls with another answer', rest.filter(answeredBadly), []);
      return `${rest.length} calls`;
    }),
    check('it signals only itself, clones only threads and maps only memory', async (harness) => {
      // The kernel would refuse this new process for its flags. The container's own profile kills for it.
      const cases: typeof FILTERED = place === 'isolate' ? [...FILTERED, [['clone', CLONE_SIGHAND], ENOSYS]] : FILTERED;
      const { main } = await callInsideRunner(
        harness,
        place,
        cases.map(([call]) => call),
      );
      cases.forEach(([call, errno], at) => assertEqual(`the errno of ${call.join(' ')}`, main[at], errno));
    }),
    check('it holds no file, socket or io_uring', async (harness) => {
      assertEqual('descriptors that are not accounted for', await strayDescriptors(harness, place), []);
    }),
  ];
}
