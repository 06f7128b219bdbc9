import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The installed package's folder. The bundle that holds this file is directly inside dist/. */
export const packageRoot: string = dirname(dirname(fileURLToPath(import.meta.url)));

/** The path of each file that the package was built with, or undefined if even the list is missing. */
export function shippedFiles(): string[] | undefined {
  const list = join(packageRoot, 'dist', 'files.cjs');
  return existsSync(list) ? createRequire(list)(list).files : undefined;
}
