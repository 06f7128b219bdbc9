// The form in which a tree of files leaves a container, and in which a snapshot is stored. docs/workspaces.md describes
// it. An entry has one name and no path, so it can only ever mean something in the folder that is open.

import { MAX_PATH_DEPTH } from './command.js';
import { ProtocolError } from './frames.js';

export const ARCHIVE_FORMAT = 1;
/** An entry's first byte is its place in this list, counted from 1. */
const KINDS = ['folder', 'leave', 'file', 'symlink', 'hardlink', 'end'] as const;
const NAMELESS: readonly Kind[] = ['leave', 'end'];
const HEADER_BYTES = 23;
const MAX_TARGET_BYTES = 4095;
/** The most that an entry takes, apart from a file's content. */
export const MAX_ENTRY_BYTES = HEADER_BYTES + 255 + MAX_TARGET_BYTES;
/** The file has holes. */
export const SPARSE = 1;
/** The file has other names. Such files are numbered from 0 within each top folder. */
export const LINKED = 2;

type Kind = (typeof KINDS)[number];

export interface ArchiveEntry {
  kind: Kind;
  flags: number;
  mode: number;
  seconds: bigint;
  nanoseconds: number;
  /** The size of a file or of a symbolic link's target. For a hard link, the number of its file. */
  size: number;
  /** Names and targets are latin1, which keeps the bytes of those that are not UTF-8. */
  name: string;
  target: string;
}

/** Gives the offset after the entry. */
export function writeEntry(to: Buffer, at: number, entry: Pick<ArchiveEntry, 'kind'> & Partial<ArchiveEntry>): number {
  const { kind, flags = 0, mode = 0, seconds = 0n, nanoseconds = 0, name = '', target = '' } = entry;
  at = to.writeUInt8(KINDS.indexOf(kind) + 1, at);
  at = to.writeUInt8(flags, at);
  at = to.writeUInt8(name.length, at);
  at = to.writeUInt16BE(mode, at);
  at = to.writeBigInt64BE(seconds, at);
  at = to.writeUInt32BE(nanoseconds, at);
  at = to.writeUIntBE(entry.size ?? target.length, at, 6);
  return at + to.write(name + target, at, 'latin1');
}

/** Each file's entry is followed by at least one piece of content. */
export type ArchivePart = ArchiveEntry | { kind: 'content'; bytes: Buffer; last: boolean };

/** Reads an archive in pieces of any size, and throws a ProtocolError if it is malformed. */
export class ArchiveReader {
  ended = false;
  #partial: Buffer | undefined;
  #contentLeft = 0;
  #depth = 0;

  *read(piece: Uint8Array): Generator<ArchivePart> {
    const given = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    const bytes = this.#partial ? Buffer.concat([this.#partial, given]) : given;
    this.#partial = undefined;
    for (let at = 0; at < bytes.length;) {
      if (this.#contentLeft > 0) {
        const content = bytes.subarray(at, at + this.#contentLeft);
        at += content.length;
        this.#contentLeft -= content.length;
        yield { kind: 'content', bytes: content, last: this.#contentLeft === 0 };
        continue;
      }
      const entry = this.#entryAt(bytes, at);
      if (!entry) return void (this.#partial = Buffer.from(bytes.subarray(at)));
      at += HEADER_BYTES + entry.name.length + entry.target.length;
      yield entry;
      if (entry.kind !== 'file') continue;
      this.#contentLeft = entry.size;
      if (entry.size === 0) yield { kind: 'content', bytes: bytes.subarray(0, 0), last: true };
    }
  }

  /** Gives nothing if the entry is not all there yet. */
  #entryAt(bytes: Buffer, at: number): ArchiveEntry | undefined {
    const nameAt = at + HEADER_BYTES;
    if (nameAt > bytes.length) return undefined;
    const kind = KINDS[bytes[at]! - 1];
    const size = bytes.readUIntBE(at + 17, 6);
    if (!kind || this.ended) throw new ProtocolError('its archive has an entry that does not belong');
    if (kind === 'symlink' && size > MAX_TARGET_BYTES) throw new ProtocolError('its archive has too long a link');
    const targetAt = nameAt + bytes[at + 2]!;
    const end = targetAt + (kind === 'symlink' ? size : 0);
    if (end > bytes.length) return undefined;

    const name = bytes.toString('latin1', nameAt, targetAt);
    const target = bytes.toString('latin1', targetAt, end);
    if ((!NAMELESS.includes(kind) && /^\.{0,2}$|[/\0]/.test(name)) || target.includes('\0'))
      throw new ProtocolError('its archive has a name that no file can have');
    const inPlace = kind === 'folder' ? this.#depth <= MAX_PATH_DEPTH : (kind === 'end') === (this.#depth === 0);
    if (!inPlace) throw new ProtocolError('the folders of its archive do not nest');
    if (kind === 'folder') this.#depth++;
    if (kind === 'leave') this.#depth--;
    this.ended = kind === 'end';
    const [seconds, nanoseconds] = [bytes.readBigInt64BE(at + 5), bytes.readUInt32BE(at + 13)];
    return { kind, flags: bytes[at + 1]!, mode: bytes.readUInt16BE(at + 3), seconds, nanoseconds, size, name, target };
  }
}
