// The volume of memfs, changed where it differs from Node. Its promises and file handles call the methods set here.

import { NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import { Volume } from 'memfs';
import { host } from '../scope.js';
import { builtin } from './builtin.js';
import { invalidType } from './errors.js';

type Method = (...args: unknown[]) => unknown;
type Entry = { name: string; parentPath: string; isDirectory(): boolean };
type ListOptions = { recursive?: boolean; withFileTypes?: boolean };

interface Internals {
  _core: { createNode(mode: number): unknown; root: { getNode(): { btime: Date } } };
  _readdir(folder: string, options: ListOptions): Entry[] | string[];
}

export const volume = Volume.fromJSON({}, undefined, { process });
const internals = volume as unknown as Internals;

function wrap(name: keyof Volume, replacement: (original: Method, ...args: unknown[]) => unknown): void {
  const original = (volume[name] as Method).bind(volume);
  Reflect.set(volume, name, (...args: unknown[]) => replacement(original, ...args));
}

const createNode = internals._core.createNode.bind(internals._core);
internals._core.createNode = (mode) => createNode(mode & ~process.umask());

const NOT_IN_NODE = { mode: { enumerable: false }, path: { enumerable: false } };

/** The package gives paths from the root, where Node gives them as the program wrote the folder. */
const readFolder = internals._readdir;
internals._readdir = (folder, options) => {
  if (!options.recursive && !options.withFileTypes) return readFolder(folder, options);
  const { join } = builtin('path');
  const [entries, names, queue]: [Entry[], string[], string[]] = [[], [], ['']];
  for (const inner of queue) {
    const parentPath = inner ? join(folder, inner) : folder;
    for (const entry of readFolder(parentPath, { ...options, recursive: false, withFileTypes: true }) as Entry[]) {
      entries.push(Object.defineProperties(Object.assign(entry, { parentPath }), NOT_IN_NODE));
      names.push(join(inner, `${entry.name}`));
      if (options.recursive && entry.isDirectory()) queue.push(names.at(-1)!);
    }
  }
  return options.withFileTypes ? entries : names;
};

/** The package would write any other value as its string, such as `[object Object]`. */
function checkedData(data: unknown): string | Buffer {
  if (typeof data === 'string') return data;
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw invalidType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

/** The descriptors and paths of the standard streams, which are not files of the volume. */
function outputOf(file: unknown): NodeJS.WriteStream | undefined {
  if (file === 1 || file === '/dev/stdout') return process.stdout;
  return file === 2 || file === '/dev/stderr' ? process.stderr : undefined;
}

wrap('writeFile', (original, file, data, ...rest) => original(file, checkedData(data), ...rest));
wrap('writeFileSync', (original, file, data, options) => {
  if (!outputOf(file)?.write(checkedData(data))) original(file, checkedData(data), options);
});
wrap('writeSync', (original, file, data, ...rest) =>
  outputOf(file)?.write(checkedData(data)) ? Buffer.byteLength(checkedData(data)) : original(file, data, ...rest),
);
wrap('readFileSync', (original, file, options) => {
  if (file !== 0 && file !== '/dev/stdin') return original(file, options);
  return typeof options === 'string' || (options as { encoding?: string } | undefined)?.encoding ? '' : Buffer.alloc(0);
});
wrap('existsSync', (original, path) => path !== '' && original(path));
wrap('openSync', (original, path, flags, mode) => original(path, flags ?? 'r', mode));
wrap('open', (original, path, ...rest) => (rest.length === 1 ? original(path, 'r', ...rest) : original(path, ...rest)));

// The folders' times must not tell when this isolate was made.
host.whenUsed(() => {
  volume.mkdirSync(NODE_WORKING_DIRECTORY);
  volume.mkdirSync('/tmp');
  const now = (internals._core.root.getNode().btime = new Date());
  volume.utimesSync('/', now, now);
});
