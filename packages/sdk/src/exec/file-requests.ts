import { HardwallError, ProtocolError } from '@hardwall/protocol';
import { type Area, CHUNK_BYTES, type FileRequest, MAX_OUTPUT_FILES, MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import type { z } from 'zod';
import { ByteQueue } from '../byte-queue.js';
import { type CommandContainer, ContainerLost } from './container.js';
import { isInside, quoted } from './paths.js';

const REASONS: Record<string, string> = {
  ENOENT: 'does not exist',
  EXDEV: 'leads out of the workspace, through a link or onto another mount',
  ELOOP: 'goes through too many links',
  ENOTDIR: 'needs a folder where there is a file',
  EISDIR: 'is a folder',
  ENXIO: 'is not a regular file',
  ENOTEMPTY: 'is a folder with something in it. Pass { recursive: true }',
  EACCES: 'is closed by its mode, or by that of a folder above it',
  ENOSPC: 'does not fit on the disk. Raise limits.diskMb',
  EFBIG: 'is too large. Raise limits.transferBytes, or limits.diskMb for a write',
  EMFILE: `has more than ${MAX_OUTPUT_FILES} entries. List it with a command`,
  ENAMETOOLONG: `is more than ${MAX_PATH_DEPTH} folders deep`,
};

/** The runner's refusal of a file request, by its errno name. */
export class FileRefusal extends Error {
  readonly errno: string;
  readonly path: string;

  constructor(errno: string, path: string) {
    super(`${quoted(path || '.')} ${REASONS[errno] ?? `could not be used (${errno})`}.`);
    this.errno = errno;
    this.path = path;
  }

  toPublic(): HardwallError {
    const code = this.errno === 'ENOENT' ? 'FILE_NOT_FOUND' : this.errno === 'EXDEV' ? 'INVALID_OPTIONS' : 'FILE_ERROR';
    return new HardwallError(code, this.message);
  }
}

type SimpleRequest = Exclude<FileRequest, { type: 'write' | 'read' | 'collect' }>;

const pathOf = (request: FileRequest): string => ('path' in request && request.path) || '';

export async function requestFile(container: CommandContainer, request: SimpleRequest): Promise<void> {
  await exchange(container, request);
}

/** Gives the payload of the answer. */
export function exchange(container: CommandContainer, request: SimpleRequest, payload?: Uint8Array): Promise<Buffer> {
  return roundTrip(container, pathOf(request), (id) => container.send({ ...request, id }, payload));
}

export async function queryFiles<T>(
  container: CommandContainer,
  request: SimpleRequest,
  answer: z.ZodType<T>,
): Promise<T> {
  const payload = await exchange(container, request);
  try {
    return answer.parse(JSON.parse(payload.toString()));
  } catch {
    return killForViolation(container, 'its description of a file was malformed');
  }
}

function killForViolation(container: CommandContainer, how: string): never {
  const error = new ProtocolError(how);
  container.violation(error);
  throw new ContainerLost(error);
}

export interface FileToWrite {
  path: string;
  bytes: Uint8Array;
  mode?: number | undefined;
  modifiedMs?: number | undefined;
  area?: Area;
}

export async function writeFiles(container: CommandContainer, files: FileToWrite[]): Promise<void> {
  await Promise.all(files.map((file) => writeFile(container, file)));
}

function writeFile(container: CommandContainer, { bytes, ...file }: FileToWrite): Promise<unknown> {
  return roundTrip(container, file.path, (id) => {
    for (let at = 0, more = true; more; at += CHUNK_BYTES) {
      more = at + CHUNK_BYTES < bytes.length;
      container.send({ type: 'write', id, ...file, more }, bytes.subarray(at, at + CHUNK_BYTES));
    }
  });
}

/** An honest runner enforces these limits itself, so exceeding one breaks the protocol. */
export async function fetchFiles(
  container: CommandContainer,
  request: FileRequest & { type: 'read' | 'collect' },
): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const current = new ByteQueue();
  let total = 0;
  await roundTrip(
    container,
    pathOf(request),
    (id) => container.send({ ...request, id }),
    ({ path, more }, piece) => {
      total += piece.length;
      if (total > request.maxBytes || files.size >= MAX_OUTPUT_FILES || files.has(path) || (more && !piece.length)) {
        throw new ProtocolError('it sent more files than were asked for');
      }
      if (request.type === 'read' ? path !== request.path : !isInside(path)) {
        throw new ProtocolError('it sent a file with a path that was not asked for');
      }
      current.push(piece);
      if (!more) files.set(path, current.take());
    },
  );
  return request.type === 'read' && files.size === 0 ? killForViolation(container, 'it sent no file') : files;
}

export function roundTrip(
  container: CommandContainer,
  path: string,
  start: (id: number) => void,
  onFile?: (event: { path: string; more: boolean }, piece: Buffer) => void,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const id = container.open({
      prompt: true,
      lost: reject,
      event(event, payload) {
        if (event.type === 'file' && onFile) return onFile(event, payload);
        if (event.type === 'done') resolve(payload);
        else if (event.type === 'failed') reject(new FileRefusal(event.code, path));
        else throw new ProtocolError(`it answered a file request with "${event.type}"`);
        container.finish(id);
      },
    });
    start(id);
  });
}
