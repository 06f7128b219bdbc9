// Finds what is wrong with an install before a worker fails on it, or explains the failure afterwards.

import { HardwallError, UNSEALED } from '@hardwall/protocol';
import type { WorkerNode } from '@hardwall/protocol/worker-node';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { packageRoot, shippedFiles } from './package-root.js';

export { requireNode } from '@hardwall/protocol/worker-node';

const PREBUILT = 'It ships prebuilt for Node 24 and 26 on Linux (x64, arm64), macOS (arm64) and Windows (x64).';
const NAMED_FILES = 3;

/** The files that each kind of work reads, by the start of their paths in the package. */
const NEEDED_FILES = {
  // Without koffi a runner would work, but unsealed.
  isolate: /^dist\/(runner\/(main\.|transpile\.|guest\/)|koffi\/)/,
  bundler: /^dist\/bundler\./,
  container: /^(dist\/(runner\/|koffi\/|launcher\/|tool-client\/|reaper\.)|images\/(runner|command)\/|seccomp\/)/,
};
const complete = new Set<string>();

const unavailable = (message: string): HardwallError => new HardwallError('RUNNER_UNAVAILABLE', message);

const RECOPY =
  'If a build or a deployment made this copy, have it take the whole package; else install hardwall again.';

/** Explains Node's failure to find one of our modules or dependencies, and gives undefined for any other failure. */
export function missingModule(message: string): HardwallError | undefined {
  const problem = /^Cannot find (module|package|native binding).*/.exec(message)?.[0];
  return problem ? unavailable(`hardwall's install is incomplete: ${problem}\n${RECOPY}`) : undefined;
}

/** Checks that the package has its own files, which a bundler or a deployment may have left behind. */
export function requireFiles(work: keyof typeof NEEDED_FILES): void {
  if (complete.has(work)) return;
  const files = shippedFiles();
  if (!files) {
    throw unavailable(
      `hardwall's files are not in ${packageRoot}. If a bundler took hardwall in, mark the package as external ` +
        "(in Next.js, serverExternalPackages: ['hardwall']); else copy the whole package or install it again.",
    );
  }
  const missing = files
    .map((file) => relative(packageRoot, file).replaceAll(sep, '/'))
    .filter((name) => NEEDED_FILES[work].test(name) && !existsSync(join(packageRoot, name)));
  if (missing.length === 0) return void complete.add(work);
  const more = missing.length > NAMED_FILES ? ` and ${missing.length - NAMED_FILES} more files` : '';
  throw unavailable(
    `hardwall's copy in ${packageRoot} lacks ${missing.slice(0, NAMED_FILES).join(', ')}${more}. ${RECOPY}`,
  );
}

/** Looks for the addon's package without loading it, which only a runner may do. */
export function requireAddonPackage({ execPath, versions, arch }: WorkerNode): string {
  try {
    return dirname(createRequire(join(packageRoot, 'package.json')).resolve('isolated-vm/package.json'));
  } catch {
    // A package manager drops an optional dependency that does not support the Node on which it runs.
    const how =
      execPath === process.execPath
        ? 'install hardwall again, with optional dependencies'
        : `run \`npm install\` with ${dirname(execPath)} first on PATH, since an older Node leaves the addon out`;
    throw unavailable(
      `the isolated-vm addon is not installed for Node ${versions.node} on ${process.platform}-${arch}. ` +
        `${PREBUILT} On one of those, ${how}. \`exec\` works without it.`,
    );
  }
}

export function requireAddon(node: WorkerNode): void {
  const root = requireAddonPackage(node);
  const target = `${process.platform}-${node.arch}`;
  const folder = join(root, 'prebuilds', target);
  const prebuilt =
    existsSync(folder) && readdirSync(folder).some((file) => file.includes(`abi${node.versions.modules}`));
  if (prebuilt || existsSync(join(root, 'build'))) return;
  throw unavailable(
    `the isolated-vm addon has no build for Node ${node.versions.node} on ${target}. ${PREBUILT} ` +
      'Elsewhere, run `npm rebuild isolated-vm` with a C++ compiler.',
  );
}

/** Explains the output of a runner that could not load the addon, and gives undefined for any other output. */
export function addonFailure(stderr: string): HardwallError | undefined {
  if (/Cannot find module '\.\/addon\.node'/.test(stderr)) {
    return unavailable(
      `the isolated-vm addon has no build for the runner image's Node. ${PREBUILT} ` +
        'Set HARDWALL_NODE_IMAGE to an image that has one of those, such as node:24-bookworm-slim.',
    );
  }
  if (!stderr.includes('ERR_DLOPEN_FAILED')) return undefined;
  const reason = /^Error: (.*)/m.exec(stderr)?.[1] ?? 'the system refused it';
  const advice = /(GLIBC|GLIBCXX|CXXABI)_[\d.]+.? not found/.test(reason)
    ? "Its prebuild needs glibc 2.34 (Debian 12, Ubuntu 22.04, RHEL 9), and this system's libraries are older. " +
      'For isolates, run `npm rebuild isolated-vm --build-from-source` with a C++ compiler. ' +
      'For containers, set HARDWALL_NODE_IMAGE=node:24-bookworm-slim.'
    : 'Its file is damaged, or does not suit this build of Node. Install hardwall again, or set HARDWALL_NODE to an ' +
      'official build of Node 24.';
  return unavailable(`the isolated-vm addon could not be loaded: ${reason}\n${advice}`);
}

/** Explains the output of a runner that ended because it could not seal itself, and gives undefined for any other. */
export function sealFailure(stderr: string): HardwallError | undefined {
  const reason = stderr.split(UNSEALED)[1]?.split('\n')[0];
  if (reason === undefined) return undefined;
  return new HardwallError(
    'LIMIT_UNENFORCEABLE',
    `the runner could not be sealed: ${reason}\nThe seal needs Linux on x64 or arm64, with /proc and seccomp. ` +
      "Use a container (trust: 'untrusted') on an engine that has those, or turn off requireSeal.",
  );
}
