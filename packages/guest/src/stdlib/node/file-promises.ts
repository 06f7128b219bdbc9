import { builtin } from './builtin.js';

type Promises = typeof import('node:fs/promises');
type FileHandle = Awaited<ReturnType<Promises['open']>>;

/** Joins the pieces of an iterable, such as a generator or a stream. Any other data is passed through. */
async function joined(data: unknown, options: Parameters<Promises['appendFile']>[2]): Promise<string> {
  const isObject = typeof data === 'object' && data !== null && !ArrayBuffer.isView(data);
  if (!isObject || !(Symbol.iterator in data || Symbol.asyncIterator in data)) return data as string;
  const encoding = (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';
  const pieces: Uint8Array[] = [];
  for await (const piece of data as AsyncIterable<string>) pieces.push(Buffer.from(piece, encoding));
  return Buffer.concat(pieces) as never;
}

const handleExtras = {
  readLines(this: FileHandle, options?: object): unknown {
    return builtin('readline').createInterface({ input: this.createReadStream(options) });
  },
};

/** Makes `fs.promises` from that of memfs, without the properties that lead to its volume. */
export function filePromises(original: Promises): Promises {
  const { fs: _, FileHandle, ...methods } = original as Promises & { fs: unknown; FileHandle: { prototype: object } };
  Object.assign(FileHandle.prototype, handleExtras);
  return {
    ...methods,
    writeFile: async (file, data, options) => methods.writeFile(file, await joined(data, options), options),
    appendFile: async (file, data, options) => methods.appendFile(file, await joined(data, options), options),
  };
}
