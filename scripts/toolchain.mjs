// Installs the tools and dependencies, and builds a fresh clone. This file must run on Node 20, with no dependencies.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand, which } from './command.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const toolchain = join(root, '.toolchain');
const windows = process.platform === 'win32';

/** @type {(command: string, ...args: string[]) => string | undefined} */
const versionOf = (command, ...args) => spawnSync(command, [...args, '--version'], { encoding: 'utf8' }).stdout?.trim();

/**
 * @param {string} message
 * @returns {never}
 */
function stop(message) {
  console.error(message);
  process.exit(2);
}

/**
 * Tells whether this Node is an even release from 24 on. isolated-vm ships prebuilt binaries only for those.
 * @param {string} node
 */
function isSupportedNode(node) {
  const major = Number(/^v(\d+)/.exec(versionOf(node) ?? '')?.[1]);
  return major >= 24 && major % 2 === 0;
}

/**
 * Makes a folder that has these packages, and says whether it could. It needs micromamba, mamba or conda.
 * @param {string} prefix
 * @param {string[]} packages
 */
export async function installFromCondaForge(prefix, packages) {
  const conda = which('micromamba') ?? which('mamba') ?? which('conda');
  if (!conda) return false;
  console.error(`Taking ${packages.join(' and ')} from conda-forge into ${prefix}.`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '-c', 'conda-forge'];
  return (await runCommand(conda, ['create', '-y', '-q', '-p', prefix, ...channel, ...packages])) === 0;
}

async function findNode() {
  const prefix = join(toolchain, 'node');
  const own = join(prefix, windows ? 'node.exe' : 'bin/node');
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => which('node', [folder]) ?? []);
  const found = [process.execPath, ...onPath, own].find(isSupportedNode);
  if (found) return found;

  const problem = `Hardwall needs Node 24 or a later even release, and this is ${process.version}.`;
  const advice = 'Get it from https://nodejs.org/en/download, or with `nvm install 24`, and run this again.';
  if (!(await installFromCondaForge(prefix, ['nodejs=24']))) stop(`${problem}\n${advice}`);
  return isSupportedNode(own) ? own : stop(`That did not work. ${advice}`);
}

/**
 * Returns the command that runs the version of pnpm named in package.json, and installs that version if needed.
 * @param {string} node
 * @returns {Promise<[string, ...string[]]>}
 */
async function findPnpm(node) {
  const pinned = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).packageManager;
  const folder = join(toolchain, 'pnpm');
  const script = join(folder, 'node_modules/pnpm/bin/pnpm.mjs');
  /** @param {[string, ...string[]]} command */
  const isPinned = (...command) => `pnpm@${versionOf(...command)}` === pinned;
  if (existsSync(script) && isPinned(node, script)) return [node, script];
  if (isPinned('pnpm')) return ['pnpm'];

  console.error(`Installing ${pinned} into .toolchain/.`);
  const flags = ['--prefix', '.toolchain/pnpm', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // On Windows npm is a batch file, which only a shell can start.
  if (await runCommand('npm', ['install', ...flags, pinned], { shell: windows })) stop(`Could not install ${pinned}.`);
  return [node, script];
}

/** Puts a suitable Node first on PATH, installs the dependencies, and returns the path of that Node. */
export async function install() {
  process.chdir(root);
  const node = await findNode();
  process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;
  const [pnpm, ...args] = await findPnpm(node);
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--loglevel=error'];
  if (await runCommand(pnpm, [...args, 'install', ...flags])) stop('Could not install the dependencies.');
  return node;
}

export async function installAndBuild() {
  const node = await install();
  if (await runCommand(node, ['scripts/build.mjs'])) stop('The build failed.');
  return node;
}
