import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { HardwallError } from '@hardwall/protocol/errors';
import { workerNode } from '@hardwall/protocol/worker-node';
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

/** The folder of isolated-vm's prebuilds. It need not exist, since an image without the addon still runs commands. */
function prebuildsFolder(packageRoot: string, arch: string): string {
  let addonRoot = join(packageRoot, 'node_modules/isolated-vm');
  try {
    addonRoot = dirname(createRequire(join(packageRoot, 'package.json')).resolve('isolated-vm/package.json'));
  } catch {
    // The package is optional.
  }
  return join(addonRoot, 'prebuilds', `linux-${arch}`);
}

/** The Dockerfile copies the folder of prebuilds, so the context always has a file in it. */
async function prebuildEntries(prebuilds: string): Promise<Entry[]> {
  if (existsSync(prebuilds)) return readFolder(prebuilds, 'prebuilds');
  return [{ name: 'prebuilds/none', mode: 0o644, content: Buffer.alloc(0) }];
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

/** Lists the workers' Node binary, its shared libraries and the matching isolated-vm addon. */
async function runningNodeEntries(packageRoot: string, prebuilds: string, signal?: AbortSignal): Promise<Entry[]> {
  // A child process finds the files, because that means loading the addon, which the caller's process never does.
  const script = join(packageRoot, 'images/runner/node-files.cjs');
  const env = { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH };
  const { stdout } = await promisify(execFile)((await workerNode()).execPath, [script, prebuilds], { env, signal });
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
  if (!chosenBase && process.platform === 'linux' && (await workerNode()).arch === arch) {
    return { entries: [...runner, ...(await runningNodeEntries(packageRoot, prebuilds, signal))] };
  }
  const context = [readFolder(join(packageRoot, 'images/runner'), ''), prebuildEntries(prebuilds)];
  return { base: chosenBase || OFFICIAL_NODE, entries: [...runner, ...(await Promise.all(context)).flat()] };
}
