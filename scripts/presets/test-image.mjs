import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { which } from '../command.mjs';
import { installPackages, isDebian } from '../engine/debian.mjs';
import { mayStartEngine } from '../engine/private.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const cache = join(root, '.toolchain/images');
const cli = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.hardwall);

/**
 * Runs `hardwall image build` and returns the image's tag. It bootstraps from Debian's packages if it can.
 * @param {string[]} words
 */
export async function buildImage(...words) {
  /** @type {[string, ...string[]]} */
  const build = [process.execPath, cli, 'image', 'build', ...words];
  /** @param {[string, ...string[]]} commandLine */
  const run = async ([command, ...args]) => (await promisify(execFile)(command, args)).stdout.trim();
  if (!which('mmdebstrap') && mayStartEngine() && isDebian())
    installPackages(['mmdebstrap'], 'The tests need an image');
  if (!which('mmdebstrap')) return run(build);
  mkdirSync(cache, { recursive: true });
  // Test files run in parallel. The lock lets one of them build the image while the others wait.
  return run(['flock', join(cache, 'lock'), ...build, '--bootstrap', '--cache', cache]);
}

/** Builds the image that all the tests share, and returns its tag. */
export const testImage = () => buildImage('shell', 'python', 'c', 'cpp');

/** Builds an image with pandas, matplotlib and the rest, and with ipykernel to compare against. It takes minutes. */
export const dataScienceImage = () => buildImage('data-science', '--apt', 'python3-ipykernel');
