import { chmodSync, fstatSync } from 'node:fs';
import { eachMatch, type OpenFile, sendFile } from './read.js';
import type { RootDirectory } from './root.js';

/** The most that one baseline reads. Sparse files and hard links can make a small disk look endless. */
const MAX_CHECKSUM_BYTES = 512 * 1024 * 1024;
/** The clock that dates files ticks at least every 10 ms. The wait is bounded in case the clock was set back. */
const MAX_TICK_MS = 50;

/** Reduces text to a 48-bit number, so that the record of a full disk fits in the runner's memory. */
const digest = (text: string): number =>
  Number.parseInt(process.getBuiltinModule('node:crypto').hash('sha1', text).slice(0, 12), 16);
const identity = ({ path, stats }: OpenFile): number => digest(`${stats.ino} ${stats.size} ${stats.mtimeNs} ${path}`);
/** This is negative, which tells it from a checksum. */
const changeTime = ({ stats }: OpenFile): number => -1 - digest(String(stats.ctimeNs));

function checksum(file: OpenFile): number {
  const { crc32 } = process.getBuiltinModule('node:zlib');
  let sum = 0;
  sendFile(file, Infinity, (_, bytes) => (sum = crc32(bytes, sum)));
  return sum;
}

/** Returns once a file that is written will be dated later than `timeNs`. */
function awaitTick(root: RootDirectory, timeNs: bigint): void {
  root.inFolder('', {}, (folder) => {
    for (let waited = 0; waited < MAX_TICK_MS; waited++) {
      // Setting the mode that the folder already has dates it by the file system's own clock.
      chmodSync(`/proc/self/fd/${folder}`, fstatSync(folder).mode);
      if (fstatSync(folder, { bigint: true }).ctimeNs > timeNs) return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  });
}

/**
 * A record of the files that match some globs, for `onlyChanged`. Times alone would not do: on a tmpfs a write through
 * mmap may change none of them, and a chmod or a new hard link changes the ctime of a file that was not written.
 */
export class Baseline {
  /** Maps each file's identity to its checksum, or to its ctime once too much has been read. */
  readonly #files = new Map<number, number>();

  constructor(root: RootDirectory, globs: string[]) {
    let allowance = MAX_CHECKSUM_BYTES;
    let newest = 0n;
    eachMatch(root, globs, (file) => {
      const { size, ctimeNs } = file.stats;
      const affordable = size <= allowance;
      if (affordable) allowance -= Number(size);
      if (ctimeNs > newest) newest = ctimeNs;
      this.#files.set(identity(file), affordable ? checksum(file) : changeTime(file));
    });
    awaitTick(root, newest);
  }

  /** Whether the file is as it was. */
  has(file: OpenFile): boolean {
    const recorded = this.#files.get(identity(file));
    return recorded !== undefined && recorded === (recorded < 0 ? changeTime(file) : checksum(file));
  }
}
