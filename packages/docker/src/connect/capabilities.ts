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
  SecurityOptions?: string[] | null;
  Runtimes?: Record<string, unknown> | null;
  DefaultRuntime: string;
  SystemTime: string;
}

function adviceFor({ CgroupVersion, SecurityOptions, MemoryLimit }: EngineInfo, missing: string[]): string {
  if (missing.join() === 'a seccomp profile') return 'The engine and its kernel must be built with seccomp.';
  if (SecurityOptions?.includes('name=rootless')) {
    return 'A rootless engine needs cgroup v2 and systemd, with `Delegate=cpu memory pids` for user@.service.';
  }
  if (CgroupVersion !== '2') {
    return 'Its host needs the memory, pids and cpu cgroup controllers: boot it with `cgroup_enable=memory swapaccount=1`.';
  }
  // On cgroup v2, Docker looks for memory.swap.max in its own cgroup, and the root cgroup never has that file.
  return MemoryLimit && missing.includes('a swap limit')
    ? 'On cgroup v2, dockerd must run in a cgroup other than the root, as it does under systemd, and the kernel must have swap support and swap accounting.'
    : "Its host's /sys/fs/cgroup/cgroup.controllers must list memory, pids and cpu. If memory is missing, boot it with `cgroup_enable=memory`.";
}

/**
 * Throws unless the engine can enforce every limit. We check in advance because Docker drops a limit that its host
 * cannot enforce, with only a warning.
 */
export function checkCapabilities(info: EngineInfo, runtime: string | undefined): void {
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
  const enforced = {
    'a memory limit': info.MemoryLimit,
    'a swap limit': info.SwapLimit,
    'a process limit': info.PidsLimit,
    'a CPU limit': info.CpuCfsQuota,
    'a seccomp profile': info.SecurityOptions?.some((option) => option.includes('name=seccomp')),
  };
  const missing = Object.entries(enforced).flatMap(([limit, holds]) => (holds ? [] : [limit]));
  if (missing.length > 0) {
    throw new HardwallError(
      'LIMIT_UNENFORCEABLE',
      `the Docker engine cannot enforce ${missing.join(', ')}. ${adviceFor(info, missing)}`,
    );
  }
}
