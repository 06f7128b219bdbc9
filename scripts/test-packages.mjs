// `npm run test:packages`: installs popular npm packages into .toolchain/, and compares their answers with Node's.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
const cwd = resolve('.toolchain/packages');
const dependencies = JSON.parse(readFileSync('scripts/packages/versions.json', 'utf8'));
mkdirSync(cwd, { recursive: true });
writeFileSync(resolve(cwd, 'package.json'), JSON.stringify({ private: true, dependencies }));
const flags = ['--prefix', cwd, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
process.exitCode =
  (await runCommand('npm', ['install', ...flags], { shell: process.platform === 'win32' })) ||
  (await withEngine((env) => runCommand(node, [resolve('scripts/packages/compare.mjs')], { cwd, env })));
