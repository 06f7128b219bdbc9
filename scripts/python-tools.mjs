// One environment from conda-forge has the linters of our Python, and the library that its example client needs.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installFromCondaForge } from './toolchain.mjs';

const PACKAGES = ['ruff=0.16.9', 'mypy=2.3.0', 'httpx=0.28.1'];
const prefix = fileURLToPath(new URL(`../.toolchain/${PACKAGES.join('-').replaceAll('=', '')}`, import.meta.url));

/** @param {'ruff' | 'mypy' | 'python'} name */
export const pythonTool = (name) => join(prefix, 'bin', name);

/** Gives false if they are missing and cannot be installed. */
export async function installPythonTools() {
  return existsSync(pythonTool('mypy')) || installFromCondaForge(prefix, PACKAGES);
}
