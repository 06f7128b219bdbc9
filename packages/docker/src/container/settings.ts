import type Docker from 'dockerode';

/** The settings that differ between kinds of container. All others are fixed by `hardenedSettings`. */
export interface ContainerSpec {
  image: string;
  /** Replaces the image's entrypoint and command. */
  command: string[];
  /** A seccomp profile, as JSON text. */
  seccomp: string;
  limits: { memoryBytes: number; cpus: number; pids: number; openFiles: number };
  /** Adds what this kind of container needs, such as mounts, to the hardened settings. */
  extend?(settings: ContainerSettings, uid: number): void;
}

export type ContainerSettings = Docker.ContainerCreateOptions & {
  HostConfig: Docker.HostConfig & { CgroupnsMode: string };
};

export const HOSTNAME = 'hardwall';

/** Turns a list of names, separated by white space, into paths inside `folder`. */
export const under = (folder: string, names: string): string[] =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => `${folder}/${name}`);

/**
 * The entries of /proc that reveal facts about the host. This list replaces Docker's own list of masked paths. It is
 * harmless to list a path that does not exist.
 */
export const HOST_WIDE_PROC: readonly string[] = [
  ...under(
    '/proc',
    `acpi allocinfo asound bootconfig buddyinfo bus cgroups cmdline config.gz consoles cpuinfo crypto devices diskstats
    dma driver dynamic_debug execdomains fb filesystems fs interrupts iomem ioports irq kallsyms kcore key-users keys
    kmsg kpagecgroup kpagecount kpageflags latency_stats loadavg lock_stat locks mdstat meminfo misc modules mtd mtrr
    pagetypeinfo partitions pressure sched_debug schedstat scsi slabinfo softirqs spl stat swaps sysrq-trigger
    timer_list timer_stats tty uptime version version_signature vmallocinfo vmstat xen zoneinfo`,
  ),
  // We cannot mask all of /proc/sys: recent versions of runc read kernel/cap_last_cap after masking, and fail without
  // it.
  ...under('/proc/sys', 'abi crypto debug dev fs net sunrpc user vm'),
  ...under('/proc/sys/kernel', 'core_pattern hotplug keys modprobe osrelease poweroff_cmd pty random tainted version'),
];

/** Returns the settings that confine every container: no network, no privileges, a read-only root and hard limits. */
export function hardenedSettings(
  spec: ContainerSpec,
  { uid, labels, runtime }: { uid: number; labels: Record<string, string>; runtime: string | undefined },
): ContainerSettings {
  const { memoryBytes, cpus, pids, openFiles } = spec.limits;
  const settings: ContainerSettings = {
    Image: spec.image,
    Entrypoint: spec.command,
    Cmd: [],
    Env: [],
    WorkingDir: '/',
    // Guard (ordinary-user): nothing in the container runs as root.
    User: `${uid}:${uid}`,
    Hostname: HOSTNAME,
    Labels: labels,
    Healthcheck: { Test: ['NONE'] },
    // PID 1 ignores SIGTERM, so the default stop signal would delay the engine's own shutdown.
    StopSignal: 'SIGKILL',
    Tty: false,
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    // With only `NetworkMode: 'none'`, the engine copies in the host's DNS settings and takes twice as long to start.
    // Guard (network-disabled): the engine sets up no networking for the container.
    NetworkDisabled: true,
    HostConfig: {
      Runtime: runtime,
      // Guard (network-namespace): the container has a network namespace of its own, with no route out.
      NetworkMode: 'none',
      IpcMode: 'none',
      CgroupnsMode: 'private',
      Init: false,
      // Guard (read-only-root): a program cannot change the image's files.
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges', `seccomp=${spec.seccomp}`],
      // Guard (masked-paths): these paths would reveal details of the host.
      MaskedPaths: ['/sys', '/dev/mqueue', ...HOST_WIDE_PROC],
      LogConfig: { Type: 'none', Config: {} },
      Memory: memoryBytes,
      MemorySwap: memoryBytes,
      NanoCpus: Math.round(cpus * 1e9),
      // Guard (process-limit): a fork bomb must not use up the host's process table.
      PidsLimit: pids,
      Ulimits: [
        { Name: 'nofile', Soft: openFiles, Hard: openFiles },
        { Name: 'core', Soft: 0, Hard: 0 },
      ],
    },
  };
  spec.extend?.(settings, uid);
  return settings;
}
