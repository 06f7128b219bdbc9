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
  SecurityOptions?: string[] | null;
  Runtimes?: Record<string, unknown> | null;
  DefaultRuntime: string;
  SystemTime: string;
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
      `the Docker engine cannot enforce ${missing.join(', ')}. Its host needs seccomp and the memory, pids and cpu ` +
        'cgroup controllers, with swap accounting (swapaccount=1); rootless Docker needs cgroup v2 with those delegated.',
    );
  }
}
