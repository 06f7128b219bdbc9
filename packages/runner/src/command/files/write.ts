import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import { codeOf, refusal, type Root, within } from './root.js';

const { O_WRONLY, O_CREAT, O_EXCL } = fs.constants;
const PERMISSIONS = 0o777;

/** A file on its way in. It takes its name only when whole, so a full disk does not cost the old content. */
export class Upload {
  readonly #folder: number;
  readonly #fd: number;
  readonly #draft: string;
  readonly #target: string;

  constructor(root: Root, path: string, mode: number | undefined) {
    const place = root.walk(path, { create: true, follow: true }, (folder, name) => {
      const old = fs.lstatSync(within(folder, name), { throwIfNoEntry: false });
      if (old?.isDirectory()) throw refusal('EISDIR');
      return { name, oldMode: old?.isFile() ? old.mode : undefined, folder: root.openFolder(within(folder)) };
    });
    this.#folder = place.folder;
    this.#target = within(place.folder, place.name);
    this.#draft = within(place.folder, `.hardwall-${randomUUID()}`);
    try {
      this.#fd = root.open(this.#draft, O_WRONLY | O_CREAT | O_EXCL, 0o600);
    } catch (error) {
      fs.closeSync(place.folder);
      throw error;
    }
    fs.fchmodSync(this.#fd, (mode ?? place.oldMode ?? 0o644) & PERMISSIONS);
  }

  append(bytes: Uint8Array): void {
    fs.writeFileSync(this.#fd, bytes);
  }

  commit(): void {
    fs.renameSync(this.#draft, this.#target);
    this.#close();
  }

  discard(): void {
    try {
      fs.unlinkSync(this.#draft);
    } catch {
      // A command took it away first.
    }
    this.#close();
  }

  #close(): void {
    fs.closeSync(this.#fd);
    fs.closeSync(this.#folder);
  }
}

export function makeDirectory(root: Root, path: string, mode: number | undefined): void {
  root.inFolder(path, { create: true }, (folder) => {
    if (mode !== undefined) fs.chmodSync(`/proc/self/fd/${folder}`, mode & PERMISSIONS);
  });
}

export function makeSymlink(root: Root, path: string, target: string): void {
  root.walk(path, { create: true }, (folder, name) => {
    if (fs.lstatSync(within(folder, name), { throwIfNoEntry: false })) fs.unlinkSync(within(folder, name));
    fs.symlinkSync(target, within(folder, name));
  });
}

/** Removes a link itself, never what it points to. */
export function remove(root: Root, path: string, recursive: boolean): void {
  // Names stay bytes, since a program can make one that is not UTF-8.
  const removeEntry = (entry: Buffer, depth: number): void => {
    try {
      return fs.unlinkSync(entry);
    } catch (error) {
      if (codeOf(error) !== 'EISDIR') throw error;
    }
    if (recursive) {
      if (depth >= MAX_PATH_DEPTH) throw refusal('ENAMETOOLONG');
      const folder = root.openFolder(entry);
      try {
        // Some tools leave read-only folders behind.
        fs.chmodSync(`/proc/self/fd/${folder}`, 0o700);
        for (const name of fs.readdirSync(within(folder), 'buffer')) {
          removeEntry(Buffer.concat([Buffer.from(within(folder, '')), name]), depth + 1);
        }
      } finally {
        fs.closeSync(folder);
      }
    }
    fs.rmdirSync(entry);
  };
  root.walk(path, {}, (folder, name) => {
    if (name === '.') throw refusal('EBUSY');
    removeEntry(Buffer.from(within(folder, name)), 0);
  });
}
