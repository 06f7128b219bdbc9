// The settings that a command's container has on top of the hardened settings that all containers share.

import { posix } from 'node:path';
import { MAX_INODES, RUNNER_MOUNT, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { COMMAND_STACK_BYTES } from '@hardwall/protocol/container';
import { HardwallError } from '@hardwall/protocol/errors';
import { MIB } from '@hardwall/protocol/limits';
import type Docker from 'dockerode';
import { type ContainerSettings, under } from '../container/settings.js';

/**
 * The parts of /sys to hide. That is everything except the container's own memory, pids and CPU counters, which the
 * runner reads to tell why a command ended.
 */
const HOST_SYS = [
  ...under('/sys', 'block bus class dev devices firmware hypervisor kernel module power'),
  ...under(
    '/sys/fs',
    `9p aufs bcachefs bpf btrfs ceph cifs ecryptfs erofs ext2 ext3 ext4 f2fs fuse gfs2 lustre nfs nilfs2 o2cb ocfs2
     orangefs pstore resctrl selinux smackfs tmpfs ubifs virtiofs xfs zfs zonefs`,
  ),
  ...under(
    '/sys/fs/cgroup',
    'blkio cpuset devices freezer hugetlb misc net_cls net_prio perf_event rdma systemd unified',
  ),
];

/** Scripts read `uuid` in this folder, so only the files there that describe the host are masked. */
const RANDOM = '/proc/sys/kernel/random';

/** The paths that Docker makes read-only by default. Setting `ReadonlyPaths` replaces its list, so we repeat it. */
const READ_ONLY_PROC = under('/proc', 'bus fs irq sys sysrq-trigger');

export function imageEnvironment({ Config }: Docker.ImageInspectInfo): Record<string, string> {
  const pairs = (Config?.Env ?? []).map((entry) => /^([^=]+)=(.*)$/s.exec(entry)?.slice(1));
  return Object.fromEntries(pairs.filter((pair) => pair !== undefined));
}

/**
 * Lists the volumes that the image declares. They must be made read-only, since each would otherwise be a writable
 * folder of unlimited size on the host's disk.
 */
function declaredVolumes({ Config }: Docker.ImageInspectInfo): string[] {
  const volumes = Object.keys(Config?.Volumes ?? {}).map((path) => posix.resolve('/', path));
  const clash = volumes.find((path) => path.startsWith(`${RUNNER_MOUNT}/`));
  if (clash) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      `image: it declares a volume at ${JSON.stringify(clash)}, inside the runner's folder. Use another image.`,
    );
  }
  return volumes.filter((path) => !WRITABLE_MOUNTS.includes(path));
}

export function addCommandSettings(
  settings: ContainerSettings,
  {
    uid,
    image,
    mounts,
    diskMb,
  }: { uid: number; image: Docker.ImageInspectInfo; mounts: Docker.MountSettings[]; diskMb: number },
): void {
  const host = settings.HostConfig;
  // Docker unsets a variable that is listed without a value. The runner starts with none of the image's variables, and
  // passes them to each command instead.
  settings.Env = Object.keys(imageEnvironment(image));
  host.Mounts = mounts;
  const options = `rw,exec,nosuid,nodev,size=${diskMb}m,nr_inodes=${MAX_INODES},uid=${uid},gid=${uid},mode=755`;
  host.Tmpfs = Object.fromEntries(WRITABLE_MOUNTS.map((path) => [path, options]));
  host.ReadonlyPaths = [...READ_ONLY_PROC, ...declaredVolumes(image)];
  // resolv.conf is masked because an engine that ignores NetworkDisabled copies in the host's DNS settings.
  // ld.so.preload is masked because the runner's dynamic loader would load every library that it lists.
  host.MaskedPaths = [
    ...host.MaskedPaths!.filter((path) => path !== '/sys' && path !== RANDOM),
    ...HOST_SYS,
    ...under(RANDOM, 'boot_id entropy_avail'),
    '/etc/resolv.conf',
    '/etc/ld.so.preload',
  ];
  host.Ulimits = [
    ...host.Ulimits!,
    { Name: 'fsize', Soft: diskMb * MIB, Hard: diskMb * MIB },
    { Name: 'stack', Soft: COMMAND_STACK_BYTES.soft, Hard: COMMAND_STACK_BYTES.hard },
  ];
}
