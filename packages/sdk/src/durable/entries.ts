// The stored form of a journal. It is a list of chunks, one for each commit. A chunk is a CRC-32 followed by frames, and
// each frame is an entry with at most one value, in the codec's form.

import { crc32 } from 'node:zlib';
import {
  decodeHostile,
  decodeInSlices,
  encodeFrame,
  FrameReader,
  HardwallError,
  packValue,
  replay,
  step,
  unpackValue,
} from '@hardwall/protocol';
import type { Encoded, ToolManifest } from '@hardwall/protocol';
import { z } from 'zod';
import { decodeWithPauses } from '../calls/decoding.js';
import { fetchOptionSchema } from '../fetch/index.js';
import { runOptions } from '../options/schemas.js';

const VERSION = 1;
const CHECKSUM_BYTES = 4;

const count = z.int().nonnegative();
const keys = z.array(z.string());
const manifest: z.ZodType<ToolManifest> = z.array(
  z.union([z.object({ keys, name: z.string() }), z.object({ keys, members: z.lazy(() => manifest) })]),
);
const failure = z.object({
  name: z.string(),
  message: z.string(),
  code: z.union([z.string(), z.number()]).exactOptional(),
  tooLarge: z.boolean().exactOptional(),
});

/** The options that are stored as they are. */
export const PLAIN_OPTIONS = {
  trust: true,
  limits: true,
  tenant: true,
  node: true,
  toJSON: true,
  freezeIntrinsics: true,
  outputs: true,
} as const;

const entry = z.discriminatedUnion('type', [
  // This comes first. Its value is a `Program`.
  z.object({
    type: z.literal('run'),
    version: z.literal(VERSION),
    seed: replay.shape.seed,
    options: runOptions.pick(PLAIN_OPTIONS),
    manifest,
    fetch: z.union([z.literal('function'), fetchOptionSchema]),
    check: z.boolean(),
    // A bundle is too large to keep, so only the fact that there were some is kept.
    packages: z.union([z.literal('bundles'), z.array(z.string())]),
    expiryMs: z.number().positive(),
    journalBytes: count,
    // What a daemon needs in order to resume a run that it began for an HTTP client.
    note: z.string().optional(),
  }),
  z.object({ type: z.literal('container'), escalation: z.enum(['trust', 'limits', 'route', 'crash']) }),
  z.object({ type: z.literal('steps'), steps: z.array(step) }),
  z.object({ type: z.literal('logs'), count, checksum: count }),
  // The guest made a call. The entries below name it by its position among these.
  z.object({ type: z.literal('call'), service: z.enum(['tool', 'fetch']), name: z.string(), digest: z.string() }),
  // Its value is the validated arguments or, if those cannot be copied and so are not `exact`, the guest's own.
  z.object({ type: z.literal('args'), call: count, exact: z.boolean() }),
  z.object({ type: z.literal('state'), call: count, state: z.enum(['approval', 'result', 'started', 'reading']) }),
  // Its value is the call's, unless there is a `failure`.
  z.object({
    type: z.literal('reply'),
    call: count,
    outcome: z.enum(['ok', 'error', 'denied']),
    failure: failure.optional(),
  }),
  // The run paused here, so its last turn is whole. After a crash, the last turn may do more than was recorded.
  z.object({ type: z.literal('paused') }),
  // Its value is the run's result.
  z.object({ type: z.literal('result') }),
]);

export type Entry = z.infer<typeof entry> & { value?: Encoded | undefined };
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;
export type Header = EntryOf<'run'>;

export const newHeader = (fields: Omit<Header, 'type' | 'version'>): Header => ({
  type: 'run',
  version: VERSION,
  ...fields,
});

export function damaged(runId: string, cause: unknown): HardwallError {
  const message = `the journal of the run ${JSON.stringify(runId)} is damaged. Restore the store from a backup, or delete the run.`;
  return new HardwallError('STORE_DAMAGED', message, { cause });
}

/** The limit is far above any value that fits in a journal, and stops one that a daemon has made to expand without end. */
const STORED = { maxBytes: 2 ** 31, subject: 'A stored value', toBuffer: (bytes: ArrayBuffer) => Buffer.from(bytes) };

export const decodeStored = (value: Encoded): unknown => decodeHostile(value, STORED);
export const decodeStoredInSlices = (value: Encoded): Promise<{ value: unknown; bytes: number }> =>
  decodeWithPauses(decodeInSlices(value, STORED));

export const packEntry = ({ value, ...header }: Entry): Uint8Array[] => encodeFrame(header, value && packValue(value));

export function packChunk(pieces: Uint8Array[]): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), ...pieces]);
  chunk.writeUInt32BE(crc32(chunk.subarray(CHECKSUM_BYTES)));
  return chunk;
}

/** Throws whatever shows that the chunks are not a journal. */
export function* unpackChunks(runId: string, chunks: Uint8Array[]): Generator<Entry> {
  for (const bytes of chunks) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const frames = chunk.subarray(CHECKSUM_BYTES);
    if (chunk.readUInt32BE() !== crc32(frames)) throw new Error('A checksum does not match.');
    const reader = new FrameReader({ headerBytes: frames.length, payloadBytes: frames.length });
    for (const { header, payload } of reader.read(frames)) {
      if ((header as { version?: number }).version! > VERSION) {
        const message = `the run ${JSON.stringify(runId)} was stored by a newer Hardwall. Upgrade this one to open it.`;
        throw new HardwallError('STORE_DAMAGED', message);
      }
      yield { ...entry.parse(header), value: payload.length > 0 ? unpackValue(payload) : undefined };
    }
  }
}
