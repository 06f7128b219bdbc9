// What the embedded store and the PostgreSQL store have in common.

import zlib from 'node:zlib';
import { HardwallError, invalidOptions } from '@hardwall/protocol';
import type { RunKey, RunRow, SnapshotRow } from './types.js';

const MAX_ID_LENGTH = 512;
/** A thousand years, which every database and `Date` can add to the present. */
const LONGEST_MS = 1000 * 365 * 86_400_000;

/** A run's row as a query gives it. Times are milliseconds since 1970. PostgreSQL may give any number as text. */
export interface StoredRow {
  id: string;
  status: string;
  held: number;
  created_at: number;
  updated_at: number;
  expires_at: number;
  bytes: number;
  chunks: number;
}

export type StoredSnapshot = Pick<StoredRow, 'id' | 'created_at' | 'bytes' | 'chunks'> & { description: string };

/** A snapshot whose writer has been silent for this long is removed. */
export const UNFINISHED_MS = 600_000;

export interface StoredChunk {
  seq: number;
  checksum: number;
  data: Uint8Array;
}

/** A database would cut a name at a NUL and replace half a surrogate pair, so two names could become one. */
export function keyParameters({ owner, id }: RunKey): [owner: string, id: string] {
  if (id.length <= MAX_ID_LENGTH && [owner, id].every((name) => name.isWellFormed() && !name.includes('\0'))) {
    return [owner, id];
  }
  throw invalidOptions(
    `a run's id and owner must be Unicode text with no NUL, of at most ${MAX_ID_LENGTH} characters.`,
  );
}

export const wholeMs = (ms: number): number => Math.min(Math.ceil(ms), LONGEST_MS);

/** Neither database notices by default that a byte of a value has changed on disk. */
export const checksumOf = (chunk: Uint8Array): number => zlib.crc32(chunk) | 0;

const isIntact = ({ checksum, data }: StoredChunk): boolean =>
  data instanceof Uint8Array && checksumOf(data) === Number(checksum);

export const toSnapshotRow = ({ id, description, created_at, bytes, chunks }: StoredSnapshot): SnapshotRow => ({
  id,
  description,
  createdAt: new Date(Number(created_at)),
  bytes: Number(bytes),
  chunks: Number(chunks),
});

export function snapshotChunk({ id }: RunKey, chunk: StoredChunk): Uint8Array {
  if (isIntact(chunk)) return chunk.data;
  const message = `part of snapshot ${JSON.stringify(id)} is missing or has changed, so it cannot be opened. Delete it.`;
  throw new HardwallError('STORE_DAMAGED', message);
}

export const toRunRow = (row: StoredRow): RunRow => ({
  id: row.id,
  status: row.status,
  held: Number(row.held) === 1,
  createdAt: new Date(Number(row.created_at)),
  updatedAt: new Date(Number(row.updated_at)),
  expiresAt: new Date(Number(row.expires_at)),
  bytes: Number(row.bytes),
});

/** Joins a row and its chunks. It refuses a partial journal, because replaying one would repeat effects. */
export function wholeRun(row: StoredRow, chunks: StoredChunk[]): RunRow & { chunks: Uint8Array[] } {
  const intact = (chunk: StoredChunk, at: number): boolean => Number(chunk.seq) === at + 1 && isIntact(chunk);
  if (chunks.length === Number(row.chunks) && chunks.every(intact)) {
    return { ...toRunRow(row), chunks: chunks.map(({ data }) => data) };
  }
  const message = `part of the journal of run ${JSON.stringify(row.id)} is missing or has changed, so it cannot be used.`;
  throw new HardwallError('STORE_DAMAGED', `${message} Check what the run did, then delete it.`);
}

export function requireVersion(store: string, found: number, known: number): void {
  if (found === known) return;
  const mend = found > known ? 'Upgrade Hardwall.' : 'Restore it from a backup.';
  throw new HardwallError('STORE_DAMAGED', `${store} has format ${found}, and this release reads ${known}. ${mend}`);
}
