import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';

/** One file of an image or a build context. It has its bytes in `content` or, if large, is streamed from `source`. */
export type Entry = { name: string; mode: number } & ({ content: Buffer } | SourceFile);

interface SourceFile {
  source: string;
  /** Texts that overwrite parts of the copy. */
  patches?: { offset: number; text: string }[];
}

async function* readSource({ source, patches }: SourceFile): AsyncGenerator<Buffer> {
  if (!patches) return yield* createReadStream(source, { highWaterMark: 1 << 20 });
  const bytes = await readFile(source);
  for (const { offset, text } of patches) bytes.write(text, offset);
  yield bytes;
}

/** Reads every file under a folder, and returns them as entries whose names start with `prefix`. */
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

/**
 * Hashes the entries. For a streamed file only its size and modification time are hashed, because reading the whole
 * Node binary would slow down the first container of every process.
 */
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

/** Packs the entries as a tar stream. Equal entries give identical bytes, so concurrent builds share one layer. */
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
      const inMemory = 'content' in entry;
      const size = inMemory ? entry.content.length : (await stat(entry.source)).size;
      const sink = tar.entry({ name: entry.name, mode: entry.mode, size, mtime });
      await pipeline(inMemory ? [entry.content] : readSource(entry), sink);
    }
    tar.finalize();
  };
  fill().catch((error: Error) => tar.destroy(error));
  return tar.on('error', () => {}) as unknown as Readable;
}
