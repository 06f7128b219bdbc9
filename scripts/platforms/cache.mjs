// Builds Debian file trees and disks, and keeps them under .toolchain/machines. Delete that folder to start afresh.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

const CACHE = resolve('.toolchain/machines');
/** Only Debian's unstable suite has both a current Docker and Node 24. */
const SOURCE = 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian sid main';

/** @type {(command: string, ...args: string[]) => void} */
export const run = (command, ...args) => void execFileSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });

/**
 * Returns the path of a file or folder, which `make` writes unless it was made before from the same inputs.
 * @param {string} name
 * @param {unknown} inputs
 * @param {(path: string) => void} make
 */
export function cached(name, inputs, make) {
  const path = `${CACHE}/${name}-${createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 12)}`;
  if (existsSync(path)) return path;
  console.error(`Making ${path}`);
  mkdirSync(CACHE, { recursive: true });
  // A build that was killed may have left /proc and /dev mounted in its tree, so its folder is never reused or removed.
  const partial = `${path}.${Date.now()}`;
  make(partial);
  renameSync(partial, path);
  return path;
}

/**
 * The `extract` variant only unpacks the packages, so it works for an architecture that this machine cannot run.
 * @param {string} name
 * @param {{ variant: 'apt' | 'extract', arch: string, packages: string }} system
 */
export function debianTree(name, { variant, arch, packages }) {
  const options = [`--variant=${variant}`, `--arch=${arch}`, `--include=${packages.trim().split(/\s+/)}`];
  return cached(name, options, (path) =>
    run('mmdebstrap', ...options, '--aptopt=Acquire::Check-Valid-Until "false"', 'sid', path, SOURCE),
  );
}

/** @type {(folder: string, disk: string, size: string) => void} */
export const makeDisk = (folder, disk, size) => run('mke2fs', '-q', '-t', 'ext4', '-d', folder, disk, size);

/**
 * Makes a disk from a copy of the tree, which `prepare` first changes.
 * @param {string} tree
 * @param {string} disk
 * @param {(root: string) => void} prepare
 */
export function systemDisk(tree, disk, prepare) {
  const root = `${disk}.root`;
  try {
    run('cp', '-a', tree, root);
    prepare(root);
    makeDisk(root, disk, '8G');
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/**
 * Returns the tar file of an image that has only BusyBox, for the suite's commands.
 * @param {string} arch
 */
export function busyboxImage(arch) {
  const tree = debianTree(`busybox-${arch}`, { variant: 'extract', arch, packages: 'busybox-static' });
  const programs = 'sh cat dd echo free id ls mkdir sleep uname unshare wc'.split(' ');
  return cached(`busybox-image-${arch}`, [tree, programs], (tar) => {
    const root = `${tar}.root`;
    for (const folder of ['bin', 'etc']) mkdirSync(`${root}/${folder}`, { recursive: true });
    run('cp', `${tree}/usr/bin/busybox`, `${root}/bin`);
    for (const name of programs) run('ln', '-s', 'busybox', `${root}/bin/${name}`);
    run('tar', '-cf', tar, '-C', root, '.');
    rmSync(root, { recursive: true });
  });
}
