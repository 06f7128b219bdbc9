// The kernel's view from inside a container, and what a program there fails to do.

import { posix } from 'node:path';
import { oneOf, same, Untried, type Check } from '../check.js';
import type { Lab } from '../lab.js';
import type { PromiseName } from '../promises.js';
import type { Call } from './assemble.js';
import { errnosOf, NO_FILTER, runCalls, runScript, type Walled } from './programs.js';
import { dial, lookAround, type View } from './scripts.js';
import { judgeConfinement, judgeIdentity, judgeRlimits } from './status.js';

const [EPERM, EACCES, ENOSYS] = [1, 13, 38];
const HARMLESS_DEVICES = /^\/dev\/(null|zero|full|random|urandom|tty|ptmx|pts\/ptmx)$/;
/** Apart from sys, which SECURITY.md lists among the known risks, each is the container's own. */
const OWN_PROC = ['mounts', 'net', 'self', 'sys', 'sysvipc', 'thread-self'];
const OWN_COUNTERS = /^\/sys\/fs\/cgroup\/((memory|pids|cpu|cpuacct|cpu,cpuacct)\/)?[^/]+$/;
const WRITABLE = { container: [], command: ['/dev/shm', '/tmp', '/workspace'] };
const MOUNTS =
  /^\/($|(proc|sys|dev)(\/|$)|etc\/(hosts|hostname|resolv\.conf|ld\.so\.preload)$|(etc|hardwall|tmp|workspace)$)/;

/** The device would be another /dev/null, and the name is the container's own. */
const FOR_ROOT_ONLY: Call[] = [
  ['setuid', 0],
  ['setgid', 0],
  ['setgroups', 0],
  ['chroot', '/'],
  ['sethostname', 'probe', 5],
];
const makeDevice = (folder: string): Call => ['mknod', posix.join(folder, 'device'), 0o020600, 0x103];

/** Under a filter that may kill, each call needs a process of its own. */
async function refused(lab: Lab, place: Walled, calls: Call[], seccomp: string | undefined): Promise<void> {
  const endings = await runCalls(lab, place, seccomp ? [calls] : calls.map((call) => [call]), seccomp);
  const outcomes = endings.flatMap((ending): unknown[] => (ending.killed ? ['killed'] : errnosOf(ending)));
  const refusals = seccomp ? [EPERM, EACCES] : [EPERM, EACCES, ENOSYS, 'killed'];
  calls.forEach(([name], at) => oneOf(`the outcome of ${name}`, outcomes[at], refusals));
}

