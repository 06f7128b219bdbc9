// Podman's Docker API ignores several settings that Hardwall relies on, and adds writable folders of its own. So the
// same settings are translated here for Podman's own API.

import type Docker from 'dockerode';
import type { ContainerSettings } from '../container/settings.js';

const SIGKILL = 9;
const CPU_PERIOD_MICROSECONDS = 100_000;
const PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
/** On Fedora and RHEL, Podman copies the host's subscription keys to this folder of every container. */
export const SECRETS = '/run/secrets';
/** The options of a tmpfs that are flags of the mount. The others have a value, and go to the file system. */
const isFlag = (option: string): boolean => !option.includes('=');

function tmpfs([destination, text]: [string, string]): object {
  const options = text.split(',');
  // Podman refuses `nr_inodes`, `uid` and `gid` as options of their own, but hands on whatever follows `size=`.
  const data = options.filter((option) => !isFlag(option)).join();
  return { type: 'tmpfs', source: 'tmpfs', destination, options: [...options.filter(isFlag), 'notmpcopyup', data] };
}

const access = ({ ReadOnly }: Docker.MountSettings): string => (ReadOnly ? 'ro' : 'rw');

function bind(mount: Docker.MountSettings): object {
  return { type: 'bind', source: mount.Source, destination: mount.Target, options: [access(mount)] };
}

function volume(mount: Docker.MountSettings): object {
  const { NoCopy, DriverConfig } = mount.VolumeOptions ?? {};
  const ofDriver = Object.entries(DriverConfig?.Options ?? {}).map(([name, value]) => `volume-opt=${name}=${value}`);
  return {
    Name: mount.Source,
    Dest: mount.Target,
    Options: [access(mount), ...(NoCopy ? ['nocopy'] : []), ...ofDriver],
  };
}

/** Returns the body of a request to create the container. `seccompPath` is a file on the engine's host. */
export function podmanSpec(name: string, settings: ContainerSettings, seccompPath: string): object {
  const host = settings.HostConfig;
  const mounts = (type: string): Docker.MountSettings[] => (host.Mounts ?? []).filter(({ Type }) => Type === type);
  return {
    name,
    image: settings.Image,
    entrypoint: settings.Entrypoint,
    work_dir: settings.WorkingDir,
    user: settings.User,
    hostname: settings.Hostname,
    labels: settings.Labels,
    stdin: settings.OpenStdin,
    stop_signal: SIGKILL,
    oci_runtime: host.Runtime,
    // Podman refuses to change the limits of a container whose health check lacks these, even if the check is off.
    healthconfig: { ...settings.Healthcheck, Timeout: 1e9, Retries: 1 },
    log_configuration: { driver: host.LogConfig?.Type },

    netns: { nsmode: host.NetworkMode },
    ipcns: { nsmode: host.IpcMode },
    cgroupns: { nsmode: host.CgroupnsMode },
    cap_drop: host.CapDrop,
    no_new_privileges: host.SecurityOpt.includes('no-new-privileges'),
    seccomp_profile_path: seccompPath,

    read_only_filesystem: host.ReadonlyRootfs,
    mask: [...(host.MaskedPaths ?? []), SECRETS],
    mounts: [...Object.entries<string>(host.Tmpfs ?? {}).map(tmpfs), ...mounts('bind').map(bind)],
    volumes: mounts('volume').map(volume),

    resource_limits: {
      memory: { limit: host.Memory, swap: host.MemorySwap },
      cpu: { period: CPU_PERIOD_MICROSECONDS, quota: Math.round((host.NanoCpus! / 1e9) * CPU_PERIOD_MICROSECONDS) },
      pids: { limit: host.PidsLimit },
    },
    r_limits: host.Ulimits!.map(({ Name, Soft, Hard }) => ({ type: Name, soft: Soft, hard: Hard })),

    // The rest turns off what Podman, or the host's containers.conf, would add.
    pidns: { nsmode: 'private' },
    utsns: { nsmode: 'private' },
    cgroups_mode: 'enabled',
    privileged: false,
    init: false,
    systemd: 'false',
    sdnotifyMode: 'ignore',
    read_write_tmpfs: false,
    image_volume_mode: 'ignore',
    unsetenvall: true,
    env: { PATH },
    env_host: false,
    httpproxy: false,
    manage_password: false,
    use_image_hosts: true,
    use_image_hostname: true,
    use_image_resolve_conf: true,
  };
}
