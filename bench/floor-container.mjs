import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The floor under a drained pool: a sandbox behind the same wall, from a copy of the package with the least runner. */
export async function floorSandbox(options) {
  const root = mkdtempSync(join(tmpdir(), 'hardwall-floor-'));
  for (const name of ['dist', 'images', 'seccomp', 'package.json'])
    cpSync(path(`../${name}`), join(root, name), { recursive: true });
  symlinkSync(path('../node_modules'), join(root, 'node_modules'), 'junction');
  cpSync(path('contenders/floor-main.cjs'), join(root, 'dist/runner/main.cjs'));
  const { createSandbox } = await import(pathToFileURL(join(root, 'dist/index.js')));
  const sandbox = createSandbox(options);
  const dispose = () => sandbox.close().finally(() => rmSync(root, { recursive: true }));
  return { ...sandbox, [Symbol.asyncDispose]: dispose };
}
