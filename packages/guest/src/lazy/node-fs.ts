import { NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import { memfs } from 'memfs';
import type { Library } from '../library.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { filePromises } from '../stdlib/node/file-promises.js';
import { CUSTOM } from '../stdlib/node/promisify.js';
import { host } from '../stdlib/scope.js';
import type fileStreams from './node-fs-streams.js';

type Fs = typeof import('node:fs');
type Streams = ReturnType<typeof fileStreams>;

const { fs: methods, vol: volume } = memfs({ [NODE_WORKING_DIRECTORY]: null, '/tmp': null }, { process });

// The package's own streams would load `stream` for every program that touches a file, so the build leaves them unusable.
const streams = (): Streams => host.load('node-fs-streams');
const streamMakers = {
  createReadStream: (...args: ConstructorParameters<Streams['ReadStream']>) => new (streams().ReadStream)(...args),
  createWriteStream: (...args: ConstructorParameters<Streams['WriteStream']>) => new (streams().WriteStream)(...args),
};
Object.assign(volume, streamMakers);

// No property may lead to the volume, or `freezeIntrinsics` would freeze the files.
const isPublic = ([name]: [string, unknown]): boolean => !/^_|Stream$|Watcher$|^promises$/.test(name);
const fs = Object.fromEntries(Object.entries(methods).filter(isPublic)) as unknown as Fs;
const promises = filePromises(volume.promises as unknown as Fs['promises']);

/** Node reads standard input through descriptor 0 or its path, and that is empty here. */
const isStdin = (file: unknown): boolean => file === 0 || file === '/dev/stdin';
const outputOf = (file: unknown): NodeJS.WriteStream | undefined =>
  file === 1 || file === '/dev/stdout'
    ? process.stdout
    : file === 2 || file === '/dev/stderr'
      ? process.stderr
      : undefined;

const { readFileSync, writeFileSync, writeSync } = fs;
Object.assign(fs, streamMakers, {
  promises,
  readFileSync(...args: Parameters<Fs['readFileSync']>): string | Buffer {
    if (!isStdin(args[0])) return readFileSync(...args);
    return (typeof args[1] === 'string' ? args[1] : args[1]?.encoding) ? '' : Buffer.alloc(0);
  },
  writeFileSync(...args: Parameters<Fs['writeFileSync']>): void {
    if (!outputOf(args[0])?.write(args[1] as string)) writeFileSync(...args);
  },
  writeSync: (...args: Parameters<Fs['writeSync']>): number =>
    outputOf(args[0])?.write(args[1]) ? Buffer.byteLength(args[1]) : writeSync(...args),
});
Object.assign(fs.exists, { [CUSTOM]: async (path: string): Promise<boolean> => fs.existsSync(path) });
defineLazily(fs, { ReadStream: () => streams().ReadStream, WriteStream: () => streams().WriteStream });

/** The file system in memory. Its files are ordinary buffers, so they count against the isolate's memory limit. */
export default (() => ({ fs, promises })) satisfies Library<object>;
