import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { checkout } from '../support/processes.js';

/** Tests that look for races repeat this often. For longer: HARDWALL_ROUNDS=20 npm test -- test/proof/faults */
export const rounds = Number(process.env.HARDWALL_ROUNDS ?? 1);

/** A copy of the built package, which a test may damage. */
export function copyOfPackage() {
  const root = mkdtempSync(join(tmpdir(), 'hardwall-copy-'));
  const filter = (path) => !path.endsWith(join('dist', 'types'));
  for (const name of ['dist', 'images', 'seccomp', 'package.json'])
    cpSync(join(checkout, name), join(root, name), { recursive: true, filter });
  symlinkSync(join(checkout, 'node_modules'), join(root, 'node_modules'), 'junction');
  return { root, [Symbol.dispose]: () => rmSync(root, { recursive: true, force: true }) };
}

/** Runs `hardwall verify --json` of the package at `root`. */
export async function verify(args, root = checkout) {
  const command = [join(root, 'dist/cli.js'), 'verify', '--json', ...args];
  const { code = 0, stdout, stderr } = await promisify(execFile)(process.execPath, command).catch((error) => error);
  if (!stdout) throw new Error(`hardwall verify gave no report: ${stderr}`);
  return { code, ...JSON.parse(stdout) };
}
