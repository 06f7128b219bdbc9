// Fills a new container from a snapshot. No command has run yet, so only the archive itself can be hostile: every entry
// is created anew, in a folder that is held open, so none can be written through a link.

import * as fs from 'node:fs';
import { type ArchiveEntry, type ArchivePart, ArchiveReader, LINKED, SPARSE } from '@hardwall/protocol/archive';
import { bind } from '../libc.js';
import { randomName } from '../random.js';
import type { Tree } from './pack.js';
import { entryAt, errnoError, pathAt } from './root.js';

const { O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_WRONLY } = fs.constants;
const AT_FDCWD = -100;
const AT_SYMLINK_NOFOLLOW = 0x100;
const HOLE = Buffer.alloc(4096);
// Node's own functions drop the nanoseconds, which build tools compare.
const futimens = bind('int futimens(int fd, void *times)');
const utimensat = bind('int utimensat(int folder, const void *path, void *times, int flags)');
const times = new BigInt64Array(4);

function timesOf({ seconds, nanoseconds }: ArchiveEntry): BigInt64Array {
  times[0] = times[2] = seconds;
  times[1] = times[3] = BigInt(nanoseconds);
  return times;
}

interface Open {
  fd: number;
  entry: ArchiveEntry;
}

function finish({ fd, entry }: Open): void {
  fs.fchmodSync(fd, entry.mode & 0o7777);
  futimens(fd, timesOf(entry));
  fs.closeSync(fd);
}

export class Unpacker {
  readonly #trees: Tree[];
  readonly #reader = new ArchiveReader();
  readonly #folders: Open[] = [];
  /** Holds one more name for each file that has hard links, since its own folder may be closed before they come. */
  readonly #linkFolder = `.hardwall-${randomName()}`;
  #linkedFiles = 0;
  #file: Open | undefined;
  #offset = 0;

  constructor(trees: Tree[]) {
    this.#trees = trees;
  }

  write(piece: Uint8Array, more: boolean): void {
    for (const part of this.#reader.read(piece)) this.#take(part);
    if (!more && !this.#reader.ended) throw errnoError('EINVAL');
  }

  #take(part: ArchivePart): void {
    if (part.kind === 'content') return this.#append(part.bytes, part.last);
    if (part.kind === 'end') return;
    if (part.kind === 'leave') return this.#leave();
    const parent = this.#folders.at(-1);
    if (!parent) return this.#enterTree(part);
    const path = entryAt(parent.fd, part.name);
    switch (part.kind) {
      case 'folder':
        fs.mkdirSync(path, 0o700);
        return void this.#folders.push({ fd: fs.openSync(path, O_DIRECTORY | O_NOFOLLOW), entry: part });
      case 'symlink':
        fs.symlinkSync(Buffer.from(part.target, 'latin1'), path);
        return void utimensat(AT_FDCWD, Buffer.concat([path, Buffer.of(0)]), timesOf(part), AT_SYMLINK_NOFOLLOW);
      case 'hardlink':
        return fs.linkSync(this.#linkPath(part.size), path);
      case 'file':
        this.#file = { fd: fs.openSync(path, O_WRONLY | O_CREAT | O_EXCL, 0o600), entry: part };
        this.#offset = 0;
        if (part.flags & SPARSE) fs.ftruncateSync(this.#file.fd, part.size);
        if (!(part.flags & LINKED)) return;
        if (this.#linkedFiles === 0) fs.mkdirSync(this.#linkPath(''));
        return fs.linkSync(path, this.#linkPath(this.#linkedFiles++));
    }
  }

  #enterTree(entry: ArchiveEntry): void {
    const tree = this.#trees.find(({ name }) => name === entry.name);
    if (!tree) throw errnoError('EINVAL');
    this.#folders.push({
      fd: tree.root.inFolder(tree.path, {}, (top) => fs.openSync(pathAt(top), O_DIRECTORY)),
      entry,
    });
  }

  #leave(): void {
    if (this.#folders.length === 1 && this.#linkedFiles > 0) {
      while (this.#linkedFiles > 0) fs.unlinkSync(this.#linkPath(--this.#linkedFiles));
      fs.rmdirSync(this.#linkPath(''));
    }
    finish(this.#folders.pop()!);
  }

  #append(bytes: Buffer, last: boolean): void {
    const file = this.#file!;
    const sparse = file.entry.flags & SPARSE;
    for (let at = 0; at < bytes.length;) {
      const part = bytes.subarray(at, sparse ? at + HOLE.length - (this.#offset % HOLE.length) : undefined);
      const isHole = sparse && part.equals(HOLE.subarray(0, part.length));
      const length = isHole ? part.length : fs.writeSync(file.fd, part, 0, part.length, this.#offset);
      at += length;
      this.#offset += length;
    }
    if (last) finish(file);
  }

  #linkPath(name: number | ''): string {
    return `${pathAt(this.#folders[0]!.fd, this.#linkFolder)}/${name}`;
  }
}
