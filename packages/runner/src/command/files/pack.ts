import * as fs from 'node:fs';
import { type ArchiveEntry, LINKED, MAX_ENTRY_BYTES, SPARSE, writeEntry } from '@hardwall/protocol/archive';
import { CHUNK_BYTES, MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import { codeOf, entryAt, errnoError, pathAt, type RootDirectory } from './root.js';

const { O_RDONLY, S_IRUSR, S_IXUSR } = fs.constants;
const NANOSECONDS = 1_000_000_000n;
const BLOCK_BYTES = 512n;

/** Each piece is valid until the next is asked for. */
type Pieces = Generator<Uint8Array, void>;

/** One top folder of an archive. */
export interface Tree {
  name: string;
  root: RootDirectory;
  path: string;
}

function describe({ mode, mtimeNs }: fs.BigIntStats): Pick<ArchiveEntry, 'mode' | 'seconds' | 'nanoseconds'> {
  const fraction = ((mtimeNs % NANOSECONDS) + NANOSECONDS) % NANOSECONDS;
  return { mode: Number(mode) & 0o7777, seconds: (mtimeNs - fraction) / NANOSECONDS, nanoseconds: Number(fraction) };
}

/** Turns folders into an archive. It follows no link, and leaves out sockets and FIFOs. */
export class Packer {
  readonly #buffer = Buffer.alloc(CHUNK_BYTES);
  readonly #keepsHardLinks: boolean;
  /** The number of each file that has other names, by its inode. */
  readonly #linked = new Map<bigint, number>();
  #length = 0;

  constructor({ hardLinks }: { hardLinks: boolean }) {
    this.#keepsHardLinks = hardLinks;
  }

  *pack(trees: Tree[]): Pieces {
    for (const { name, root, path } of trees) {
      this.#linked.clear();
      const top = root.walk(path, { follow: true }, (folder, last) => root.openFolder(pathAt(folder, last)));
      yield* this.#folder(root, top, name, 0);
    }
    yield* this.#entry({ kind: 'end' });
    yield this.#take();
  }

  /** Closes `fd`. */
  *#folder(root: RootDirectory, fd: number, name: string, depth: number): Pieces {
    const described = describe(fs.fstatSync(fd, { bigint: true }));
    const opened = described.mode | S_IRUSR | S_IXUSR;
    let listing: fs.Dir | undefined;
    try {
      if (depth > MAX_PATH_DEPTH) throw errnoError('ENAMETOOLONG');
      yield* this.#entry({ kind: 'folder', name, ...described });
      if (opened !== described.mode) fs.chmodSync(`/proc/self/fd/${fd}`, opened);
      listing = fs.opendirSync(pathAt(fd), { encoding: 'latin1', bufferSize: 128 });
      for (let found; (found = listing.readSync());) {
        const path = entryAt(fd, found.name);
        if (found.isFile()) yield* this.#file(root, path, found.name);
        else if (found.isDirectory()) yield* this.#folder(root, root.openFolder(path), found.name, depth + 1);
        else if (found.isSymbolicLink()) {
          const link = { ...describe(fs.lstatSync(path, { bigint: true })), target: fs.readlinkSync(path, 'latin1') };
          yield* this.#entry({ kind: 'symlink', name: found.name, ...link });
        }
      }
      yield* this.#entry({ kind: 'leave' });
    } finally {
      listing?.closeSync();
      if (opened !== described.mode) fs.chmodSync(`/proc/self/fd/${fd}`, described.mode);
      fs.closeSync(fd);
    }
  }

  *#file(root: RootDirectory, path: Buffer, name: string): Pieces {
    const fd = openToRead(root, path);
    try {
      const stats = fs.fstatSync(fd, { bigint: true });
      if (!stats.isFile()) throw errnoError('ENXIO');
      const earlier = this.#linked.get(stats.ino);
      if (earlier !== undefined) return yield* this.#entry({ kind: 'hardlink', name, size: earlier });
      const linked = this.#keepsHardLinks && stats.nlink > 1n;
      if (linked) this.#linked.set(stats.ino, this.#linked.size);
      const flags = (linked ? LINKED : 0) | (stats.blocks * BLOCK_BYTES < stats.size ? SPARSE : 0);
      const size = Number(stats.size);
      yield* this.#entry({ kind: 'file', name, flags, size, ...describe(stats) });
      for (let left = size; left > 0;) {
        if (this.#length === CHUNK_BYTES) yield this.#take();
        const length = fs.readSync(fd, this.#buffer, this.#length, Math.min(left, CHUNK_BYTES - this.#length), null);
        if (length === 0) throw errnoError('EBUSY');
        this.#length += length;
        left -= length;
      }
    } finally {
      fs.closeSync(fd);
    }
  }

  *#entry(entry: Parameters<typeof writeEntry>[2]): Pieces {
    if (this.#length + MAX_ENTRY_BYTES > CHUNK_BYTES) yield this.#take();
    this.#length = writeEntry(this.#buffer, this.#length, entry);
  }

  #take(): Uint8Array {
    const piece = this.#buffer.subarray(0, this.#length);
    this.#length = 0;
    return piece;
  }
}

/** A file that its own mode closes is made readable for a moment. */
function openToRead(root: RootDirectory, path: Buffer): number {
  try {
    return root.open(path, O_RDONLY);
  } catch (error) {
    if (codeOf(error) !== 'EACCES') throw error;
  }
  const place = root.openPlace(path);
  const self = `/proc/self/fd/${place}`;
  try {
    const stats = fs.fstatSync(place);
    if (!stats.isFile()) throw errnoError('ENXIO');
    fs.chmodSync(self, stats.mode | S_IRUSR);
    const fd = fs.openSync(self, O_RDONLY);
    fs.chmodSync(self, stats.mode);
    return fd;
  } finally {
    fs.closeSync(place);
  }
}
