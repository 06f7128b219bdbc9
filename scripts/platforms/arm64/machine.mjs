// An ARM64 Docker engine, which Hardwall drives from this machine. Docker Desktop on Apple silicon is arranged likewise.

import { once } from 'node:events';
import { cpSync, createReadStream, globSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { busyboxImage, cached, debianTree, run, systemDisk } from '../cache.mjs';
import { boot, KERNEL_OPTIONS } from '../qemu.mjs';

/** kmod needs liblzma for the kernel's modules, but does not depend on it. */
const packages = 'base-files linux-image-cloud-arm64 docker.io socat kmod liblzma5 busybox iptables';
const NODE_IMAGE = 'hardwall-test-node';
const NODE_PACKAGES = 'base-files nodejs dash bash coreutils libc-bin grep sed procps';

/** Returns the tar file of an image with Debian's Node, which stands in for the official one. */
function nodeImage() {
  const tree = debianTree('node-arm64', { variant: 'extract', arch: 'arm64', packages: NODE_PACKAGES });
  const unused = ['doc', 'man', 'locale', 'gconv', 'include', 'cache'].map((name) => `--exclude=${name}`);
  return cached('node-image-arm64', [tree, unused], (tar) => run('tar', '-cf', tar, '-C', tree, ...unused, '.'));
}

/** @type {(port: number, name: string, tar: string) => Promise<void>} */
async function importImage(port, name, tar) {
  const url = `http://127.0.0.1:${port}/images/create?fromSrc=-&repo=${name}`;
  // `fetch` would give up after five minutes, and the engine sends no header until it has finished.
  const [response] = await once(createReadStream(tar).pipe(request(url, { method: 'POST' })), 'response');
  const reply = await text(response);
  if (!reply.includes('"status":"sha256:')) throw new Error(`${name} could not be imported: ${reply}`);
}

/** @param {string} folder An empty folder for this boot's files. */
export async function bootArm64(folder) {
  const tree = debianTree('arm64', { variant: 'extract', arch: 'arm64', packages });
  const init = new URL('init', import.meta.url);
  const disk = cached('arm64-disk', [tree, readFileSync(init, 'utf8')], (path) =>
    systemDisk(tree, path, (root) => cpSync(init, `${root}/init`)),
  );
  const images = { 'hardwall-test-busybox': busyboxImage('arm64'), [NODE_IMAGE]: nodeImage() };
  const { port, stop } = await boot({
    program: 'qemu-system-aarch64',
    args: [
      ...[
        '-M',
        'virt',
        '-cpu',
        'neoverse-n1',
        '-kernel',
        ...globSync(`${tree}/{boot,usr/lib/modules/*}/vmlinuz*`).slice(0, 1),
      ],
      ...['-append', `root=/dev/nvme0n1 rootwait rw console=ttyAMA0 init=/init ${KERNEL_OPTIONS}`],
      // The kernel has NVMe built in, so it needs no initial RAM disk.
      ...['-drive', `file=${disk},format=raw,if=none,id=disk`, '-device', 'nvme,drive=disk,serial=1'],
    ],
    log: `${folder}/console.log`,
    guestPort: 2375,
    answers: (port) =>
      fetch(`http://127.0.0.1:${port}/_ping`, { signal: AbortSignal.timeout(10_000) }).then(
        ({ ok }) => ok,
        () => false,
      ),
  });
  try {
    for (const [name, tar] of Object.entries(images)) await importImage(port, name, tar);
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop, env: { DOCKER_HOST: `tcp://127.0.0.1:${port}`, HARDWALL_NODE_IMAGE: NODE_IMAGE } };
}
