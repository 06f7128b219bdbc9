// Checks that test each rule of the shipped seccomp profiles by making the system calls that it names.

import { readFileSync } from 'node:fs';
import { SYSCALLS, syscallsOf } from '@hardwall/protocol/syscalls';
import { CheckUntried, KnownRisk, assertOneOf, assertEqual } from '../assertions.js';
import type { Check } from '../check.js';
import type { Harness } from '../harness.js';
import type { Call } from './assemble.js';
import { EAFNOSUPPORT, EBADF, EINVAL, ENOSYS, EPERM } from './errno.js';
import { errnosOf, runCalls, type ProbeResult, type ContainerPlace } from './programs.js';

interface Rule {
  names: string[];
  action: string;
  args?: { value: number; valueTwo?: number }[];
}

/** Docker 20.10 answers EPERM for a call that no rule matches. */
const UNMATCHED = [ENOSYS, EPERM];
const [FIONBIO, CLONE_THREAD, CLONE_NEWUSER, X32] = [0x5421, 0x10000, 0x10000000, 0x40000000];
const [AF_UNIX, AF_INET, AF_NETLINK, AF_PACKET, AF_VSOCK] = [1, 2, 16, 17, 40];
const NETLINK_ROUTE = 0;
/** The kernel has room for 32 netlink protocols. */
const OTHER_NETLINK = Array.from({ length: 31 }, (_, index) => index + 1);

/**
 * Calls that a profile must always treat as fatal. The other checks are generated from the profile, so they would not
 * notice that a rule had been deleted from it.
 */
const ALWAYS_FATAL = ['mount', 'unshare', 'setns', 'chroot', 'ptrace', 'bpf', 'keyctl', 'init_module', 'clone'];
const FATAL_FOR_A_RUN = ['socket', 'fork'];

/**
 * Calls whose arguments the profile filters, each with the errno values that it may return. Those that pass the filter
 * have invalid arguments, so the kernel does nothing with them.
 */
const FILTERED: Record<ContainerPlace, [Call, number[]][]> = {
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
    [['socket', AF_NETLINK, 99, NETLINK_ROUTE], [EINVAL]],
    ...OTHER_NETLINK.map((protocol): [Call, number[]] => [['socket', AF_NETLINK, 99, protocol], [EAFNOSUPPORT]]),
    [['socket', AF_PACKET, 99], UNMATCHED],
    [['socket', AF_VSOCK, 99], UNMATCHED],
    [['socketpair', AF_INET, 99], UNMATCHED],
    [['prlimit64', 0], [0]],
    ...['prlimit64', 'sched_setaffinity', 'sched_setparam'].map((name): [Call, number[]] => [[name, 1], [EPERM]]),
    // 5 is SCHED_IDLE.
    [['sched_setscheduler', 1, 5], [EPERM]],
    [['setpriority', 99, 1], UNMATCHED],
    [['ioprio_set', 1, 1], UNMATCHED],
    [[999], [ENOSYS]],
  ],
};

async function run(harness: Harness, place: ContainerPlace, lists: Call[][]): Promise<ProbeResult[]> {
  // gVisor may not apply the profile, and the checks would then really make each dangerous call. So try one call first.
  if (await harness.underGvisor()) {
    const [result] = await harness.once('forbidden call', () => runCalls(harness, place, [[['chroot', '/']]]));
    if (!result!.killed && result!.stdout) throw new KnownRisk('the profile is not applied: chroot did not kill');
  }
  return runCalls(harness, place, lists);
}

export function seccompChecks(place: ContainerPlace): Check[] {
  const file = new URL(`../seccomp/${place === 'command' ? 'program' : 'isolate'}-v1.json`, import.meta.url);
  const { syscalls: rules } = JSON.parse(readFileSync(file, 'utf8')) as { syscalls: Rule[] };
  const fatal = rules.filter(({ action }) => !/^SCMP_ACT_(ALLOW|ERRNO)$/.test(action));
  const check = (name: string, work: Check['run']): Check => ({
    promise: 'seccomp',
    place,
    name,
    run: work,
    inPod: place === 'command',
  });

  function kills(name: string, candidates: Call[]): Check {
    return check(`killed, in spite of a SIGSYS handler: ${name}`, async (harness) => {
      const { architecture } = await harness.facts();
      // Only the call of the x32 ABI is given by its number.
      const calls = candidates.filter(
        ([call]) => architecture === 'amd64' || syscallsOf(architecture).has(call as string),
      );
      if (calls.length === 0) throw new CheckUntried('only x86-64 has these system calls');
      const results = await run(
        harness,
        place,
        calls.map((call) => [call]),
      );
      const survivors = calls.flatMap(([call], at) => (results[at]!.killed ? [] : `${call} (${results[at]!.detail})`));
      assertEqual('calls that did not kill', survivors, []);
    });
  }

  return [
    check('the profile names the worst calls', async () => {
      const names = fatal.flatMap((rule) => rule.names);
      assertEqual(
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
    check('every unlisted call gets ENOSYS', async (harness) => {
      const listed = new Set(rules.filter(({ action }) => action !== 'SCMP_ACT_ERRNO').flatMap((rule) => rule.names));
      const rest = [...syscallsOf((await harness.facts()).architecture).keys()].filter((name) => !listed.has(name));
      const errnos = errnosOf((await run(harness, place, [rest.map((name) => [name])]))[0]!);
      assertEqual(
        'calls with another answer',
        rest.filter((_, at) => errnos[at] !== ENOSYS),
        [],
      );
      return `${rest.length} calls`;
    }),
    check('the filters on arguments hold', async (harness) => {
      // A Pod refuses more sockets, and has a check of its own for those.
      const filtered = FILTERED[place].filter(([[name]]) => !harness.options.kubernetes || name !== 'socket');
      const errnos = errnosOf((await run(harness, place, [filtered.map(([call]) => call)]))[0]!);
      filtered.forEach(([call, wanted], at) => assertOneOf(`the errno of ${call.join(' ')}`, errnos[at], wanted));
    }),
  ];
}
