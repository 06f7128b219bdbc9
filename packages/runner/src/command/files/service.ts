import type { Area, FileRequest } from '@hardwall/protocol/command';
import type { Send } from '../channel.js';
import { Archives } from './archives.js';
import { Baseline } from './baseline.js';
import { collect, type Deliver, list, readFile, stat } from './read.js';
import type { RootDirectory } from './root.js';
import { Transfers } from './transfers.js';
import { makeDirectory, makeSymlink, remove, Upload } from './write.js';

type Request = FileRequest & { id: number };

/** Answers the host's file requests. An error that it throws is reported as the failure of that request. */
export class FileService {
  readonly #roots: Record<Area, RootDirectory>;
  readonly #send: Send;
  readonly #transfers = new Transfers();
  /** The uploads in progress. A failed upload is kept as its error, because only its last chunk gets an answer. */
  readonly #uploads = new Map<number, Upload | Error>();
  readonly #baselines = new Map<string, Baseline>();
  readonly #archives: Archives;

  constructor(send: Send, roots: Record<Area, RootDirectory>) {
    this.#send = send;
    this.#roots = roots;
    this.#archives = new Archives(roots);
  }

  serve(request: Request, payload: Uint8Array): void {
    const result = this.#perform(request, payload);
    if (request.type === 'write' && request.more) return;
    const answer = result instanceof Uint8Array ? result : result ? Buffer.from(JSON.stringify(result)) : undefined;
    this.#send({ type: 'done', id: request.id }, answer);
  }

  #perform(request: Request, payload: Uint8Array): object | void {
    const root = this.#roots[request.area ?? 'workspace'];
    const deliver: Deliver = (path, bytes, more) => this.#send({ type: 'file', id: request.id, path, more }, bytes);
    if ('transfer' in request) return this.#transfers.serve(root, request, payload);
    switch (request.type) {
      case 'write':
        return this.#write(root, request, payload);
      case 'mkdir':
        return makeDirectory(root, request.path, request.mode, request.modifiedMs);
      case 'symlink':
        return makeSymlink(root, request.path, request.target, request.modifiedMs);
      case 'remove':
        return remove(root, request.path, request.recursive);
      case 'stat':
        return stat(root, request.path);
      case 'list':
        return list(root, request.path);
      case 'read':
        return readFile(root, request.path, request.maxBytes, deliver);
      case 'baseline':
        return void this.#baselines.set(request.baseline, new Baseline(root, request.globs));
      case 'forget':
        return void this.#baselines.delete(request.baseline);
      case 'collect': {
        const baseline = request.baseline === undefined ? undefined : this.#baselines.get(request.baseline);
        return collect(root, request.globs, request.maxBytes, deliver, (file) => !baseline?.has(file));
      }
      default:
        return this.#archives.serve(request, payload);
    }
  }

  #write(
    root: RootDirectory,
    { id, path, mode, modifiedMs, more }: Request & { type: 'write' },
    bytes: Uint8Array,
  ): void {
    let upload = this.#uploads.get(id);
    this.#uploads.delete(id);
    try {
      upload ??= new Upload(root, path, mode);
      if (upload instanceof Error) throw upload;
      upload.append(bytes);
      if (more) this.#uploads.set(id, upload);
      else upload.commit(modifiedMs);
    } catch (error) {
      if (upload instanceof Upload) upload.discard();
      if (!more) throw error;
      this.#uploads.set(id, error as Error);
    }
  }
}
