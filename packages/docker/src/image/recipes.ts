import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { HardwallError } from '@hardwall/protocol/errors';
import { commandEntries } from '../commands/runner-files.js';
import { type Entry, readFolder } from './archive.js';

const ARCHITECTURES: Record<string, string> = { amd64: 'x64', arm64: 'arm64' };
const OFFICIAL_NODE = 'node:24-bookworm-slim';

/**
 * Describes how to make the runner image. With a `base`, the entries are the build context for
 * images/runner/Dockerfile. Without one, they are imported as the image's whole file system.
 */
export interface Recipe {
  entries: Entry[];
  base?: string;
}

function prebuildsFolder(packageRoot: string, arch: string): string {
  try {
    const addon = createRequire(join(packageRoot, 'package.json')).resolve('isolated-vm');
    return join(dirname(addon), 'prebuilds', `linux-${arch}`);
  } catch (cause) {
    throw new HardwallError(
      'RUNNER_UNAVAILABLE',
      'the runner image needs the isolated-vm package, which is not installed. ' +
        'Reinstall hardwall on Node 24 or later, with its optional dependencies.',
      { cause },
    );
  }
}

/**
 * Lists the files that both kinds of recipe need: the runner, and a shim through which `require('isolated-vm')` finds
 * the addon.
 */
async function runnerEntries(packageRoot: string): Promise<Entry[]> {
  const shim = Buffer.from("module.exports = require('./addon.node').ivm;\n");
  return [
    ...(await readFolder(join(packageRoot, 'dist/runner'), 'hardwall/runner')),
    { name: 'hardwall/node_modules/isolated-vm/index.js', mode: 0o644, content: shim },
  ];
}

/** Lists the Node binary that runs this process, its shared libraries and the matching isolated-vm addon. */
async function runningNodeEntries(packageRoot: string, prebuilds: string, signal?: AbortSignal): Promise<Entry[]> {
  // A child process finds the files, because that means loading the addon, which the caller's process never does.
  const script = join(packageRoot, 'images/runner/node-files.cjs');
  const env = { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH };
  const { stdout } = await promisify(execFile)(process.execPath, [script, prebuilds], { env, signal });
  const files: { name: string; mode: number; source: string }[] = JSON.parse(stdout);
  // Each install gives the addon a new modification time, so we read its bytes to keep the fingerprint stable.
  return Promise.all(
    files.map(async ({ source, ...file }) =>
      source.endsWith('.node') ? { ...file, content: await readFile(source) } : { ...file, source },
    ),
  );
}

/** Uses the host's own Node if the engine can run it. Otherwise Node is taken from a base image. */
export async function chooseRecipe(packageRoot: string, architecture: string, signal?: AbortSignal): Promise<Recipe> {
  const arch = ARCHITECTURES[architecture];
  if (!arch) {
    throw new HardwallError(
      'RUNNER_UNAVAILABLE',
      `the Docker engine runs on ${architecture}. Use one on amd64 or arm64.`,
    );
  }
  const prebuilds = prebuildsFolder(packageRoot, arch);
  const runner = [...(await runnerEntries(packageRoot)), ...(await commandEntries(packageRoot, arch))];
  const chosenBase = process.env.HARDWALL_NODE_IMAGE;
  if (!chosenBase && process.platform === 'linux' && process.arch === arch) {
    return { entries: [...runner, ...(await runningNodeEntries(packageRoot, prebuilds, signal))] };
  }
  const context = [readFolder(join(packageRoot, 'images/runner'), ''), readFolder(prebuilds, 'prebuilds')];
  return { base: chosenBase || OFFICIAL_NODE, entries: [...runner, ...(await Promise.all(context)).flat()] };
}
