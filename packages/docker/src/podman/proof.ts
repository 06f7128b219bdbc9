// Podman's /info does not tell which limits it can enforce, and it may drop one without a warning. So before any guest
// runs, a container of ours reads its own limits from the kernel.

import { text } from 'node:stream/consumers';
import { NODE_COMMAND } from '@hardwall/protocol/container';
import { HardwallError } from '@hardwall/protocol/errors';
import { MIB } from '@hardwall/protocol/limits';
import { type EngineInfo, requireLimits } from '../connect/capabilities.js';
import type { Container } from '../container/container.js';
import type { ContainerSpec } from '../container/settings.js';
import type { ReadyEngine } from '../ready.js';
import { SECRETS } from './spec.js';

const LIMITS = { memoryBytes: 256 * MIB, cpus: 1, pids: 64, openFiles: 64 };
const CGROUP_FILES = ['memory.max', 'memory.swap.max', 'pids.max', 'cpu.max'].map((name) => `/sys/fs/cgroup/${name}`);
const FILES = [...CGROUP_FILES, '/proc/self/status', '/proc/self/mounts'];
const SCRIPT = `
  const texts = ${JSON.stringify(FILES)}.map((path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8').trim() : ''));
  let signal = 'sent';
  try { process.kill(0, 'SIGWINCH') } catch ({ code }) { signal = code }
  console.log(JSON.stringify([...texts, signal, fs.readdirSync('/dev').join(' ')]))`;
const DEVICES = 'null|zero|full|random|urandom|tty|pts|mqueue';
/** A guest's container has our own /sys over whatever is there, and nothing new can be mounted in /proc. */
const USUAL_MOUNT = new RegExp(
  `^(/|/(proc|sys)(/.*)?|/dev(/(${DEVICES}))?|/etc/hostname|/run/\\.containerenv|${SECRETS})$`,
);
const USUAL_IN_DEV = new RegExp(`^(${DEVICES}|ptmx|shm|core|fd|stdin|stdout|stderr)$`);

/**
 * Throws unless SCRIPT's report shows that every limit holds, that signals work, and that the host has added no mount
 * and no device.
 */
export function judgeProof(info: EngineInfo, report: string[]): void {
  const [memory, swap, pids, cpu, status, mounts, signal, inDev] = report;
  requireLimits(info, {
    memory: memory === `${LIMITS.memoryBytes}`,
    swap: swap === '0',
    pids: pids === `${LIMITS.pids}`,
    cpu: cpu === '100000 100000',
    seccomp: /^Seccomp:\s+2$/m.test(status!),
  });
  if (signal !== 'sent') {
    throw new HardwallError(
      'LIMIT_UNENFORCEABLE',
      `Podman's containers may not send signals (${signal}), so a command could not be stopped. AppArmor does that when ` +
        'crun has a profile of its own, as on Debian and Ubuntu. Use Podman as an ordinary user, or install runc and set ' +
        '`runtime = "runc"` under `[engine]` in /etc/containers/containers.conf.',
    );
  }
  const points = mounts!.split('\n').map((line) => line.split(' ')[1]!);
  const devices = inDev!.split(' ').flatMap((name) => (USUAL_IN_DEV.test(name) ? [] : `/dev/${name}`));
  const added = new Set([...points.filter((point) => !USUAL_MOUNT.test(point)), ...devices]);
  if (added.size === 0) return;
  throw new HardwallError(
    'LIMIT_UNENFORCEABLE',
    `Podman mounts ${[...added].join(', ')} in every container, where a guest could read it. ` +
      'Take that out of its mounts.conf or containers.conf, or run Podman as a user with empty ones.',
  );
}

/** crun does not drop a limit whose controller it lacks, but refuses the container. RHEL gives its users no `cpu`. */
function explainRefusal(info: EngineInfo, error: Error): never {
  const lacking = /controller `(\w+)` is not available/.exec(error.message)?.[1];
  const [memory, pids, cpu] = [lacking !== 'memory', lacking !== 'pids', lacking !== 'cpu'];
  requireLimits(info, { memory, swap: memory, pids, cpu, seccomp: true });
  throw error;
}

export async function proveLimits(
  { info, runnerImage }: ReadyEngine,
  seccomp: string,
  start: (spec: ContainerSpec) => Promise<Container>,
): Promise<void> {
  const container = await start({
    image: runnerImage,
    command: [...NODE_COMMAND, '-e', SCRIPT],
    seccomp,
    limits: LIMITS,
    extend: ({ HostConfig: host }) => void (host.MaskedPaths = host.MaskedPaths?.filter((path) => path !== '/sys')),
  }).catch((error: Error) => explainRefusal(info, error));
  const [report, { detail }] = [await text(container.output), await container.ended];
  if (!report.endsWith(']\n')) {
    const message = `the container that checks Podman's limits did not report: ${detail}`;
    throw new HardwallError('RUNNER_UNAVAILABLE', message, { retryable: true });
  }
  judgeProof(info, JSON.parse(report) as string[]);
}
