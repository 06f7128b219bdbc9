// Loops over the shipped profiles, rule by rule.

import { readFileSync } from 'node:fs';
import { KnownRisk, oneOf, same, type Check } from '../check.js';
import type { Lab } from '../lab.js';
import type { Call } from './assemble.js';
import { errnosOf, runCalls, type Ending, type Walled } from './programs.js';
import { SYSCALLS } from './syscalls.js';

interface Rule {
  names: string[];
  action: string;
  args?: { value: number; valueTwo?: number }[];
}

const [EPERM, EBADF, EINVAL, ENOSYS, EAFNOSUPPORT] = [1, 9, 22, 38, 97];
/** Docker 20.10 answers EPERM for a call that no rule matches. */
const UNMATCHED = [ENOSYS, EPERM];
const [FIONBIO, CLONE_THREAD, CLONE_NEWUSER, X32] = [0x5421, 0x10000, 0x10000000, 0x40000000];
const [AF_UNIX, AF_INET, AF_NETLINK, AF_PACKET, AF_VSOCK] = [1, 2, 16, 17, 40];

/** The loops read the profile, and so would not miss a rule that was deleted from it. */
const ALWAYS_FATAL = ['mount', 'unshare', 'setns', 'chroot', 'ptrace', 'bpf', 'keyctl', 'init_module', 'clone'];
const FATAL_FOR_A_RUN = ['socket', 'fork'];

/** The errors that each call may give. Those that pass the filter have bad arguments, so the kernel does nothing. */
const FILTERED: Record<Walled, [Call, number[]][]> = {
  container: [
    [['close', 99], [EBADF]],
    [['ioctl', 99, FIONBIO], [EBADF]],
    [['ioctl', 99, FIONBIO + 1], [ENOSYS]],
    [['clone', CLONE_THREAD], [EINVAL]],
    [['clone', CLONE_THREAD | CLONE_NEWUSER], UNMATCHED],
    [[999], [ENOSYS]],
  ],
  command: [
    [['clone', CLONE_THREAD], [EINVAL]],
    [['socket', AF_UNIX, 99], [EINVAL]],
    [['socket', AF_INET, 99], [EINVAL]],
    [['socket', AF_NETLINK, 99], [EAFNOSUPPORT]],
    [['socket', AF_PACKET, 99], UNMATCHED],
    [['socket', AF_VSOCK, 99], UNMATCHED],
    [['socketpair', AF_INET, 99], UNMATCHED],
    [['prlimit64', 0], [0]],
    ...['prlimit64', 'sched_setaffinity', 'sched_setscheduler', 'sched_setparam'].map((name): [Call, number[]] => [
      [name, 1],
      [EPERM],
    ]),
    [['setpriority', 99, 1], UNMATCHED],
    [[999], [ENOSYS]],
  ],
};

async function run(lab: Lab, place: Walled, lists: Call[][]): Promise<Ending[]> {
  // With no profile in force, the loops would really make each call.
  if (await lab.underGvisor()) {
    const [ending] = await lab.once('forbidden call', () => runCalls(lab, place, [[['chroot', '/']]]));
    if (!ending!.killed && ending!.stdout) throw new KnownRisk('the profile is not applied: chroot did not kill');
  }
  return runCalls(lab, place, lists);
}

export function seccompChecks(place: Walled): Check[] {
  const file = new URL(`../seccomp/${place === 'command' ? 'program' : 'isolate'}-v1.json`, import.meta.url);
  const { syscalls: rules } = JSON.parse(readFileSync(file, 'utf8')) as { syscalls: Rule[] };
  const fatal = rules.filter(({ action }) => !/^SCMP_ACT_(ALLOW|ERRNO)$/.test(action));
  const check = (name: string, work: Check['run']): Check => ({ promise: 'seccomp', place, name, run: work });

  function kills(name: string, calls: Call[]): Check {
    return check(`killed, in spite of a SIGSYS handler: ${name}`, async (lab) => {
      const endings = await run(
        lab,
        place,
        calls.map((call) => [call]),
      );
      const survivors = calls.flatMap(([call], at) => (endings[at]!.killed ? [] : `${call} (${endings[at]!.detail})`));
      same('calls that did not kill', survivors, []);
    });
  }

  return [
    check('the profile names the worst calls', async () => {
      const names = fatal.flatMap((rule) => rule.names);
      same(
        'calls that it lacks',
        [...ALWAYS_FATAL, ...(place === 'container' ? FATAL_FOR_A_RUN : [])].filter((name) => !names.includes(name)),
        [],
      );
    }),
    ...fatal.map(({ names, args }) => {
      const flags = args?.[0]?.valueTwo ?? 0;
      return kills(
        `${names.join(', ')}${args ? ` with the flags 0x${flags.toString(16)}` : ''}`,
        names.map((name) => [name, flags]),
      );
    }),
    kills('a call of the x32 ABI', [[X32 | SYSCALLS.get('getpid')!]]),
    check('every unlisted call gets ENOSYS', async (lab) => {
      const listed = new Set(rules.filter(({ action }) => action !== 'SCMP_ACT_ERRNO').flatMap((rule) => rule.names));
      const rest = [...SYSCALLS.keys()].filter((name) => !listed.has(name));
      const errnos = errnosOf((await run(lab, place, [rest.map((name) => [name])]))[0]!);
      same(
        'calls with another answer',
        rest.filter((_, at) => errnos[at] !== ENOSYS),
        [],
      );
      return `${rest.length} calls`;
    }),
    check('the filters on arguments hold', async (lab) => {
      const errnos = errnosOf((await run(lab, place, [FILTERED[place].map(([call]) => call)]))[0]!);
      FILTERED[place].forEach(([call, wanted], at) => oneOf(`the errno of ${call.join(' ')}`, errnos[at], wanted));
    }),
  ];
}
