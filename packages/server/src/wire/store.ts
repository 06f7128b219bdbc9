// The `store` operation, by which a client reaches the daemon's store. No request names an owner, because that is
// always the connection's identity.

import type { RunRow } from '@hardwall/sdk/remote';
import { z } from 'zod';

const LENGTH_BYTES = 4;

const id = z.string();
const ms = z.number().min(0);
const status = z.string().regex(/^[a-z-]{1,32}$/);
/** The daemon believes the journals of these runs, so no client may write one. */
export const HTTP_RUN_PREFIX = 'http-run-';
const ownId = id.refine(
  (text) => !text.startsWith(HTTP_RUN_PREFIX),
  `a run whose id begins with ${HTTP_RUN_PREFIX} can be started and resumed only over HTTP`,
);
const hold = { id: ownId, holder: z.string().regex(/^[!-~]{1,128}$/), holdMs: ms };

export const storeCall = z.discriminatedUnion('method', [
  // The chunk of these two follows the operation, as its data.
  z.strictObject({ method: z.literal('create'), ...hold, status, expiryMs: ms }),
  z.strictObject({ method: z.literal('update'), ...hold, status: status.optional(), expiryMs: ms.optional() }),
  z.strictObject({ method: z.literal('hold'), ...hold }),
  z.strictObject({ method: z.literal('delete'), id }),
  // These three are answered with a page.
  z.strictObject({ method: z.literal('read'), id }),
  z.strictObject({ method: z.literal('list') }),
  z.strictObject({ method: z.literal('more'), cursor: z.string().max(64) }),
]);
export type StoreCall = z.infer<typeof storeCall>;

/** A part of some packed runs. Unless it is the last, it has a cursor with which to ask for the next. */
export const page = z.object({ bytes: z.instanceof(Uint8Array), cursor: z.string().optional() });
export type Page = z.infer<typeof page>;

export interface Runs {
  rows: RunRow[];
  chunks: Uint8Array[];
}

const date = z.iso.datetime().transform((text) => new Date(text));
const size = z.int().min(0);
const header = z.object({
  rows: z.array(
    z.object({
      id,
      status: z.string(),
      held: z.boolean(),
      createdAt: date,
      updatedAt: date,
      expiresAt: date,
      bytes: size,
    }),
  ),
  sizes: z.array(size),
});

/** The length of a JSON header, that header, and then the chunks. */
export function packRuns({ rows, chunks }: Runs): Buffer {
  const json = Buffer.from(JSON.stringify({ rows, sizes: chunks.map(({ length }) => length) }));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(json.length);
  return Buffer.concat([length, json, ...chunks]);
}

export function unpackRuns(packed: Buffer): Runs {
  let at = LENGTH_BYTES + packed.readUInt32BE();
  const { rows, sizes } = header.parse(JSON.parse(packed.toString('utf8', LENGTH_BYTES, at)));
  const chunks = sizes.map((length) => packed.subarray(at, (at += length)));
  if (at !== packed.length) throw new RangeError('The chunks do not have the sizes that the header gives.');
  return { rows, chunks };
}
