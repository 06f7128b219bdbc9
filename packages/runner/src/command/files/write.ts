import * as fs from 'node:fs';
import { MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import { randomName } from '../random.js';
import { codeOf, errnoError, type RootDirectory, pathAt } from './root.js';

const { O_WRONLY, O_CREAT, O_EXCL } = fs.constants;
const PERMISSIONS = 0o777;

function setTimes<File>(set: (file: File, accessed: string, modified: string) => void, file: File, ms?: number): void {
  if (ms === undefined) return;
  // Node takes a negative number to mean now, but not a string.
  const seconds = String(ms / 1000);
  set(file, seconds, seconds);
}

/**
 * A file that is being written. It is written under a temporary name and renamed once complete, so that a full disk
 * does not destroy the old content.
 */
export class Upload {
  readonly #folder: number;
  readonly #fd: number;
  readonly #temporaryPath: string;
  readonly #target: string;

  constructor(root: RootDirectory, path: string, mode: number | undefined) {
    const place = root.walk(path, { create: true, follow: true }, (folder, name) => {
      const old = fs.lstatSync(pathAt(folder, name), { throwIfNoEntry: false });
      if (old?.isDirectory()) throw errnoError('EISDIR');
      return { name, oldMode: old?.isFile() ? old.mode : undefined, folder: root.openFolder(pathAt(folder)) };
    });
    this.#folder = place.folder;
    this.#target = pathAt(place.folder, place.name);
    this.#temporaryPath = pathAt(place.folder, `.hardwall-${randomName()}`);
    try {
      this.#fd = root.open(this.#temporaryPath, O_WRONLY | O_CREAT | O_EXCL, 0o600);
    } catch (error) {
      fs.closeSync(place.folder);
      throw error;
    }
    fs.fchmodSync(this.#fd, (mode ?? place.oldMode ?? 0o644) & PERMISSIONS);
  }

  append(bytes: Uint8Array): void {
    fs.writeFileSync(this.#fd, bytes);
  }

  commit(modifiedMs: number | undefined): void {
    setTimes(fs.futimesSync, this.#fd, modifiedMs);
    fs.renameSync(this.#temporaryPath, this.#target);
    this.#close();
  }

  discard(): void {
    try {
      fs.unlinkSync(this.#temporaryPath);
    } catch {
      // A command has already removed the temporary file.
    }
    this.#close();
  }

  #close(): void {
    fs.closeSync(this.#fd);
    fs.closeSync(this.#folder);
  }
}

export function makeDirectory(root: RootDirectory, path: string, mode?: number, modifiedMs?: number): void {
  root.inFolder(path, { create: true }, (folder) => {
    if (mode !== undefined) fs.chmodSync(`/proc/self/fd/${folder}`, mode & PERMISSIONS);
    setTimes(fs.utimesSync, `/proc/self/fd/${folder}`, modifiedMs);
  });
}

export function makeSymlink(root: RootDirectory, path: string, target: string, modifiedMs?: number): void {
  root.walk(path, { create: true }, (folder, name) => {
    if (fs.lstatSync(pathAt(folder, name), { throwIfNoEntry: false })) fs.unlinkSync(pathAt(folder, name));
    fs.symlinkSync(target, pathAt(folder, name));
    setTimes(fs.lutimesSync, pathAt(folder, name), modifiedMs);
  });
}

/** Removes a file or a folder. For a symbolic link, it removes the link and never its target. */
export function remove(root: RootDirectory, path: string, recursive: boolean): void {
  // Names are handled as bytes, because a program can create a name that is not valid UTF-8.
  const removeEntry = (entry: Buffer, depth: number): void => {
    try {
      return fs.unlinkSync(entry);
    } catch (error) {
      if (codeOf(error) !== 'EISDIR') throw error;
    }
    if (recursive) {
      if (depth >= MAX_PATH_DEPTH) throw errnoError('ENAMETOOLONG');
      const folder = root.openFolder(entry);
      try {
        // Some tools leave read-only folders behind, whose entries could not otherwise be removed.
        fs.chmodSync(`/proc/self/fd/${folder}`, 0o700);
        for (const name of fs.readdirSync(pathAt(folder), 'buffer')) {
          removeEntry(Buffer.concat([Buffer.from(pathAt(folder, '')), name]), depth + 1);
        }
      } finally {
        fs.closeSync(folder);
      }
    }
    fs.rmdirSync(entry);
  };
  root.walk(path, {}, (folder, name) => {
    if (name === '.') throw errnoError('EBUSY');
    removeEntry(Buffer.from(pathAt(folder, name)), 0);
  });
}
