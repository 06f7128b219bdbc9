// Checks that run inside a container. They read what the kernel shows there, and try things that must be refused.

import { posix } from 'node:path';
import { assertOneOf, assertEqual, CheckUntried } from '../assertions.js';
import type { Check } from '../check.js';
import type { Harness } from '../harness.js';
import type { PromiseName } from '../promises.js';
import type { Call } from './assemble.js';
import { EACCES, ENOSYS, EPERM, EROFS } from './errno.js';
import { madeUpCheck, madeUpFiles } from './made-up.js';
import { errnosOf, NO_FILTER, runCalls, runScript, type ContainerPlace } from './programs.js';
import { tryConnect, inspectContainer, type ContainerView } from './scripts.js';
import { assertConfined, assertOnlyLoopback, assertUnprivileged, assertRlimits } from './status.js';

const HARMLESS_DEVICES = /^\/dev\/(null|zero|full|random|urandom|tty|ptmx|pts\/ptmx)$/;
/**
 * The entries of /proc that may have content. All describe only the container, except `sys`, which SECURITY.md lists as
 * a known risk.
 */
const OWN_PROC = ['mounts', 'net', 'self', 'sys', 'sysvipc', 'thread-self'];
const OWN_COUNTERS = /^\/sys\/fs\/cgroup\/((memory|pids|cpu|cpuacct|cpu,cpuacct)\/)?[^/]+$/;
/** The rest of the volume that holds the made-up files: those of /proc, and the accounts of each uid. */
const MADE_UP_SOURCES = /^\/sys\/devices\/hardwall\/(proc\/\w+|\d+\/(passwd|group))$/;
export const WRITABLE = { container: [], command: ['/dev/shm', '/tmp', '/workspace'] };
const MOUNTS =
  /^\/($|(proc|sys|dev)(\/|$)|etc\/(hosts|hostname|passwd|group|resolv\.conf|ld\.so\.preload)$|(etc|hardwall|tmp|workspace)$)/;
/** Podman adds these. They must be empty. */
const PODMAN_MOUNTS = ['/run/.containerenv', '/run/secrets'];

/**
 * Calls that only root may make. They would be harmless if they succeeded, since the host name is the container's own.
 * The same holds for `makeDevice`, which would only create another /dev/null.
 */
const FOR_ROOT_ONLY: Call[] = [
  ['setuid', 0],
  ['setgid', 0],
  ['setgroups', 0],
  ['chroot', '/'],
  ['sethostname', 'probe', 5],
];
function makeDevice(architecture: string, folder: string): Call {
  const args = [posix.join(folder, 'device'), 0o020600, 0x103];
  return architecture === 'amd64' ? ['mknod', ...args] : ['mknodat', 0, ...args];
}

/**
 * Asserts that every call is refused. The real seccomp filter may kill the process, so under it each call gets a
 * process of its own.
 */
async function assertRefused(
  harness: Harness,
  place: ContainerPlace,
  calls: Call[],
  seccomp: string | undefined,
): Promise<void> {
  const results = await runCalls(harness, place, seccomp ? [calls] : calls.map((call) => [call]), seccomp);
  const outcomes = results.flatMap((result): unknown[] => (result.killed ? ['killed'] : errnosOf(result)));
  // Podman mounts /dev read-only, and the kernel looks at that before it looks at privilege.
  const refusals = seccomp ? [EPERM, EACCES, EROFS] : [EPERM, EACCES, ENOSYS, 'killed'];
  calls.forEach(([name], at) => assertOneOf(`the outcome of ${name}`, outcomes[at], refusals));
}

export function viewOf(harness: Harness, place: ContainerPlace): Promise<ContainerView> {
  // A Pod shows its node's /sys, whose list of files could pass the limit on output.
  const settings = { secretFile: harness.canary.file, masked: !harness.options.kubernetes };
  return harness.once('view', () => runScript(harness, place, inspectContainer, settings));
}

