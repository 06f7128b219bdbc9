import * as fs from 'node:fs';
import { CHUNK_BYTES, type TransferRequest } from '@hardwall/protocol/command';
import { errnoError, pathAt, type RootDirectory } from './root.js';
import { Upload } from './write.js';

/** A file that is open for reading. One that grows meanwhile is read only up to its original size. */
class Download {
  readonly #fd: number;
  #left: number;

  constructor(root: RootDirectory, path: string, maxBytes: number) {
    this.#fd = root.walk(path, { follow: true }, (folder, name) =>
      root.open(pathAt(folder, name), fs.constants.O_RDONLY),
    );
    const stats = fs.fstatSync(this.#fd);
    this.#left = stats.size;
    if (stats.isFile() && stats.size <= maxBytes) return;
    this.discard();
    throw errnoError(stats.isFile() ? 'EFBIG' : stats.isDirectory() ? 'EISDIR' : 'ENXIO');
  }

  next(): Uint8Array {
    const buffer = Buffer.alloc(Math.min(CHUNK_BYTES, this.#left));
    const length = fs.readSync(this.#fd, buffer);
    this.#left -= length;
    return buffer.subarray(0, length);
  }

  discard(): void {
    fs.closeSync(this.#fd);
  }
}

/** Files that cross one chunk for each request, so that the host sets the pace and holds no more than a chunk. */
export class Transfers {
  readonly #open = new Map<string, Upload | Download>();

  serve(root: RootDirectory, request: TransferRequest, payload: Uint8Array): Uint8Array | void {
    const { transfer } = request;
    const open = this.#open.get(transfer);
    switch (request.type) {
      case 'upload':
        return void this.#open.set(transfer, new Upload(root, request.path, undefined));
      case 'download':
        return void this.#open.set(transfer, new Download(root, request.path, request.maxBytes));
      case 'chunk':
        return open instanceof Download ? open.next() : open!.append(payload);
      case 'commit':
        (open as Upload).commit(undefined);
        return void this.#open.delete(transfer);
      case 'discard':
        this.#open.delete(transfer);
        return open?.discard();
    }
  }
}
