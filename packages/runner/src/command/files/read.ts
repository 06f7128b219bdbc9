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
import { codeOf, refusal, type Root, within } from './root.js';

/** Takes each piece of a file, and must not keep `bytes`. */
export type Deliver = (path: string, bytes: Uint8Array, more: boolean) => void;

const buffer = Buffer.alloc(CHUNK_BYTES);
/** What a glob passes over: an entry that has gone, changed its kind, is closed to us, or is on another mount. */
const PASSED_OVER = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENXIO', 'EACCES', 'EXDEV']);

/** A name that is not UTF-8 is left out: as text it would be another file's. */
function entriesOf(folder: number): { name: string; kind: fs.Dirent<Buffer> }[] {
  const entries = fs.readdirSync(within(folder), { withFileTypes: true, encoding: 'buffer' });
  return entries.filter(({ name }) => isUtf8(name)).map((kind) => ({ name: kind.name.toString(), kind }));
}

/** Gives the bytes sent. A sparse file counts at its full length, and one that grows is cut where it stood. */
function sendFile(root: Root, entry: string, path: string, maxBytes: number, deliver: Deliver): number {
  const fd = root.open(entry, fs.constants.O_RDONLY);
  try {
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) throw refusal(stats.isDirectory() ? 'EISDIR' : 'ENXIO');
    if (stats.size > maxBytes) throw refusal('EFBIG');
    for (let sent = 0; ;) {
      const length = fs.readSync(fd, buffer, 0, Math.min(buffer.length, stats.size - sent), sent);
      sent += length;
      const more = length > 0 && sent < stats.size;
      deliver(path, buffer.subarray(0, length), more);
      if (!more) return sent;
    }
  } finally {
    fs.closeSync(fd);
  }
}

export function readFile(root: Root, path: string, maxBytes: number, deliver: Deliver): void {
  root.walk(path, { follow: true }, (folder, name) => sendFile(root, within(folder, name), path, maxBytes, deliver));
}

/** Sends the regular files that match. It follows no link at all. */
export function collect(root: Root, globs: string[], maxBytes: number, deliver: Deliver): void {
  const matches = globMatcher(globs);
  let files = 0;
  let bytes = 0;

  const visit = (folder: number, prefix: string, depth: number): void => {
    for (const { name, kind } of entriesOf(folder)) {
      const path = prefix + name;
      const entry = within(folder, name);
      try {
        if (kind.isFile() && matches(path)) {
          if (Buffer.byteLength(path) > MAX_PATH_BYTES) throw refusal('ENAMETOOLONG');
          if (files >= MAX_OUTPUT_FILES) throw refusal('EMFILE');
          bytes += sendFile(root, entry, path, maxBytes - bytes, deliver);
          files++;
        } else if (kind.isDirectory() && depth < MAX_PATH_DEPTH) {
          const inner = root.openFolder(entry);
          try {
            visit(inner, `${path}/`, depth + 1);
          } finally {
            fs.closeSync(inner);
          }
        }
      } catch (error) {
        if (!PASSED_OVER.has(codeOf(error) ?? '')) throw error;
      }
    }
  };
  root.inFolder('', {}, (folder) => visit(folder, '', 0));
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

/** Of a link itself, as lstat does. */
export function stat(root: Root, path: string): FileInfo {
  return root.walk(path, {}, (folder, name) => describe(name, fs.lstatSync(within(folder, name))));
}

export function list(root: Root, path: string): FileInfo[] {
  return root.inFolder(path, {}, (folder) => {
    const names = entriesOf(folder).map(({ name }) => name);
    if (names.length > MAX_OUTPUT_FILES) throw refusal('EMFILE');
    return names.sort().flatMap((name) => {
      const stats = fs.lstatSync(within(folder, name), { throwIfNoEntry: false });
      return stats ? describe(name, stats) : [];
    });
  });
}
