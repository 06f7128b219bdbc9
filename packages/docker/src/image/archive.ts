import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';

/** A file of an image or a build context: bytes in hand, or a large file that is streamed from `source`. */
export type Entry = { name: string; mode: number } & ({ content: Buffer } | { source: string });

/** Every file under a folder, as entries under `prefix`. */
export async function readFolder(folder: string, prefix: string): Promise<Entry[]> {
  const found = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = found.filter((file) => !file.isDirectory()).map((file) => join(file.parentPath, file.name));
  return Promise.all(
    files.sort().map(async (file) => ({
      name: posix.join(prefix, relative(folder, file).replaceAll(sep, '/')),
      mode: 0o644,
      content: await readFile(file),
    })),
  );
}

/** A streamed file counts by its size and time: reading all of Node would slow every process's first container. */
export async function fingerprint(entries: Entry[], salt: string): Promise<string> {
  const hash = createHash('sha256').update(salt);
  for (const entry of entries) {
    if ('content' in entry) {
      hash.update(JSON.stringify([entry.name, entry.mode, entry.content.length])).update(entry.content);
    } else {
      const { size, mtimeMs } = await stat(entry.source);
      hash.update(JSON.stringify([entry.name, entry.mode, size, mtimeMs]));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/** The same entries always give the same bytes, so two builds at once share one layer. */
export function archive(entries: Entry[]): Readable {
  const tar = pack();
  const mtime = new Date(0);
  const folders = new Set(['.']);
  const addFolder = (name: string): void => {
    if (folders.has(name)) return;
    folders.add(name);
    addFolder(posix.dirname(name));
    tar.entry({ name, type: 'directory', mode: 0o755, mtime }).on('error', () => {});
  };
  const fill = async (): Promise<void> => {
    for (const entry of entries) {
      addFolder(posix.dirname(entry.name));
      const held = 'content' in entry;
      const size = held ? entry.content.length : (await stat(entry.source)).size;
      const sink = tar.entry({ name: entry.name, mode: entry.mode, size, mtime });
      await pipeline(held ? [entry.content] : createReadStream(entry.source, { highWaterMark: 1 << 20 }), sink);
    }
    tar.finalize();
  };
  fill().catch((error: Error) => tar.destroy(error));
  return tar.on('error', () => {}) as unknown as Readable;
}
