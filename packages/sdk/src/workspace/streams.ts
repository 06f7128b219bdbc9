import { randomUUID } from 'node:crypto';
import { CHUNK_BYTES, type TransferRequest } from '@hardwall/protocol/command';
import type { CommandContainer } from '../exec/container.js';
import { FileRefusal, roundTrip } from '../exec/file-requests.js';
import { entryPath, workspacePath } from '../exec/paths.js';

/** A workspace's files as streams, for a daemon, which must not hold a whole file for each client. */
export interface FileStreams {
  /** The next chunk is not read until `deliver` has resolved. */
  read(path: string, deliver: (chunk: Uint8Array) => Promise<void>): Promise<void>;
  /** The file is replaced whole, or not at all if `chunks` throws. */
  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void>;
}

type Step = (type: 'chunk' | 'commit', bytes?: Uint8Array) => Promise<Buffer>;

export function fileStreams(
  container: CommandContainer,
  use: <T>(work: () => Promise<T>) => Promise<T>,
  maxBytes: number,
): FileStreams {
  async function transferring(
    type: 'upload' | 'download',
    path: string,
    work: (step: Step, count: (bytes: number) => void) => Promise<void>,
  ): Promise<void> {
    const transfer = randomUUID();
    const ask = (request: TransferRequest, bytes?: Uint8Array): Promise<Buffer> =>
      roundTrip(container, path, (id) => container.send({ ...request, id }, bytes));
    let total = 0;
    const count = (bytes: number): void => {
      if ((total += bytes) > maxBytes) throw new FileRefusal('EFBIG', path);
    };
    await ask({ type, transfer, path, maxBytes });
    try {
      await work((step, bytes) => ask({ type: step, transfer }, bytes), count);
    } finally {
      await ask({ type: 'discard', transfer });
    }
  }

  return {
    read: (path, deliver) =>
      use(() =>
        transferring('download', workspacePath(path, 'path'), async (step, count) => {
          for (let chunk; (chunk = await step('chunk')).length > 0;) {
            count(chunk.length);
            await deliver(chunk);
          }
        }),
      ),
    write: (path, chunks) =>
      use(() =>
        transferring('upload', entryPath(path, 'path'), async (step, count) => {
          for await (const chunk of chunks) {
            count(chunk.length);
            for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
              await step('chunk', chunk.subarray(at, at + CHUNK_BYTES));
            }
          }
          await step('commit');
        }),
      ),
  };
}
