// `npm run lint:python`: checks all Python with ruff and mypy. With `--fix`, ruff formats the code and mends what it can.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand } from './command.mjs';
import { installFromCondaForge } from './toolchain.mjs';

const TOOLS = ['ruff=0.16.9', 'mypy=2.3.0'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const prefix = join(process.cwd(), '.toolchain', TOOLS.join('-').replaceAll('=', ''));
const [ruff, mypy] = [join(prefix, 'bin/ruff'), join(prefix, 'bin/mypy')];
if (!existsSync(mypy) && !(await installFromCondaForge(prefix, TOOLS))) {
  console.error('ruff and mypy come from conda-forge. Install micromamba, mamba or conda, and run this again.');
  process.exit(2);
}

const fix = process.argv.includes('--fix');
const exitCodes = [
  await runCommand(ruff, ['format', '--quiet', ...(fix ? [] : ['--check'])]),
  await runCommand(ruff, ['check', '--quiet', ...(fix ? ['--fix'] : [])]),
  await runCommand(mypy, []),
];
process.exitCode = exitCodes.every((code) => code === 0) ? 0 : 1;
