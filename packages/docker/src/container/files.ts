import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type Docker from 'dockerode';
import { extract } from 'tar-stream';
import { request, statusOf } from '../connect/request.js';
import { archive, type Entry } from '../image/archive.js';

const MAX_LINKS = 8;

/** Reads a file of a container through the engine, following links. Gives undefined unless it finds a regular file. */
export async function readContainerFile(
  container: Docker.Container,
  path: string,
  links = 0,
): Promise<Buffer | undefined> {
  const tar = await request(async (abortSignal) => buffer(await container.getArchive({ path, abortSignal }))).catch(
    (error: unknown) => {
      // The engine answers 404 for a missing container too.
      if (statusOf(error) !== 404 || /no such container: /i.test((error as Error).message)) throw error;
    },
  );
  if (!tar) return undefined;
  const entries = extract();
  entries.end(tar);
  for await (const entry of entries) {
    const { type, linkname } = entry.header;
    if (type === 'file') return await buffer(entry);
    if (type !== 'symlink' || links === MAX_LINKS) break;
    return readContainerFile(container, posix.resolve(posix.dirname(path), linkname!), links + 1);
  }
  return undefined;
}

export async function writeContainerFiles(container: Docker.Container, path: string, entries: Entry[]): Promise<void> {
  const tar = await buffer(archive(entries));
  await request((abortSignal) => container.putArchive(tar, { path, abortSignal } as { path: string }));
}
