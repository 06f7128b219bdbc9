// Moves a tree of files out of a container or into one, a piece at a time. Nothing here looks inside the archive.

import { HardwallError, MIB } from '@hardwall/protocol';
import { CHUNK_BYTES, MAX_INODES, MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import type { CommandContainer } from '../exec/container.js';
import { exchange, FileRefusal } from '../exec/file-requests.js';

export type Archive = AsyncIterable<Uint8Array>;

/** How many pieces are on their way at once. */
const WINDOW = 16;
/** The workspace's processes go on if its archive is not read for this long. */
const UNREAD_MS = 30_000;
/** More than an entry takes beyond its share of the disk. */
const ENTRY_BYTES = 512;

/** The most that an honest archive holds, for each mount that it covers. */
export const archiveBytes = (diskMb: number): number => diskMb * MIB + MAX_INODES * ENTRY_BYTES;

/** It is awaited later, or not at all if an earlier one fails. */
function pending<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function explain(error: unknown, path: string | undefined): unknown {
  if (!(error instanceof FileRefusal)) return error;
  if (error.errno !== 'ENAMETOOLONG') return new FileRefusal(error.errno, path ?? '');
  return new HardwallError('FILE_ERROR', `a folder is more than ${MAX_PATH_DEPTH} deep. Remove it, and try again.`);
}

/** Gives a folder, or with no `path` a snapshot's folders, as they are at one moment. The container is paused meanwhile. */
export async function* pack(
  container: CommandContainer,
  path: string | undefined,
  maxBytes: number,
): AsyncGenerator<Uint8Array, void> {
  const resume = await container.pause();
  const ask = (): Promise<Buffer> => pending(exchange(container, { type: 'pack-next' }));
  let timer: NodeJS.Timeout | undefined;
  let ended = false;
  const end = (): void => {
    clearTimeout(timer);
    if (ended) return;
    ended = true;
    void pending(exchange(container, { type: 'pack-end' }));
    resume();
  };
  try {
    await exchange(container, { type: 'pack', path });
    for (let bytes = 0, asked = Array.from({ length: WINDOW }, ask); ; asked.push(ask())) {
      const piece = await asked.shift()!;
      if (piece.length === 0) return;
      // Only an honest archive's last piece is small, and tiny ones must not keep this going for ever.
      if ((bytes += Math.max(piece.length, CHUNK_BYTES / 2)) > maxBytes) {
        const message = `the files hold more than ${maxBytes} bytes, with sparse ones at their full length. Remove some.`;
        throw new HardwallError('FILE_ERROR', message);
      }
      timer = setTimeout(end, UNREAD_MS);
      yield piece;
      clearTimeout(timer);
      if (ended) throw new HardwallError('FILE_ERROR', `the copy of the files stalled for ${UNREAD_MS} ms. Try again.`);
    }
  } catch (error) {
    throw explain(error, path);
  } finally {
    end();
  }
}

/** Fills a container in which nothing has run yet. */
export async function unpack(container: CommandContainer, archive: Archive, signal?: AbortSignal): Promise<void> {
  const sent: Promise<unknown>[] = [];
  try {
    for await (const chunk of archive) {
      signal?.throwIfAborted();
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
        if (sent.length >= WINDOW) await sent.shift();
        sent.push(pending(exchange(container, { type: 'unpack', more: true }, chunk.subarray(at, at + CHUNK_BYTES))));
      }
    }
    await Promise.all([...sent, exchange(container, { type: 'unpack', more: false })]);
  } catch (error) {
    if (!(error instanceof FileRefusal)) throw error;
    const full = error.errno === 'ENOSPC' || error.errno === 'EFBIG';
    const why = full ? 'they do not fit. Raise limits.diskMb' : `their archive is malformed (${error.errno})`;
    throw new HardwallError('FILE_ERROR', `the files could not be restored: ${why}.`);
  }
}
