import { HardwallError } from '@hardwall/protocol/errors';

/** The part of the engine's `/info` that we read. */
export interface EngineInfo {
  OSType: string;
  MemTotal: number;
  NCPU: number;
  MemoryLimit: boolean;
  SwapLimit: boolean;
  PidsLimit: boolean;
  CpuCfsQuota: boolean;
  CgroupVersion?: string;
  CgroupDriver?: string;
  SecurityOptions?: string[] | null;
  Runtimes?: Record<string, unknown> | null;
  DefaultRuntime: string;
  SystemTime: string;
}

const LIMIT_NAMES = {
  memory: 'a memory limit',
  swap: 'a swap limit',
  pids: 'a process limit',
  cpu: 'a CPU limit',
  seccomp: 'a seccomp profile',
};
type Enforced = Record<keyof typeof LIMIT_NAMES, boolean | undefined>;

function adviceFor({ CgroupVersion, SecurityOptions }: EngineInfo, missing: string[]): string {
  if (missing.join() === 'seccomp') return 'The engine and its kernel must be built with seccomp.';
  if (SecurityOptions?.includes('name=rootless')) {
    return 'A rootless engine needs cgroup v2 and systemd, with `Delegate=cpu memory pids` for user@.service.';
  }
  if (CgroupVersion !== '2') {
    return 'Its host needs the memory, pids and cpu cgroup controllers: boot it with `cgroup_enable=memory swapaccount=1`.';
  }
  // On cgroup v2, Docker looks for memory.swap.max in its own cgroup, and the root cgroup never has that file.
  return missing.includes('swap') && !missing.includes('memory')
    ? 'On cgroup v2, dockerd must run in a cgroup other than the root, as it does under systemd, and the kernel must have swap support and swap accounting.'
    : "Its host's /sys/fs/cgroup/cgroup.controllers must list memory, pids and cpu. If memory is missing, boot it with `cgroup_enable=memory`.";
}

export function requireLimits(info: EngineInfo, enforced: Enforced): void {
  const missing = (Object.keys(LIMIT_NAMES) as (keyof Enforced)[]).filter((limit) => !enforced[limit]);
  if (missing.length === 0) return;
  const names = missing.map((limit) => LIMIT_NAMES[limit]).join(', ');
  throw new HardwallError(
    'LIMIT_UNENFORCEABLE',
    `the Docker engine cannot enforce ${names}. ${adviceFor(info, missing)}`,
  );
}

/**
 * Throws unless the engine can enforce every limit. We check in advance because Docker drops a limit that its host
 * cannot enforce, with only a warning. Podman's limits are left to podman/proof.ts.
 */
export function checkCapabilities(info: EngineInfo, runtime: string | undefined, podman = false): void {
  if (info.OSType !== 'linux') {
    throw new HardwallError(
      'DOCKER_UNAVAILABLE',
      `the engine runs ${info.OSType} containers. Switch it to Linux containers.`,
    );
  }
  const runtimes = Object.keys(info.Runtimes ?? {});
  if (runtime !== undefined && !runtimes.includes(runtime)) {
    throw new HardwallError(
      'DOCKER_UNAVAILABLE',
      `the engine has no runtime ${JSON.stringify(runtime)}, only ${runtimes.join(', ')}. ` +
        'Add it to "runtimes" in the engine\'s daemon.json, or change `docker.runtime`.',
    );
  }
  if (podman && info.CgroupVersion !== '2') {
    const advice = 'Boot its host with `systemd.unified_cgroup_hierarchy=1`.';
    throw new HardwallError('LIMIT_UNENFORCEABLE', `Podman's limits can be checked only on cgroup v2. ${advice}`);
  }
  if (podman) return;
  requireLimits(info, {
    memory: info.MemoryLimit,
    swap: info.SwapLimit,
    pids: info.PidsLimit,
    cpu: info.CpuCfsQuota,
    seccomp: info.SecurityOptions?.some((option) => option.includes('name=seccomp')),
  });
}
