import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import {
  CHUNK_BYTES,
  type FileInfo,
  MAX_OUTPUT_FILES,
  MAX_PATH_BYTES,
  MAX_PATH_DEPTH,
} from '@hardwall/protocol/command';
import { globMatcher } from './globs.js';
import { codeOf, errnoError, type RootDirectory, pathAt } from './root.js';

/** Receives each chunk of a file. It must not keep `bytes`, because the buffer is reused. */
export type Deliver = (path: string, bytes: Uint8Array, more: boolean) => void;

const buffer = Buffer.alloc(CHUNK_BYTES);
/** The errors for which a glob skips an entry: it has gone, changed its type, is unreadable, or is on another mount. */
const SKIPPED_ERRORS = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENXIO', 'EACCES', 'EXDEV']);

/** Lists a folder. A name that is not valid UTF-8 is left out, because once decoded it could refer to another file. */
function entriesOf(folder: number): { name: string; kind: fs.Dirent<Buffer> }[] {
  const entries = fs.readdirSync(pathAt(folder), { withFileTypes: true, encoding: 'buffer' });
  return entries.filter(({ name }) => isUtf8(name)).map((kind) => ({ name: kind.name.toString(), kind }));
}

/** A regular file that is open for reading. */
export interface OpenFile {
  path: string;
  fd: number;
  stats: fs.BigIntStats;
}

function withFile(root: RootDirectory, entry: string, path: string, use: (file: OpenFile) => void): void {
  const fd = root.open(entry, fs.constants.O_RDONLY);
  try {
    const stats = fs.fstatSync(fd, { bigint: true });
    if (!stats.isFile()) throw errnoError(stats.isDirectory() ? 'EISDIR' : 'ENXIO');
    use({ path, fd, stats });
  } finally {
    fs.closeSync(fd);
  }
}

/**
 * Sends a file and returns the number of bytes sent. A sparse file counts at its full length, and a file that grows
 * meanwhile is sent only up to its original size.
 */
export function sendFile({ path, fd, stats }: OpenFile, maxBytes: number, deliver: Deliver): number {
  const size = Number(stats.size);
  if (size > maxBytes) throw errnoError('EFBIG');
  for (let sent = 0; ;) {
    const length = fs.readSync(fd, buffer, 0, Math.min(buffer.length, size - sent), sent);
    sent += length;
    const more = length > 0 && sent < size;
    deliver(path, buffer.subarray(0, length), more);
    if (!more) return sent;
  }
}

export function readFile(root: RootDirectory, path: string, maxBytes: number, deliver: Deliver): void {
  root.walk(path, { follow: true }, (folder, name) =>
    withFile(root, pathAt(folder, name), path, (file) => sendFile(file, maxBytes, deliver)),
  );
}

/** Opens each regular file that matches the globs. It never follows a symbolic link. */
export function eachMatch(root: RootDirectory, globs: string[], use: (file: OpenFile) => void): void {
  const matches = globMatcher(globs);
  const visit = (folder: number, prefix: string, depth: number): void => {
    for (const { name, kind } of entriesOf(folder)) {
      const path = prefix + name;
      const entry = pathAt(folder, name);
      try {
        if (kind.isFile() && matches(path)) {
          withFile(root, entry, path, use);
        } else if (kind.isDirectory() && depth < MAX_PATH_DEPTH) {
          const inner = root.openFolder(entry);
          try {
            visit(inner, `${path}/`, depth + 1);
          } finally {
            fs.closeSync(inner);
          }
        }
      } catch (error) {
        if (!SKIPPED_ERRORS.has(codeOf(error) ?? '')) throw error;
      }
    }
  };
  root.inFolder('', {}, (folder) => visit(folder, '', 0));
}

/** Sends the files that match the globs and are wanted. Only those count against the limits. */
export function collect(
  root: RootDirectory,
  globs: string[],
  maxBytes: number,
  deliver: Deliver,
  isWanted: (file: OpenFile) => boolean,
): void {
  let files = 0;
  let bytes = 0;
  eachMatch(root, globs, (file) => {
    if (!isWanted(file)) return;
    if (Buffer.byteLength(file.path) > MAX_PATH_BYTES) throw errnoError('ENAMETOOLONG');
    if (files >= MAX_OUTPUT_FILES) throw errnoError('EMFILE');
    bytes += sendFile(file, maxBytes - bytes, deliver);
    files++;
  });
}

function describe(name: string, stats: fs.Stats): FileInfo {
  const type = stats.isFile()
    ? 'file'
    : stats.isDirectory()
      ? 'directory'
      : stats.isSymbolicLink()
        ? 'symlink'
        : 'other';
  return { name, type, size: stats.size, mode: stats.mode & 0o777, modifiedMs: stats.mtimeMs };
}

/** Describes a file. Like lstat, it describes a symbolic link itself and not its target. */
export function stat(root: RootDirectory, path: string): FileInfo {
  return root.walk(path, {}, (folder, name) => describe(name, fs.lstatSync(pathAt(folder, name))));
}

export function list(root: RootDirectory, path: string): FileInfo[] {
  return root.inFolder(path, {}, (folder) => {
    const names = entriesOf(folder).map(({ name }) => name);
    if (names.length > MAX_OUTPUT_FILES) throw errnoError('EMFILE');
    return names.sort().flatMap((name) => {
      const stats = fs.lstatSync(pathAt(folder, name), { throwIfNoEntry: false });
      return stats ? describe(name, stats) : [];
    });
  });
}
