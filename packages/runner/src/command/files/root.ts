// Confines file operations to one directory. A path is walked one name at a time, and each name is opened through its
// parent's descriptor without following links. So a running command cannot lead the walk outside by swapping a folder
// for a link. Symbolic links are resolved by this code, and only if they stay inside.

import { chmodSync, closeSync, constants, fstatSync, lstatSync, mkdirSync, openSync, readlinkSync } from 'node:fs';
import { MAX_PATH_DEPTH } from '@hardwall/protocol/command';

const O_PATH = 0o10000000;
const MAX_LINKS = 40;

export function errnoError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Returns a path to `name` in an open folder. This emulates openat(), which Node lacks. `name` must have no slash. */
export const pathAt = (folder: number, name = '.'): string => `/proc/self/fd/${folder}/${name}`;

/** Like `pathAt`, for a name that was read as latin1, which keeps the bytes of one that is not UTF-8. */
export const entryAt = (folder: number, name: string): Buffer => Buffer.from(pathAt(folder, name), 'latin1');

export interface WalkOptions {
  /** Whether to follow a symbolic link that is the last name in the path, too. */
  follow?: boolean;
  /** Whether to create missing folders along the path. */
  create?: boolean;
}

export class RootDirectory {
  readonly #path: string;
  readonly #fd: number;
  readonly #device: number;

  constructor(path: string) {
    this.#path = path;
    this.#fd = openSync(path, O_PATH | constants.O_DIRECTORY);
    this.#device = fstatSync(this.#fd).dev;
  }

  /** Opens one name, and fails if it is a symbolic link or on another mount. It does not block on a FIFO. */
  open(path: string | Buffer, flags: number, mode?: number): number {
    const fd = openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, mode);
    if (fstatSync(fd).dev === this.#device) return fd;
    closeSync(fd);
    throw errnoError('EXDEV');
  }

  /** Opens a name whatever its mode, but not to read or write it. */
  openPlace(path: Buffer): number {
    return this.open(path, O_PATH);
  }

  openFolder(path: string | Buffer): number {
    return this.open(path, O_PATH | constants.O_DIRECTORY);
  }

  /**
   * Calls `use` with the last name of `path` (or `.`) and a descriptor of its folder, which is valid until `use`
   * returns.
   */
  walk<T>(path: string, options: WalkOptions, use: (folder: number, name: string) => T): T {
    this.#restorePermissions();
    const openFolders: number[] = [];
    const names = (text: string): string[] => text.split('/').filter((name) => name !== '' && name !== '.');
    const remaining = names(path);
    try {
      for (let links = 0; ;) {
        const folder = openFolders.at(-1) ?? this.#fd;
        const name = remaining.shift();
        if (name === undefined) return use(folder, '.');
        if (name === '..') {
          // This goes back to the descriptor that is already open, because the folder may have been moved meanwhile.
          if (openFolders.length === 0) throw errnoError('EXDEV');
          closeSync(openFolders.pop()!);
          continue;
        }

        const last = remaining.length === 0;
        if (last && !options.follow) return use(folder, name);
        const found = lstatSync(pathAt(folder, name), { throwIfNoEntry: false });
        if (found?.isSymbolicLink()) {
          if (++links > MAX_LINKS) throw errnoError('ELOOP');
          let target = readlinkSync(pathAt(folder, name));
          if (target.startsWith('/')) {
            if (!`${target}/`.startsWith(`${this.#path}/`)) throw errnoError('EXDEV');
            target = target.slice(this.#path.length);
            for (const fd of openFolders.splice(0)) closeSync(fd);
          }
          remaining.unshift(...names(target));
          continue;
        }
        if (last) return use(folder, name);
        if (openFolders.length >= MAX_PATH_DEPTH) throw errnoError('ENAMETOOLONG');
        if (!found && options.create) makeFolder(pathAt(folder, name));
        openFolders.push(this.openFolder(pathAt(folder, name)));
      }
    } finally {
      for (const fd of openFolders) closeSync(fd);
    }
  }

  inFolder<T>(path: string, options: Pick<WalkOptions, 'create'>, use: (folder: number) => T): T {
    return this.walk(path, { ...options, follow: true }, (parent, name) => {
      if (options.create) makeFolder(pathAt(parent, name));
      const folder = this.openFolder(pathAt(parent, name));
      try {
        return use(folder);
      } finally {
        closeSync(folder);
      }
    });
  }

  /** Makes `path` the runner's working directory, for the next program to inherit. */
  enter(path: string): void {
    this.inFolder(path, { create: true }, (folder) => process.chdir(pathAt(folder)));
  }

  /**
   * Restores the owner's permissions on the root. After a `chmod -R 644 .`, no command could otherwise start to do so.
   */
  #restorePermissions(): void {
    const { mode } = fstatSync(this.#fd);
    if ((mode & constants.S_IRWXU) !== constants.S_IRWXU)
      chmodSync(`/proc/self/fd/${this.#fd}`, mode | constants.S_IRWXU);
  }
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}
