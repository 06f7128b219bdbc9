import { HardwallError } from '@hardwall/protocol';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const OLDEST_NODE = 24;

const unavailable = (message: string): HardwallError => new HardwallError('RUNNER_UNAVAILABLE', message);

export function requireNode(): void {
  if (parseInt(process.versions.node) >= OLDEST_NODE) return;
  throw unavailable(
    `hardwall needs Node ${OLDEST_NODE} or later, and this is Node ${process.versions.node}. ` +
      'Switch to a newer Node (https://nodejs.org), then install hardwall again.',
  );
}

/** Looks for the addon without loading it, which only a runner may do. */
export function requireAddon(runnerScript: string): void {
  if (!existsSync(runnerScript)) {
    throw unavailable(
      `the runner is not at ${runnerScript}. If a bundler took hardwall in, mark the package as external; else install it again.`,
    );
  }
  const target = `${process.platform}-${process.arch}`;
  const here = `Node ${process.versions.node} on ${target}`;
  const advice = 'It ships prebuilt for Node 24 and 26 on Linux (x64, arm64), macOS (arm64) and Windows (x64).';
  let root: string;
  try {
    root = dirname(createRequire(runnerScript).resolve('isolated-vm/package.json'));
  } catch {
    throw unavailable(
      `the isolated-vm addon is not installed for ${here}. ${advice} On one of those, install hardwall again, with optional dependencies.`,
    );
  }
  const folder = join(root, 'prebuilds', target);
  const prebuilt =
    existsSync(folder) && readdirSync(folder).some((file) => file.includes(`abi${process.versions.modules}`));
  if (prebuilt || existsSync(join(root, 'build'))) return;
  throw unavailable(
    `the isolated-vm addon has no build for ${here}. ${advice} Elsewhere, run \`npm rebuild isolated-vm\` with a C++ compiler.`,
  );
}
