import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from './exit.js';

/** Matches file names that Windows would treat as a path, an alternate data stream or a device. */
const UNSAFE_ON_WINDOWS = /[\\:]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[. ]$/i;

async function save(folder: string, path: string, bytes: Uint8Array): Promise<void> {
  const names = path.split('/');
  if (process.platform === 'win32' && names.some((name) => UNSAFE_ON_WINDOWS.test(name))) {
    throw new Error('Windows cannot hold that name');
  }
  let parent = folder;
  for (const name of names.slice(0, -1)) {
    parent = join(parent, name);
    await mkdir(parent, { recursive: true });
    if ((await lstat(parent)).isSymbolicLink()) throw new Error(`${parent} is a link`);
  }
  await writeFile(join(folder, path), bytes, { flag: 'wx' });
}

/**
 * Saves a command's output files. The untrusted command chose their names, so none may overwrite an existing file or be
 * written through a symbolic link.
 */
export async function saveOutputs(folder: string, files: Record<string, Uint8Array>): Promise<void> {
  const failures: string[] = [];
  for (const [path, bytes] of Object.entries(files)) {
    await mkdir(folder, { recursive: true })
      .then(() => save(folder, path, bytes))
      .catch(({ code, message }: NodeJS.ErrnoException) => {
        failures.push(`  ${path}: ${code === 'EEXIST' ? 'a file is already there' : message}`);
      });
  }
  if (failures.length > 0)
    throw new UsageError(`some outputs were not saved. Use another --out-dir.\n${failures.join('\n')}`);
}
