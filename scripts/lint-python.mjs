// `npm run lint:python`: checks all Python with ruff and mypy. With `--fix`, ruff formats the code and mends what it can.

import { fileURLToPath } from 'node:url';
import { runCommand } from './command.mjs';
import { installPythonTools, pythonTool } from './python-tools.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const [ruff, mypy] = [pythonTool('ruff'), pythonTool('mypy')];
if (!(await installPythonTools())) {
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
