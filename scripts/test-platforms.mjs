// `npm run test:platforms`: builds the package, and tests it on emulated machines. See docs/platforms.md.

import { runCommand, which } from './command.mjs';
import { installPackages, isDebian } from './engine/debian.mjs';
import { installAndBuild } from './toolchain.mjs';

/** The Debian package of each program that the machines need. */
const PACKAGES = {
  mmdebstrap: 'mmdebstrap',
  mke2fs: 'e2fsprogs',
  ssh: 'openssh-client',
  'qemu-system-x86_64': 'qemu-system-x86',
  'qemu-system-aarch64': 'qemu-system-arm',
};

if (!isDebian() || process.arch !== 'x64' || process.getuid?.() !== 0) {
  console.error('The machines are built with mmdebstrap and chroot, so this needs root on an x86-64 Debian.');
  process.exit(2);
}
const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (which(program) ? [] : name));
if (missing.length > 0) installPackages(missing, 'To build and emulate the machines');

const node = await installAndBuild();
process.exitCode = await runCommand(node, ['scripts/platforms/main.mjs', ...process.argv.slice(2)]);
