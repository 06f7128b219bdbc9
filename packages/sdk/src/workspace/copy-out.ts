// Writes a guest's files into a folder of this machine. The archive is hostile. Each entry has one name, which is made
// anew in a folder that this code has seen to be a real one, so nothing is written through a link.

import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { HardwallError, ProtocolError } from '@hardwall/protocol';
import { type ArchiveEntry, type ArchivePart, ArchiveReader } from '@hardwall/protocol/archive';
import { MAX_INODES, WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { quoted } from '../exec/paths.js';
import type { Archive } from './archives.js';
import { exclusions } from './copy-in.js';
import type { CopyInResult, CopyOutOptions } from './types.js';

/** Windows would read these as a path, a stream, a device or another file's name. */
const WINDOWS_NAME = /[\\:<>"|?*\p{Cc}]|[. ]$|~\d|^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)/iu;
/** What is remembered of paths is bounded, since each may be far longer than its entry. */
const MAX_REMEMBERED_CHARS = 32 * 1024 * 1024;

const isPortable = (name: string): boolean => process.platform !== 'win32' || !WINDOWS_NAME.test(name);
/** The usual disks of macOS and Windows take two names for one if they fold to the same text. */
const folded = (name: string): string =>
  process.platform === 'linux'
    ? name
    : name
        .replace(/\p{DI}/gu, '')
        .toUpperCase()
        .toLowerCase()
        .normalize('NFD');
const textOf = (latin1: string): string => Buffer.from(latin1, 'latin1').toString();
const isText = (latin1: string): boolean => isUtf8(Buffer.from(latin1, 'latin1'));
/** Node takes a negative number to mean now, but not a string. */
const timeOf = ({ seconds, nanoseconds }: ArchiveEntry): string => String(Number(seconds) + nanoseconds / 1e9);
const lstat = (path: string): Promise<Stats | undefined> => fs.lstat(path).catch(() => undefined);

/**
 * Gives a link's target as a path that climbs through real folders and then only descends, if that stays inside. `path`
 * is relative to `source`, which is the copied folder's place in the container.
 */
function innerTarget(source: string, path: string, target: string): string | undefined {
  const from = posix.dirname(posix.join(source, path));
  const to = posix.resolve(from, target);
  const inside = `${to}/`.startsWith(`${source}/`) && to.slice(source.length).split('/').every(isPortable);
  return inside ? posix.relative(from, to) || '.' : undefined;
}

/** Where a path leads. Whatever part of it does not exist is left off. */
const realPlace = (path: string): Promise<string> => fs.realpath(path).catch(() => realPlace(dirname(path)));

class Copy {
  readonly result: CopyInResult = { files: 0, bytes: 0, skipped: [] };
  readonly #root: string;
  readonly #source: string;
  readonly #maxBytes: number;
  readonly #isExcluded: ReturnType<typeof exclusions>;
  readonly #isExcludedFolded: ReturnType<typeof exclusions>;
  /** The folders that are open. One that is being left out has no path. */
  readonly #folders: { path: string | undefined; entry: ArchiveEntry }[] = [];
  readonly #links: string[] = [];
  #file: { handle: fs.FileHandle; temporary: string; place: string; time: string } | undefined;
  #entries = 0;
  #rememberedChars = 0;

  constructor(root: string, source: string, exclude: readonly string[], maxBytes: number) {
    this.#root = root;
    this.#source = source;
    this.#maxBytes = maxBytes;
    this.#isExcluded = exclusions(exclude);
    this.#isExcludedFolded = exclusions(exclude.map(folded));
  }

  async take(part: ArchivePart): Promise<void> {
    if (part.kind === 'content') return this.#append(part.bytes, part.last);
    if (part.kind === 'end') return;
    if (part.kind === 'leave') {
      const { path, entry } = this.#folders.pop()!;
      if (path) await fs.utimes(join(this.#root, path), timeOf(entry), timeOf(entry));
      return;
    }
    if (++this.#entries > MAX_INODES) throw new ProtocolError('its archive has more entries than a workspace holds');
    const path = this.#folders.length === 0 ? '' : this.#pathOf(part);
    if (part.kind === 'folder') this.#folders.push({ path, entry: part });
    if (!path) return;
    const place = join(this.#root, path);
    if (part.kind === 'folder') return makeFolder(place, part.mode);
    if (part.kind === 'symlink') return this.#link(path, part);
    if (part.kind !== 'file') throw new ProtocolError('its archive has a hard link');
    if ((this.result.bytes += part.size) > this.#maxBytes) {
      const message = `more than ${this.#maxBytes} bytes would come out. Exclude some, or raise limits.transferBytes.`;
      throw new HardwallError('FILE_ERROR', message);
    }
    // Renaming it into place replaces a link that is there, hard or symbolic, and does not write through it.
    const temporary = temporaryBeside(place);
    const handle = await fs.open(temporary, 'wx', part.mode & 0o777);
    this.#file = { handle, temporary, place, time: timeOf(part) };
  }

  /** Removes a file that is half written, and any link that leads out by way of one that the folder already had. */
  async finish(): Promise<void> {
    await this.#file?.handle.close();
    if (this.#file) await fs.rm(this.#file.temporary, { force: true });
    for (const path of this.#links) {
      const place = join(this.#root, path);
      const target = await fs.readlink(place).catch(() => undefined);
      if (target === undefined) continue;
      if (join(await realPlace(resolve(dirname(place), target)), sep).startsWith(join(this.#root, sep))) continue;
      await fs.unlink(place);
      this.result.skipped.push(path);
    }
  }

  /** Gives nothing for an entry that is left out. */
  #pathOf(entry: ArchiveEntry): string | undefined {
    const parent = this.#folders.at(-1)!.path;
    if (parent === undefined) return undefined;
    const name = textOf(entry.name);
    const path = posix.join(parent, name);
    if (this.#isExcluded(name, path)) return undefined;
    // Otherwise `.GIT/hooks` would be written into the `.git` that was excluded.
    const isAlias = this.#isExcludedFolded(folded(name), folded(path));
    if (isText(entry.name) && isPortable(name) && !isAlias) return path;
    return void this.#remember(this.result.skipped, path);
  }

  async #link(path: string, entry: ArchiveEntry): Promise<void> {
    const target = isText(entry.target) && innerTarget(this.#source, path, textOf(entry.target));
    this.#remember(target ? this.#links : this.result.skipped, path);
    if (!target) return;
    const place = join(this.#root, path);
    await fs.unlink(place).catch(() => {});
    await fs.symlink(target, place);
    await fs.lutimes(place, timeOf(entry), timeOf(entry));
  }

  async #append(bytes: Buffer, last: boolean): Promise<void> {
    if (!this.#file) return;
    const { handle, temporary, place, time } = this.#file;
    await handle.writeFile(bytes);
    if (!last) return;
    await handle.utimes(time, time);
    await handle.close();
    await fs.rename(temporary, place);
    this.#file = undefined;
    this.result.files++;
  }

  #remember(list: string[], path: string): void {
    if ((this.#rememberedChars += path.length) <= MAX_REMEMBERED_CHARS) return void list.push(path);
    throw new HardwallError('FILE_ERROR', 'the folder has too many links with long paths. Exclude some of it.');
  }
}

const temporaryBeside = (place: string): string => join(dirname(place), `.hardwall-${randomUUID()}`);

/** The owner keeps the right to write, so that the folder can be filled now and removed later. */
async function makeFolder(place: string, mode: number): Promise<void> {
  const found = await lstat(place);
  if (found?.isDirectory()) return;
  if (found) await fs.unlink(place);
  await fs.mkdir(place, (mode & 0o777) | 0o700);
}

/** `path` is the archive's folder, relative to the workspace. `maxBytes` bounds the files that are written. */
export async function copyArchive(
  archive: Archive,
  path: string,
  folder: string,
  { exclude = [] }: CopyOutOptions,
  maxBytes: number,
): Promise<CopyInResult> {
  const reader = new ArchiveReader();
  let copy: Copy | undefined;
  try {
    try {
      for await (const piece of archive) {
        // The folder is made only once there is something to copy.
        if (!copy) await fs.mkdir(folder, { recursive: true });
        copy ??= new Copy(await fs.realpath(folder), posix.join(WORKSPACE_ROOT, path), exclude, maxBytes);
        for (const part of reader.read(piece)) await copy.take(part);
      }
    } finally {
      await copy?.finish();
    }
    if (!copy || !reader.ended) throw new ProtocolError('its archive stops short');
    return { ...copy.result, skipped: copy.result.skipped.sort() };
  } catch (cause) {
    const { syscall, message } = cause as NodeJS.ErrnoException;
    if (cause instanceof ProtocolError) throw new HardwallError('FILE_ERROR', `the runner is at fault: ${message}.`);
    if (!syscall) throw cause;
    throw new HardwallError('FILE_ERROR', `copyOut could not write this machine's files: ${quoted(message)}`, {
      cause,
    });
  }
}
