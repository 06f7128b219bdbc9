import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from './exit.js';

/** Windows would read these as a path, a stream or a device. */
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

/** The command chose these names, so none may replace a file of the user's or pass through a link. */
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