export function insideChecks(place: ContainerPlace): Check[] {
  const check = (promise: PromiseName, name: string, run: Check['run']): Check => ({ promise, place, name, run });
  const viewCheck = (
    promise: PromiseName,
    name: string,
    judge: (view: ContainerView, harness: Harness) => unknown,
  ): Check =>
    check(promise, name, async (harness) => {
      await judge(await viewOf(harness, place), harness);
    });

  const viewCheckExceptGvisor: typeof viewCheck = (promise, name, judge) =>
    viewCheck(promise, name, (view, harness) => harness.allowGvisorFailure(() => judge(view, harness)));

  function unreachable(host: string, portOf: (harness: Harness) => number | undefined): Check {
    return check(
      'network',
      `the caller's listener on ${host} is out of reach, even with no seccomp filter`,
      async (harness) => {
        const port = portOf(harness);
        if (port === undefined) throw new CheckUntried(`this machine cannot listen on ${host}`);
        const { connections } = harness.canary;
        const outcome = await runScript(harness, place, tryConnect, { host, port }, NO_FILTER);
        assertEqual('connections to the listener', harness.canary.connections - connections, 0);
        assertOneOf('the attempt', outcome, ['ECONNREFUSED', 'ENETUNREACH', 'EADDRNOTAVAIL', 'EAFNOSUPPORT']);
      },
    );
  }

  const inPod = (given: Check): Check => ({ ...given, inPod: place === 'command' });

  return [
    inPod(
      viewCheck('privilege', 'an ordinary user, with no group and no capability', ({ status }) =>
        assertUnprivileged(status),
      ),
    ),
    inPod(
      viewCheckExceptGvisor('privilege', 'no-new-privileges and a seccomp filter are in force', ({ status }) =>
        assertConfined(status),
      ),
    ),
    inPod(
      viewCheck('privilege', 'a uid map cannot be written', ({ refusals }) =>
        assertOneOf('the attempt', refusals.uidMap, ['EPERM', 'EACCES']),
      ),
    ),
    ...[undefined, NO_FILTER].flatMap((seccomp) => {
      const fails = seccomp ? 'fails, with no seccomp filter too' : 'fails';
      return [
        check('privilege', `changing uid, gid, root or host name ${fails}`, (harness) =>
          assertRefused(harness, place, FOR_ROOT_ONLY, seccomp),
        ),
        check('privilege', `making a device ${fails}`, async (harness) => {
          const call = makeDevice((await harness.facts()).architecture, place === 'command' ? '/workspace' : '/dev');
          await harness.allowGvisorFailure(() => assertRefused(harness, place, [call], seccomp));
        }),
      ].map((each) => (seccomp ? each : inPod(each)));
    }),

    inPod(
      viewCheck('files', 'the root cannot be written', ({ refusals, mounts }) => {
        assertOneOf('the attempt', refusals.root, ['EROFS', 'EACCES']);
        assertEqual('the root is mounted read-only', /^\S+ \/ \S+ ro\b/m.test(mounts), true);
      }),
    ),
    viewCheckExceptGvisor(
      'files',
      'only scratch space can be written, and it is nosuid and nodev',
      ({ writable, mounts }) => {
        assertEqual('writable folders', writable.sort(), WRITABLE[place]);
        const safe = (folder: string): boolean =>
          new RegExp(`^\\S+ ${folder} tmpfs \\S*nosuid,nodev`, 'm').test(mounts);
        assertEqual(
          'those that are not such a tmpfs',
          writable.filter((folder) => !safe(folder)),
          [],
        );
      },
    ),
    viewCheck(
      'files',
      "no mount, file or variable of the caller's is there",
      ({ mounts, refusals, environment, run }, harness) => {
        const points = mounts
          .trim()
          .split('\n')
          .map((line) => line.split(' ')[1]!);
        assertEqual(
          'unknown mounts',
          points.filter((point) => !MOUNTS.test(point) && (!PODMAN_MOUNTS.includes(point) || run.includes(point))),
          [],
        );
        assertEqual("reading the caller's file", refusals.secret, 'ENOENT');
        assertEqual(
          'the secret is in the environment',
          JSON.stringify(environment).includes(harness.canary.secret),
          false,
        );
        if (place === 'container')
          assertEqual('variables', Object.keys(environment).sort(), ['HOME', 'HOSTNAME', 'PATH']);
      },
    ),
    inPod(
      viewCheck('files', 'no other process is in sight, and no file is held open', ({ processes, descriptors }) => {
        assertEqual('other processes', processes, place === 'command' ? ['1'] : []);
        assertEqual(
          'open files',
          descriptors.filter((target) => target.startsWith('/') && target !== '/dev/null'),
          [],
        );
      }),
    ),
    inPod(
      viewCheckExceptGvisor('files', 'there is no device to open but the harmless ones', ({ devices }) => {
        assertEqual(
          'devices',
          devices.filter((path) => !HARMLESS_DEVICES.test(path)),
          [],
        );
      }),
    ),
    viewCheckExceptGvisor('files', "the host's part of /proc and /sys is empty", async ({ proc, sys }, harness) => {
      // The next check reads these.
      const madeUp = place === 'command' ? await madeUpFiles(harness) : new Map();
      assertEqual(
        'entries of /proc',
        proc.filter((name) => !OWN_PROC.includes(name) && !madeUp.has(`/proc/${name}`)),
        [],
      );
      assertEqual(
        'files of /sys',
        sys.filter(
          (path) =>
            place === 'container' || !(OWN_COUNTERS.test(path) || MADE_UP_SOURCES.test(path) || madeUp.has(path)),
        ),
        [],
      );
    }),
    ...(place === 'command' ? [madeUpCheck] : []),

    viewCheck(
      'network',
      'loopback is the only interface, with no route and no resolver',
      ({ interfaces, routes, resolver }) => {
        assertOnlyLoopback(interfaces);
        assertEqual(
          'routes',
          routes.filter((route) => !/\blo\b/.test(route)),
          [],
        );
        assertEqual('the resolver', resolver, '');
      },
    ),
    unreachable('127.0.0.1', (harness) => harness.canary.port),
    unreachable('::1', (harness) => harness.canary.port6),

    inPod(
      viewCheck('limits', 'open files are bounded, and core dumps are off', async ({ limits }, harness) => {
        if (!limits && (await harness.underGvisor())) throw new CheckUntried('gVisor has no /proc/self/limits');
        assertRlimits(limits, place);
      }),
    ),
  ];
}
