import { constants, type Stats } from 'node:fs';
import { lstat, open, readdir, readlink, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { HardwallError, invalidOptions } from '@hardwall/protocol';
import { quoted } from '../exec/paths.js';
import type { CopyInOptions, CopyInResult, FileMethods } from './types.js';

interface Entry {
  /** Relative to the folder, with forward slashes. */
  path: string;
  mode: number;
  modifiedMs: number;
}

/** How much is sent at once. It is enough to hide the round trips. */
const BATCH = { files: 32, bytes: 16 * 1024 * 1024 };

const toPosix = (path: string): string => path.replaceAll(sep, '/');

/**
 * On Windows, Node reports nothing as executable, so no folder could be entered and no script run. There everything is
 * made executable, as in a Docker build. A folder's read-only flag means nothing to Windows.
 */
function modeOf(stats: Stats): number {
  if (process.platform !== 'win32') return stats.mode & 0o777;
  return stats.isDirectory() || stats.mode & 0o200 ? 0o755 : 0o555;
}

/** Where a link points, as a path relative to itself, if that is inside `root`. */
async function innerTarget(root: string, given: string, link: string): Promise<string | undefined> {
  const target = resolve(dirname(link), await readlink(link));
  const inside = [root, given]
    .map((folder) => relative(folder, target))
    .find((path) => path !== '..' && !path.startsWith(`..${sep}`) && !isAbsolute(path));
  return inside === undefined ? undefined : toPosix(relative(dirname(link), join(root, inside))) || '.';
}

/** Gives the test for an `exclude` option. */
export function exclusions(exclude: readonly string[]): (name: string, path: string) => boolean {
  const excluded = new Set(exclude.map((path) => posix.normalize(toPosix(path)).replace(/\/$/, '')));
  return (name, path) => excluded.has(name) || excluded.has(path);
}

interface Listing {
  root: string;
  modifiedMs: number;
  folders: Entry[];
  files: (Entry & { size: number })[];
  links: { path: string; target: string; modifiedMs: number }[];
  skipped: string[];
}

async function listFolder(given: string, exclude: readonly string[]): Promise<Listing> {
  const root = await realpath(given);
  const rootStats = await stat(root);
  if (!rootStats.isDirectory()) {
    throw invalidOptions(`copyIn: ${quoted(given)} is not a folder. Use writeFile for one file.`);
  }
  const found: Listing = { root, modifiedMs: rootStats.mtimeMs, folders: [], files: [], links: [], skipped: [] };
  const isExcluded = exclusions(exclude);
  const visit = async (folder: string): Promise<void> => {
    for (const name of (await readdir(join(root, folder))).sort()) {
      const path = posix.join(folder, name);
      if (isExcluded(name, path)) continue;
      const stats = await lstat(join(root, path));
      const entry = { path, mode: modeOf(stats), modifiedMs: stats.mtimeMs };
      const target = stats.isSymbolicLink() ? await innerTarget(root, resolve(given), join(root, path)) : undefined;
      if (stats.isDirectory()) {
        found.folders.push(entry);
        await visit(path);
      } else if (stats.isFile()) found.files.push({ ...entry, size: stats.size });
      else if (target !== undefined) found.links.push({ path, target, modifiedMs: stats.mtimeMs });
      else found.skipped.push(path);
    }
  };
  await visit('');
  return found;
}

/** A file that has become a link or a FIFO since it was listed is neither followed nor waited for. */
async function readRegular(path: string): Promise<Buffer> {
  await using file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  return await file.readFile();
}

/** Uses only a workspace's own methods, so it serves a remote one too. `maxBytes` is checked before anything is sent. */
export async function copyFolder(
  workspace: FileMethods,
  folder: string,
  { to = '.', exclude = [] }: CopyInOptions,
  maxBytes: number,
): Promise<CopyInResult> {
  try {
    const { root, modifiedMs, folders, files, links, skipped } = await listFolder(folder, exclude);
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    if (bytes > maxBytes) {
      const message = `${quoted(folder)} holds ${bytes} bytes, and ${maxBytes} may go in. Exclude some of it, or raise limits.diskMb and limits.transferBytes.`;
      throw new HardwallError('FILE_ERROR', message);
    }

    await workspace.mkdir(to);
    for (let next = 0; next < files.length;) {
      const batch: Entry[] = [];
      for (let size = 0; next < files.length && batch.length < BATCH.files && size < BATCH.bytes; next++) {
        size += files[next]!.size;
        batch.push(files[next]!);
      }
      await Promise.all(
        batch.map(async ({ path, mode, modifiedMs: time }) =>
          workspace.writeFile(posix.join(to, path), await readRegular(join(root, path)), { mode, modifiedMs: time }),
        ),
      );
    }
    for (const { path, target, ...time } of links) await workspace.symlink(target, posix.join(to, path), time);
    // Folders come last, and innermost first, since writing in a folder changes its time, and its mode may forbid it.
    for (const { path, ...how } of folders.reverse()) await workspace.mkdir(posix.join(to, path), how);
    await workspace.mkdir(to, { modifiedMs });
    return { files: files.length, bytes, skipped };
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const reason = `copyIn could not read this machine's files: ${message}`;
    throw new HardwallError(code === 'ENOENT' ? 'FILE_NOT_FOUND' : 'FILE_ERROR', reason, { cause: error });
  }
}
