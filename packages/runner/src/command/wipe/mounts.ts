// Empties the writable mounts. No other process exists during a wipe, so nothing can change a path while it is in use.

import * as fs from 'node:fs';
import { WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { entryAt, errnoError, pathAt } from '../files/root.js';
import { libc } from '../libc.js';

const FS_IOC_GETFLAGS = 0x80086601;
const FS_IOC_SETFLAGS = 0x40086602;
/** With more entries than this, a new container is quicker than a wipe, and their names would take much memory. */
const MAX_ENTRIES = 20_000;
/** The kernel's limit on the list of a file's extended attributes. */
const MAX_ATTRIBUTE_LIST_BYTES = 65_536;

const openFolder = (path: string | Buffer): number =>
  fs.openSync(path, fs.constants.O_DIRECTORY | fs.constants.O_NOFOLLOW);

/** Removes all that a folder holds. It keeps one descriptor and does not recurse, so a tree may have any depth. */
function emptyFolder(path: string): void {
  let folder = openFolder(path);
  const moveTo = (name: string): void => {
    const next = openFolder(entryAt(folder, name));
    fs.closeSync(folder);
    folder = next;
  };
  const list = (): string[] => fs.readdirSync(pathAt(folder), 'latin1');
  try {
    // For each folder from the top to the current one, the names that are still to be removed.
    for (const levels = [list()]; ;) {
      const name = levels.at(-1)!.at(-1);
      if (name === undefined) {
        levels.pop();
        if (levels.length === 0) return;
        moveTo('..');
        fs.rmdirSync(entryAt(folder, levels.at(-1)!.pop()!));
      } else if (fs.lstatSync(entryAt(folder, name)).isDirectory()) {
        fs.chmodSync(entryAt(folder, name), 0o700);
        moveTo(name);
        levels.push(list());
      } else {
        fs.unlinkSync(entryAt(folder, levels.at(-1)!.pop()!));
      }
    }
  } finally {
    fs.closeSync(folder);
  }
}

function attributesOf(fd: number): string[] {
  if (libc.listAttributes(fd, null, 0) === 0) return [];
  const names = Buffer.alloc(MAX_ATTRIBUTE_LIST_BYTES);
  const length: number = libc.listAttributes(fd, names, names.length);
  if (length < 0) throw errnoError('EIO');
  return names.toString('latin1', 0, length).split('\0').slice(0, -1);
}

/** Gives the flags that `chattr` sets, which new files inherit. A tmpfs has none before Linux 6.0. */
function flagsOf(fd: number): number {
  const flags = new Int32Array(2);
  libc.ioctl(fd, FS_IOC_GETFLAGS, flags);
  return flags[0]!;
}

/** One tmpfs, and what its root was like when the container started. */
export class ScratchMount {
  readonly #path: string;
  readonly #fd: number;
  readonly #mode: number;
  readonly #flags: number;

  constructor(path: string) {
    this.#path = path;
    this.#fd = openFolder(path);
    this.#mode = fs.fstatSync(this.#fd).mode;
    this.#flags = flagsOf(this.#fd);
  }

  empty(): void {
    const fd = this.#fd;
    const { files, ffree } = fs.statfsSync(this.#path);
    if (files - ffree > MAX_ENTRIES) throw errnoError('EMFILE');
    fs.fchmodSync(fd, this.#mode);
    if (flagsOf(fd) !== this.#flags) libc.ioctl(fd, FS_IOC_SETFLAGS, Int32Array.of(this.#flags, 0));
    // These include access control lists. A security module's own label is not a command's to set or to remove.
    for (const name of attributesOf(fd)) {
      if (!name.startsWith('security.') && libc.removeAttribute(fd, Buffer.from(`${name}\0`, 'latin1')) !== 0)
        throw errnoError('EPERM');
    }
    if (files - ffree > 1) emptyFolder(this.#path);
    const now = new Date();
    fs.futimesSync(fd, now, now);
  }

  /** The kernel's counts include a file that has no name but is still open somewhere. */
  describe(): unknown {
    const { bfree, ffree } = fs.statfsSync(this.#path);
    const { mode, uid, gid } = fs.fstatSync(this.#fd);
    return [bfree, ffree, mode, uid, gid, flagsOf(this.#fd)];
  }
}

function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const isDevice = (path: string): boolean => fs.statSync(path).isCharacterDevice();

/** Lists the devices whose times a command can change, such as /dev/null. */
export function writableDevices(): string[] {
  const entries = ['/dev', '/dev/pts'].flatMap((folder) => fs.readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter((entry) => !entry.isSymbolicLink())
    .map(({ parentPath, name }) => `${parentPath}/${name}`)
    .filter((path) => isWritable(path) && isDevice(path));
}

/** Lists the mounts that the engine has added and that a command can write to. A masked file is a mount of /dev/null. */
export function otherWritableMounts(): string[] {
  const mounts = fs.readFileSync('/proc/self/mountinfo', 'utf8').trim().split('\n');
  return mounts
    .map((line) => line.split(' ')[4]!)
    .filter((path) => !WRITABLE_MOUNTS.includes(path) && isWritable(path) && !isDevice(path));
}
