// What a command's container has besides the wall that every container has.

import { posix } from 'node:path';
import { MAX_INODES, RUNNER_MOUNT, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { HardwallError } from '@hardwall/protocol/errors';
import { MIB } from '@hardwall/protocol/limits';
import type Docker from 'dockerode';
import { type ContainerSettings, under } from '../container/settings.js';

const STACK_BYTES = { Soft: 8 * MIB, Hard: 256 * MIB };

/** All of /sys but the container's own memory, pids and CPU counters, which are the evidence for a status. */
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

/** Docker's own list, which ours replaces. */
const READ_ONLY_PROC = under('/proc', 'bus fs irq sys sysrq-trigger');

export function imageEnvironment({ Config }: Docker.ImageInspectInfo): Record<string, string> {
  const pairs = (Config?.Env ?? []).map((entry) => /^([^=]+)=(.*)$/s.exec(entry)?.slice(1));
  return Object.fromEntries(pairs.filter((pair) => pair !== undefined));
}

/** Each would be a writable folder on the host's disk, with no limit. */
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
  // A name with no value unsets it. The runner hands the image's variables to commands, and has none itself.
  settings.Env = Object.keys(imageEnvironment(image));
  host.Mounts = mounts;
  const options = `rw,exec,nosuid,nodev,size=${diskMb}m,nr_inodes=${MAX_INODES},uid=${uid},gid=${uid},mode=755`;
  host.Tmpfs = Object.fromEntries(WRITABLE_MOUNTS.map((path) => [path, options]));
  host.ReadonlyPaths = [...READ_ONLY_PROC, ...declaredVolumes(image)];
  // An engine that ignores NetworkDisabled copies in the host's resolver. The runner's loader would obey a preload list.
  host.MaskedPaths = [
    ...host.MaskedPaths!.filter((path) => path !== '/sys'),
    ...HOST_SYS,
    '/etc/resolv.conf',
    '/etc/ld.so.preload',
  ];
  host.Ulimits = [
    ...host.Ulimits!,
    { Name: 'fsize', Soft: diskMb * MIB, Hard: diskMb * MIB },
    { Name: 'stack', ...STACK_BYTES },
  ];
}
