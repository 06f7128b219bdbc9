// Builds the daemon's image from this checkout's dist/: node scripts/daemon/image.mjs [--pods] [TAG] [BASE_IMAGE]
// With --pods, the image also has the clients of Kubernetes and PostgreSQL, which deploy/k8s/pods needs.

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const root = fileURLToPath(new URL('../..', import.meta.url));
const { values, positionals } = parseArgs({ options: { pods: { type: 'boolean' } }, allowPositionals: true });
const [tag = 'hardwall-daemon', base] = positionals;
if (!existsSync(join(root, 'dist/cli.js'))) {
  console.error('There is no dist/. Run `npm run build` first.');
  process.exit(2);
}

// The image's package.json leaves out the scripts and dependencies that only the build needs.
const { scripts: _, devDependencies, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
for (const name of values.pods ? ['@kubernetes/client-node', 'pg'] : []) {
  manifest.dependencies[name] = devDependencies[name];
  delete manifest.peerDependencies[name];
}
const context = mkdtempSync(join(tmpdir(), 'hardwall-image-'));
const folder = join(context, 'hardwall');
try {
  for (const file of [...manifest.files, 'LICENSE']) cpSync(join(root, file), join(folder, file), { recursive: true });
  cpSync(join(root, 'images/daemon/Dockerfile'), join(context, 'Dockerfile'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  // isolated-vm ships a prebuilt binary for every platform, so what we install here works in any base image.
  const quietly = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-package-lock', '--prefer-offline'];
  execFileSync('npm', ['install', '--prefix', folder, ...quietly], { cwd: folder, stdio: 'inherit' });
  // This file records which registry was used, which does not belong in the image.
  rmSync(join(folder, 'node_modules/.package-lock.json'), { force: true });
  const baseFlags = base ? ['--build-arg', `BASE_IMAGE=${base}`] : [];
  execFileSync('docker', ['build', '--tag', tag, ...baseFlags, context], { stdio: 'inherit' });
} finally {
  rmSync(context, { recursive: true, force: true });
}
