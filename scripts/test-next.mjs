// `npm run test:next`: installs Next.js into .toolchain/, drives examples/next-chat in Chromium, and runs an app on its
// standalone output and under `next dev`. Chromium must be on the PATH, or named by CHROMIUM.
// Give it a folder in which the dependencies below are installed to use those: npm run test:next -- ../my-install

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const example = JSON.parse(readFileSync(new URL('../examples/next-chat/package.json', import.meta.url), 'utf8'));
const dependencies = { ...example.dependencies, 'playwright-core': '1.64.1' };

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
  (await runCommand(node, ['scripts/next/chat.mjs', folder])) ||
  (await withEngine((env) => runCommand(node, ['scripts/next/check.mjs', folder], { env })));
