import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';

type Source = AsyncIterable<unknown>;

async function buffer(stream: Source): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) chunks.push(viewBytes(chunk) ?? Buffer.from(`${chunk}`));
  return Buffer.concat(chunks);
}

const bytes = async (stream: Source): Promise<Uint8Array<ArrayBuffer>> => new Uint8Array(await buffer(stream));
const text = async (stream: Source): Promise<string> => new TextDecoder().decode(await buffer(stream));

const consumers = {
  buffer,
  bytes,
  text,
  arrayBuffer: async (stream: Source): Promise<ArrayBuffer> => (await bytes(stream)).buffer,
  blob: async (stream: Source): Promise<Blob> => new Blob([await bytes(stream)]),
  json: async (stream: Source): Promise<unknown> => JSON.parse(await text(stream)),
};

export default (() => ({ consumers })) satisfies Library<object>;
