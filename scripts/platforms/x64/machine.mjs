// An x86-64 Debian with systemd, AppArmor, cgroup v2, Docker, Podman and Debian's own Node. Hardwall runs inside it.

import { execFile } from 'node:child_process';
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { busyboxImage, cached, debianTree, makeDisk, run, systemDisk } from '../cache.mjs';
import { boot, KERNEL_OPTIONS } from '../qemu.mjs';

const packages = `linux-image-cloud-amd64 systemd systemd-sysv dbus dbus-user-session libpam-systemd udev docker.io
  docker-cli podman crun apparmor rootlesskit uidmap slirp4netns openssh-server iptables passwd nodejs procps iproute2
  ca-certificates kmod`;

/**
 * Makes the disk that is mounted at /opt. It has the package, installed as a user would install it, and the suite.
 * @param {string} folder
 */
function packageDisk(folder) {
  const opt = `${folder}/opt`;
  mkdirSync(opt);
  writeFileSync(`${opt}/package.json`, '{}');
  run('npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
  run('npm', 'install', '--silent', '--ignore-scripts', '--prefix', opt, ...globSync(`${folder}/*.tgz`));
  cpSync('test/platforms', opt, { recursive: true });
  cpSync(new URL('engines', import.meta.url), `${opt}/engines`, { recursive: true });
  cpSync('deploy/hardwall.service', `${opt}/hardwall.service`);
  cpSync(busyboxImage('amd64'), `${opt}/busybox.tar`);
  run('ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', `${folder}/key`);
  cpSync(`${folder}/key.pub`, `${opt}/key.pub`);
  makeDisk(opt, `${folder}/opt.img`, '1G');
  return `${folder}/opt.img`;
}

/** @param {string} folder An empty folder for this boot's files. */
export async function bootX64(folder) {
  const tree = debianTree('x64', { variant: 'apt', arch: 'amd64', packages });
  const setup = readFileSync(new URL('setup.sh', import.meta.url), 'utf8');
  const disk = cached('x64-disk', [tree, setup], (path) =>
    systemDisk(tree, path, (root) => run('chroot', root, 'sh', '-c', setup)),
  );
  /** @type {(port: number, user: string, script: string) => string[]} */
  const sshArgs = (port, user, script) => [
    ...['-F', 'none', '-i', `${folder}/key`, '-p', `${port}`, '-o', `UserKnownHostsFile=${folder}/known-hosts`],
    ...['BatchMode=yes', 'StrictHostKeyChecking=accept-new', 'LogLevel=error'].flatMap((option) => ['-o', option]),
    `${user}@127.0.0.1`,
    script,
  ];
  const { port, stop } = await boot({
    program: 'qemu-system-x86_64',
    args: [
      ...['-M', 'q35', '-cpu', 'Nehalem', '-kernel', `${tree}/vmlinuz`, '-initrd', `${tree}/initrd.img`],
      ...['-append', `root=/dev/vda rw console=ttyS0 ${KERNEL_OPTIONS}`],
      ...[disk, packageDisk(folder)].flatMap((file) => ['-drive', `file=${file},format=raw,if=virtio`]),
    ],
    log: `${folder}/console.log`,
    guestPort: 22,
    answers: (port) =>
      promisify(execFile)('ssh', sshArgs(port, 'root', 'test ! -e /run/nologin'), { timeout: 30_000 }).then(
        () => true,
        () => false,
      ),
  });
  return {
    stop,
    /** @type {(user: string, script: string) => string[]} Gives the command that runs a shell script as this user. */
    as: (user, script) => ['ssh', ...sshArgs(port, user, script)],
  };
}
