import { lstatSync } from 'node:fs';
import { basename } from 'node:path';
import { type Area, type FileRequest, HOME_DIRECTORY } from '@hardwall/protocol/command';
import { pauseProcesses } from '../processes/pause.js';
import { Packer, type Tree } from './pack.js';
import { pathAt, type RootDirectory } from './root.js';
import { Unpacker } from './unpack.js';

type Request = FileRequest & { type: 'pack' | 'pack-next' | 'pack-end' | 'unpack' };

/** A command may have removed HOME, or put something else in its place. */
const exists = ({ root, path }: Tree): boolean | undefined =>
  root.walk(path, {}, (folder, name) => lstatSync(pathAt(folder, name), { throwIfNoEntry: false })?.isDirectory());

/** Answers the requests that move a whole tree. The host makes one archive at a time. */
export class Archives {
  readonly #trees: [workspace: Tree, home: Tree];
  #packing: { pieces: Generator<Uint8Array, void>; resume(): void } | undefined;
  #unpacker: Unpacker | undefined;

  constructor({ workspace, scratch }: Record<Area, RootDirectory>) {
    this.#trees = [
      { name: 'workspace', root: workspace, path: '' },
      { name: 'home', root: scratch, path: basename(HOME_DIRECTORY) },
    ];
  }

  serve(request: Request, payload: Uint8Array): Uint8Array | void {
    switch (request.type) {
      case 'pack': {
        const { path } = request;
        const trees = path === undefined ? this.#trees.filter(exists) : [{ ...this.#trees[0], path }];
        const pieces = new Packer({ hardLinks: path === undefined }).pack(trees);
        return void (this.#packing = { pieces, resume: pauseProcesses() });
      }
      case 'pack-next':
        return this.#packing?.pieces.next().value;
      case 'pack-end': {
        const packing = this.#packing;
        this.#packing = undefined;
        try {
          return void packing?.pieces.return();
        } finally {
          packing?.resume();
        }
      }
      case 'unpack':
        return (this.#unpacker ??= new Unpacker(this.#trees)).write(payload, request.more);
    }
  }
}
