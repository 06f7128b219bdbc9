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

/** Runs `hardwall image build`, from Debian's packages where it can, and gives the tag. */
export async function buildImage(...words) {
  const build = [process.execPath, cli, 'image', 'build', ...words];
  const run = async ([command, ...args]) => (await promisify(execFile)(command, args)).stdout.trim();
  if (!which('mmdebstrap') && mayStartEngine() && isDebian())
    installPackages(['mmdebstrap'], 'The tests need an image');
  if (!which('mmdebstrap')) return run(build);
  mkdirSync(cache, { recursive: true });
  // Test files run side by side, and one of them should do the work.
  return run(['flock', join(cache, 'lock'), ...build, '--bootstrap', '--cache', cache]);
}

/** The one image of the tests. */
export const testImage = () => buildImage('shell', 'python', 'c', 'cpp');
