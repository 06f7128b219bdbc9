// An emulated node with containerd and a kubelet. It has no network: SSH joins it to the control plane on loopback.
// Its CNI plugin is a plain bridge, so it enforces no NetworkPolicy.

import { execFile } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { debianTree, run, systemDisk } from '../platforms/cache.mjs';
import { boot, KERNEL_OPTIONS } from '../platforms/qemu.mjs';
import { background, freePort, program, SERVICE_ADDRESS } from './control-plane.mjs';

const packages = 'linux-image-cloud-amd64 containerd runc containernetworking-plugins openssh-server iproute2 kmod';

const ROOT_OPTIONS = 'root=/dev/nvme0n1 rootwait rw init=/init';

const BRIDGE = {
  cniVersion: '1.0.0',
  name: 'pods',
  plugins: [
    {
      type: 'bridge',
      bridge: 'pods',
      isDefaultGateway: true,
      ipam: { type: 'host-local', ranges: [[{ subnet: '10.244.0.0/24' }]] },
    },
  ],
};

/** @param {string} pause */
const containerdSettings = (pause) => `version = 3
[plugins.'io.containerd.cri.v1.images'.pinned_images]
sandbox = '${pause}'
[plugins.'io.containerd.cri.v1.runtime'.cni]
bin_dirs = ['/usr/lib/cni']
`;

/** @param {number} port */
const kubeletSettings = (port) => ({
  apiVersion: 'kubelet.config.k8s.io/v1beta1',
  kind: 'KubeletConfiguration',
  address: '127.0.0.1',
  port,
  // Only the tunnel leads to this port.
  authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
  authorization: { mode: 'AlwaysAllow' },
  cgroupDriver: 'cgroupfs',
  makeIPTablesUtilChains: false,
  resolvConf: '',
  runtimeRequestTimeout: '10m',
});

/** Under emulation an import takes minutes, so the node's containerd does it here, before the disk is made. */
const IMPORT = `
  mount -t proc proc /proc && mount -t devtmpfs dev /dev && mount -t tmpfs run /run
  mkdir /var/lib/containerd && mount --bind /var/lib/containerd /var/lib/containerd
  printf 'version = 3\\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]' > /run/import.toml
  containerd --config /run/import.toml --log-level fatal &
  until [ -S /run/containerd/containerd.sock ]; do kill -0 $!; sleep 1; done
  ctr --namespace k8s.io images import --local /images.tar
  kill $! && wait && rm /images.tar`;

/**
 * @param {string} folder An empty folder for this boot's files.
 * @param {{ port: number, kubeconfig: string }} plane
 * @param {{ archive: string, pause: string }} images What `docker save` wrote, and the name of a Pod's first image.
 */
export async function startNode(folder, plane, images) {
  const tree = debianTree('node', { variant: 'apt', arch: 'amd64', packages });
  const kubeletPort = await freePort();
  run('ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', `${folder}/key`);
  const files = {
    '/init': readFileSync(new URL('init.sh', import.meta.url)),
    '/etc/hosts': '127.0.0.1 localhost\n',
    '/etc/resolv.conf': '',
    '/etc/ssh/sshd_config.d/node.conf': 'GatewayPorts clientspecified\nUsePAM no\n',
    '/root/.ssh/authorized_keys': readFileSync(`${folder}/key.pub`),
    '/etc/cni/net.d/pods.conflist': JSON.stringify(BRIDGE),
    '/etc/containerd/config.toml': containerdSettings(images.pause),
    '/etc/kubelet.json': JSON.stringify(kubeletSettings(kubeletPort)),
    '/etc/kubeconfig': readFileSync(plane.kubeconfig),
  };
  systemDisk(tree, `${folder}/disk.img`, (root) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(root + path), { recursive: true });
      writeFileSync(root + path, text);
    }
    chmodSync(`${root}/init`, 0o755);
    cpSync(program('kubelet'), `${root}/usr/bin/kubelet`);
    cpSync(images.archive, `${root}/images.tar`);
    run('unshare', '--mount', '--net', '--pid', '--fork', 'chroot', root, 'sh', '-ec', IMPORT);
  });

  const options = ['BatchMode=yes', 'StrictHostKeyChecking=accept-new', 'LogLevel=error', 'ExitOnForwardFailure=yes'];
  const paths = [`UserKnownHostsFile=${folder}/known-hosts`, `ControlPath=${folder}/ssh`];
  /** @param {number} port */
  const sshArgs = (port) => [
    ...['-F', 'none', '-i', `${folder}/key`, '-p', `${port}`, '-c', 'chacha20-poly1305@openssh.com'],
    ...[...options, ...paths].flatMap((option) => ['-o', option]),
    'root@127.0.0.1',
  ];
  /** @type {(port: number, args: string[]) => Promise<string>} */
  const ssh = async (port, args) =>
    (await promisify(execFile)('ssh', [...sshArgs(port), ...args], { timeout: 120_000, maxBuffer: 2 ** 26 })).stdout;
  const machine = await boot({
    program: 'qemu-system-x86_64',
    args: [
      ...['-M', 'q35', '-cpu', 'Nehalem', '-m', '6144', '-kernel', `${tree}/vmlinuz`],
      ...['-append', `${ROOT_OPTIONS} console=ttyS0 transparent_hugepage=never ${KERNEL_OPTIONS}`],
      // The kernel has this driver built in, so it needs no initramfs.
      ...['-drive', `file=${folder}/disk.img,format=raw,if=none,id=disk`, '-device', 'nvme,serial=disk,drive=disk'],
    ],
    log: `${folder}/console.log`,
    guestPort: 22,
    answers: (port) =>
      ssh(port, ['test -S /run/containerd/containerd.sock']).then(
        () => true,
        () => false,
      ),
  });

  /** @param {string} script */
  const shell = (script) => ssh(machine.port, [script]);
  await shell(`ip address add ${SERVICE_ADDRESS}/32 dev lo`);
  const forwards = [
    ...[
      '-R',
      `127.0.0.1:${plane.port}:127.0.0.1:${plane.port}`,
      '-R',
      `${SERVICE_ADDRESS}:443:127.0.0.1:${plane.port}`,
    ],
    ...['-L', `127.0.0.1:${kubeletPort}:127.0.0.1:${kubeletPort}`],
  ];
  const kubelet = `kubelet --config /etc/kubelet.json --kubeconfig /etc/kubeconfig --node-ip 10.0.2.15 \
    --housekeeping-interval 60s > /var/log/kubelet.log 2>&1`;
  const tunnel = background(['ssh', ...sshArgs(machine.port), '-M', ...forwards, kubelet], `${folder}/ssh.log`);

  return {
    shell,
    /** @type {(port: number, target: string) => Promise<string>} Lets Pods reach a test's server at SERVICE_ADDRESS. */
    expose: (port, target) => ssh(machine.port, ['-O', 'forward', '-R', `${SERVICE_ADDRESS}:${port}:${target}`]),
    /** @type {(port: number, target: string) => Promise<string>} Leads a port of our loopback to a Pod's. */
    reach: (port, target) => ssh(machine.port, ['-O', 'forward', '-L', `127.0.0.1:${port}:${target}`]),
    async stop() {
      tunnel.kill('SIGKILL');
      await machine.stop();
    },
  };
}
