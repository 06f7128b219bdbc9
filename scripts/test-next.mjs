// `npm run test:next`: installs Next.js into .toolchain/, and runs an app on its standalone output and under `next dev`.
// Give it a folder in which Next.js and React are installed to use those: npm run test:next -- ../my-install

import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const dependencies = { next: '16.5.3', react: '^19', 'react-dom': '^19' };

/** @param {string} cwd */
function installNext(cwd) {
  mkdirSync(cwd, { recursive: true });
  writeFileSync(resolve(cwd, 'package.json'), JSON.stringify({ private: true, dependencies }));
  const flags = ['--prefix', cwd, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  return runCommand('npm', ['install', ...flags]);
}

const [given] = process.argv.slice(2);
const node = await installAndBuild();
const folder = resolve(given ?? '.toolchain/next');
process.exitCode =
  (given ? 0 : await installNext(folder)) ||
  (await withEngine((env) => runCommand(node, ['scripts/next/check.mjs', folder], { env })));
