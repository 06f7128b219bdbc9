// Paths are walked one name at a time, each opened through its parent's descriptor and never through a link, so a
// running process that swaps a folder cannot lead the walk out. Links are read, and followed here if they stay inside.

import { chmodSync, closeSync, constants, fstatSync, lstatSync, mkdirSync, openSync, readlinkSync } from 'node:fs';
import { MAX_PATH_DEPTH } from '@hardwall/protocol/command';

const O_PATH = 0o10000000;
const MAX_LINKS = 40;

export function refusal(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Node has no openat(); this path means the same. `name` has no slash. */
export const within = (folder: number, name = '.'): string => `/proc/self/fd/${folder}/${name}`;

export interface WalkOptions {
  /** Follow a link in the last place too. */
  follow?: boolean;
  /** Make the folders on the way. */
  create?: boolean;
}

export class Root {
  readonly #path: string;
  readonly #fd: number;
  readonly #device: number;

  constructor(path: string) {
    this.#path = path;
    this.#fd = openSync(path, O_PATH | constants.O_DIRECTORY);
    this.#device = fstatSync(this.#fd).dev;
  }

  /** Opens one name, which is neither a link nor on another mount. It never waits for a FIFO. */
  open(path: string | Buffer, flags: number, mode?: number): number {
    const fd = openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, mode);
    if (fstatSync(fd).dev === this.#device) return fd;
    closeSync(fd);
    throw refusal('EXDEV');
  }

  openFolder(path: string | Buffer): number {
    return this.open(path, O_PATH | constants.O_DIRECTORY);
  }

  /** Calls `use` with the last name of `path`, or `.`, and a descriptor of its folder that is good until it returns. */
  walk<T>(path: string, options: WalkOptions, use: (folder: number, name: string) => T): T {
    this.#reopen();
    const held: number[] = [];
    const names = (text: string): string[] => text.split('/').filter((name) => name !== '' && name !== '.');
    const ahead = names(path);
    try {
      for (let links = 0; ;) {
        const folder = held.at(-1) ?? this.#fd;
        const name = ahead.shift();
        if (name === undefined) return use(folder, '.');
        if (name === '..') {
          // Back along our own descriptors: the folder's real parent may have changed.
          if (held.length === 0) throw refusal('EXDEV');
          closeSync(held.pop()!);
          continue;
        }

        const last = ahead.length === 0;
        if (last && !options.follow) return use(folder, name);
        const found = lstatSync(within(folder, name), { throwIfNoEntry: false });
        if (found?.isSymbolicLink()) {
          if (++links > MAX_LINKS) throw refusal('ELOOP');
          let target = readlinkSync(within(folder, name));
          if (target.startsWith('/')) {
            if (!`${target}/`.startsWith(`${this.#path}/`)) throw refusal('EXDEV');
            target = target.slice(this.#path.length);
            for (const fd of held.splice(0)) closeSync(fd);
          }
          ahead.unshift(...names(target));
          continue;
        }
        if (last) return use(folder, name);
        if (held.length >= MAX_PATH_DEPTH) throw refusal('ENAMETOOLONG');
        if (!found && options.create) makeFolder(within(folder, name));
        held.push(this.openFolder(within(folder, name)));
      }
    } finally {
      for (const fd of held) closeSync(fd);
    }
  }

  inFolder<T>(path: string, options: Pick<WalkOptions, 'create'>, use: (folder: number) => T): T {
    return this.walk(path, { ...options, follow: true }, (parent, name) => {
      if (options.create) makeFolder(within(parent, name));
      const folder = this.openFolder(within(parent, name));
      try {
        return use(folder);
      } finally {
        closeSync(folder);
      }
    });
  }

  /** Makes `path` the runner's working directory, for the next program to inherit. */
  enter(path: string): void {
    this.inFolder(path, { create: true }, (folder) => process.chdir(within(folder)));
  }

  /** After a `chmod -R 644 .`, no command could start to put it right. */
  #reopen(): void {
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
