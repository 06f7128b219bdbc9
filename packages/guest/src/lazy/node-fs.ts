import { createFsFromVolume } from 'memfs';
import type { Library } from '../library.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { filePromises } from '../stdlib/node/file-promises.js';
import { CUSTOM } from '../stdlib/node/promisify.js';
import { volume } from '../stdlib/node/volume.js';
import { host } from '../stdlib/scope.js';
import type fileStreams from './node-fs-streams.js';

type Fs = typeof import('node:fs');
type Streams = ReturnType<typeof fileStreams>;

// The package's own streams would load `stream` for every program that touches a file, so the build leaves them unusable.
const streams = (): Streams => host.load('node-fs-streams');
const streamMakers = {
  createReadStream: (...args: ConstructorParameters<Streams['ReadStream']>) => new (streams().ReadStream)(...args),
  createWriteStream: (...args: ConstructorParameters<Streams['WriteStream']>) => new (streams().WriteStream)(...args),
};
Object.assign(volume, streamMakers);

// No property may lead to the volume, or `freezeIntrinsics` would freeze the files.
const isPublic = ([name]: [string, unknown]): boolean =>
  !/^(_|(File)?(Read|Write)Stream$|promises$)|Watcher$/.test(name);
const fs = Object.fromEntries(Object.entries(createFsFromVolume(volume)).filter(isPublic)) as unknown as Fs;
const promises = filePromises(volume.promises as unknown as Fs['promises']);

Object.assign(fs, streamMakers, { promises });
/** The callbacks of `read` and `write` get two values, which `util.promisify` gives as an object. */
function promisifyTransfer(method: (...args: never[]) => void, count: string): void {
  const promised = (...args: unknown[]): Promise<object> =>
    new Promise((resolve, reject) => {
      const done = (error: unknown, bytes: number, buffer: unknown): void =>
        error ? reject(error) : resolve({ [count]: bytes, buffer });
      Reflect.apply(method, fs, [...args, done]);
    });
  Object.assign(method, { [CUSTOM]: promised });
}
promisifyTransfer(fs.read, 'bytesRead');
promisifyTransfer(fs.write, 'bytesWritten');
Object.assign(fs.exists, { [CUSTOM]: async (path: string): Promise<boolean> => fs.existsSync(path) });
defineLazily(fs, { ReadStream: () => streams().ReadStream, WriteStream: () => streams().WriteStream });

/** The file system in memory. Its files are ordinary buffers, so they count against the isolate's memory limit. */
export default (() => ({ fs, promises, constants: fs.constants })) satisfies Library<object>;