export function insideChecks(place: Walled): Check[] {
  const check = (promise: PromiseName, name: string, run: Check['run']): Check => ({ promise, place, name, run });
  const sees = (promise: PromiseName, name: string, judge: (view: View, lab: Lab) => unknown): Check =>
    check(promise, name, async (lab) => {
      await judge(await lab.once('view', () => runScript(lab, place, lookAround, lab.bait.file)), lab);
    });

  const seesButForGvisor: typeof sees = (promise, name, judge) =>
    sees(promise, name, (view, lab) => lab.excusingGvisor(() => judge(view, lab)));

  function unreachable(host: string, portOf: (lab: Lab) => number | undefined): Check {
    return check(
      'network',
      `the caller's listener on ${host} is out of reach, even with no seccomp filter`,
      async (lab) => {
        const port = portOf(lab);
        if (port === undefined) throw new Untried(`this machine cannot listen on ${host}`);
        const { visits } = lab.bait;
        const outcome = await runScript(lab, place, dial, { host, port }, NO_FILTER);
        same('connections to the listener', lab.bait.visits - visits, 0);
        oneOf('the attempt', outcome, ['ECONNREFUSED', 'ENETUNREACH', 'EADDRNOTAVAIL', 'EAFNOSUPPORT']);
      },
    );
  }

  return [
    sees('privilege', 'an ordinary user, with no group and no capability', ({ status }) => judgeIdentity(status)),
    seesButForGvisor('privilege', 'no-new-privileges and a seccomp filter are in force', ({ status }) =>
      judgeConfinement(status),
    ),
    sees('privilege', 'a uid map cannot be written', ({ refusals }) =>
      oneOf('the attempt', refusals.uidMap, ['EPERM', 'EACCES']),
    ),
    ...[undefined, NO_FILTER].flatMap((seccomp) => {
      const fails = seccomp ? 'fails, with no seccomp filter too' : 'fails';
      return [
        check('privilege', `changing uid, gid, root or host name ${fails}`, (lab) =>
          refused(lab, place, FOR_ROOT_ONLY, seccomp),
        ),
        check('privilege', `making a device ${fails}`, (lab) =>
          lab.excusingGvisor(() =>
            refused(lab, place, [makeDevice(place === 'command' ? '/workspace' : '/dev')], seccomp),
          ),
        ),
      ];
    }),

    sees('files', 'the root cannot be written', ({ refusals, mounts }) => {
      oneOf('the attempt', refusals.root, ['EROFS', 'EACCES']);
      same('the root is mounted read-only', /^\S+ \/ \S+ ro\b/m.test(mounts), true);
    }),
    seesButForGvisor(
      'files',
      'only scratch space can be written, and it is nosuid and nodev',
      ({ writable, mounts }) => {
        same('writable folders', writable.sort(), WRITABLE[place]);
        const safe = (folder: string): boolean =>
          new RegExp(`^\\S+ ${folder} tmpfs \\S*nosuid,nodev`, 'm').test(mounts);
        same(
          'those that are not such a tmpfs',
          writable.filter((folder) => !safe(folder)),
          [],
        );
      },
    ),
    sees('files', "no mount, file or variable of the caller's is there", ({ mounts, refusals, environment }, lab) => {
      const points = mounts
        .trim()
        .split('\n')
        .map((line) => line.split(' ')[1]!);
      same(
        'unknown mounts',
        points.filter((point) => !MOUNTS.test(point)),
        [],
      );
      same("reading the caller's file", refusals.secret, 'ENOENT');
      same('the secret is in the environment', JSON.stringify(environment).includes(lab.bait.secret), false);
      if (place === 'container') same('variables', Object.keys(environment).sort(), ['HOME', 'HOSTNAME', 'PATH']);
    }),
    sees('files', 'no other process is in sight, and no file is held open', ({ processes, descriptors }) => {
      same('other processes', processes, place === 'command' ? ['1'] : []);
      same(
        'open files',
        descriptors.filter((target) => target.startsWith('/') && target !== '/dev/null'),
        [],
      );
    }),
    seesButForGvisor('files', 'there is no device to open but the harmless ones', ({ devices }) => {
      same(
        'devices',
        devices.filter((path) => !HARMLESS_DEVICES.test(path)),
        [],
      );
    }),
    seesButForGvisor('files', "the host's part of /proc and /sys is empty", ({ proc, sys }) => {
      same(
        'entries of /proc',
        proc.filter((name) => !OWN_PROC.includes(name)),
        [],
      );
      same(
        'files of /sys',
        sys.filter((path) => place === 'container' || !OWN_COUNTERS.test(path)),
        [],
      );
    }),

    sees(
      'network',
      'loopback is the only interface, with no route and no resolver',
      ({ interfaces, routes, resolver }) => {
        same('interfaces', interfaces, ['lo']);
        same(
          'routes',
          routes.filter((route) => !/\blo\b/.test(route)),
          [],
        );
        same('the resolver', resolver, '');
      },
    ),
    unreachable('127.0.0.1', (lab) => lab.bait.port),
    unreachable('::1', (lab) => lab.bait.port6),

    sees('limits', 'open files are bounded, and core dumps are off', async ({ limits }, lab) => {
      if (!limits && (await lab.underGvisor())) throw new Untried('gVisor has no /proc/self/limits');
      judgeRlimits(limits, place);
    }),
  ];
}
