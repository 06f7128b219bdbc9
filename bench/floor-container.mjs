import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** @param {string} name */
const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/**
 * Creates a sandbox from a copy of the package whose runner is replaced by a minimal one. Its containers have the same
 * hardened settings, so it shows the lower bound on the cost of a run when the pool is drained.
 * @param {import('hardwall').SandboxOptions} options
 */
export async function floorSandbox(options) {
  const root = mkdtempSync(join(tmpdir(), 'hardwall-floor-'));
  for (const name of ['dist', 'images', 'seccomp', 'package.json'])
    cpSync(path(`../${name}`), join(root, name), { recursive: true });
  symlinkSync(path('../node_modules'), join(root, 'node_modules'), 'junction');
  cpSync(path('contenders/floor-main.cjs'), join(root, 'dist/runner/main.cjs'));
  /** @type {typeof import('hardwall')} */
  const { createSandbox } = await import(pathToFileURL(join(root, 'dist/index.js')).href);
  const sandbox = createSandbox(options);
  const dispose = () => sandbox.close().finally(() => rmSync(root, { recursive: true }));
  return { ...sandbox, [Symbol.asyncDispose]: dispose };
}
