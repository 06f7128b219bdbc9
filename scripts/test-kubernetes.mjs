// `npm run test:kubernetes`: brings up a cluster and runs test/kubernetes on it. Arguments choose steps by name.

import { runCommand, which } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const missing = ['qemu-system-x86_64', 'mmdebstrap', 'mke2fs', 'ssh', 'setpriv', 'docker'].filter(
  (name) => !which(name),
);
if (missing.length > 0 || process.getuid?.() !== 0) {
  console.error(`This needs root on x86-64 Debian, and these programs: ${missing.join(', ') || 'all are there'}.`);
  console.error('apt-get install qemu-system-x86 mmdebstrap e2fsprogs openssh-client docker.io postgresql');
  process.exit(2);
}

const node = await installAndBuild();
process.exitCode = await withEngine((env) =>
  runCommand(node, ['test/kubernetes/main.mjs', ...process.argv.slice(2)], { env }),
);
