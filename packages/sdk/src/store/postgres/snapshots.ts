import { checksumOf, keyParameters, snapshotChunk, toSnapshotRow, UNFINISHED_MS } from '../records.js';
import type { StoredChunk, StoredSnapshot } from '../records.js';
import type { SnapshotRow, SnapshotStore } from '../types.js';
import type { Database } from './database.js';
import { after, KNOWN_FORMAT, statement } from './statements.js';

const KEY = `owner = $1 AND id = $2 AND ${KNOWN_FORMAT}`;
const FINISHED = 'expires_at IS NULL';
const UNFINISHED = 'expires_at > now()';
const DEADLINE = after(String(UNFINISHED_MS));
const ROW = 'snapshot, id, description, bytes, chunks, floor(extract(epoch FROM created_at) * 1000) AS created_at';

const BEGIN = statement(`result AS (
  INSERT INTO hardwall_snapshots (owner, id, description, created_at, expires_at, bytes, chunks)
  SELECT $1, $2, $3, now(), ${DEADLINE}, 0, 0 WHERE ${KNOWN_FORMAT} RETURNING snapshot)`);
const APPEND = statement(`
  result AS (
    UPDATE hardwall_snapshots SET expires_at = ${DEADLINE}, bytes = bytes + length($3::bytea), chunks = chunks + 1
    WHERE ${KEY} AND ${UNFINISHED} RETURNING snapshot, chunks
  ), appended AS (INSERT INTO hardwall_snapshot_chunks SELECT snapshot, chunks, $4::integer, $3::bytea FROM result)`);
const FINISH = statement(
  `result AS (UPDATE hardwall_snapshots SET expires_at = NULL WHERE ${KEY} AND ${UNFINISHED} RETURNING ${ROW})`,
);
const GET = statement(`result AS (SELECT ${ROW} FROM hardwall_snapshots WHERE ${KEY} AND ${FINISHED})`);
const READ = statement(`result AS (
  SELECT checksum, data FROM hardwall_snapshots AS whole
  LEFT JOIN hardwall_snapshot_chunks AS part ON part.snapshot = whole.snapshot AND seq = $3 WHERE ${KEY} AND ${FINISHED})`);
const LIST = statement(
  `result AS (SELECT ${ROW} FROM hardwall_snapshots WHERE owner = $1 AND ${FINISHED})`,
  'ORDER BY snapshot DESC',
);
const DELETE = statement(
  `result AS (DELETE FROM hardwall_snapshots WHERE ${KEY} AND (${FINISHED} OR ${UNFINISHED}) RETURNING snapshot)`,
);
const USAGE = statement(`result AS (
  SELECT count(*), coalesce(sum(bytes), 0) AS bytes FROM hardwall_snapshots
  WHERE owner = $1 AND (${FINISHED} OR ${UNFINISHED}))`);
const SWEEP = statement(`result AS (
  DELETE FROM hardwall_snapshots WHERE ${KNOWN_FORMAT} AND snapshot = ANY (ARRAY(
    SELECT snapshot FROM hardwall_snapshots WHERE expires_at <= now() FOR UPDATE SKIP LOCKED
  )) RETURNING snapshot)`);

export function postgresSnapshots(database: Database): SnapshotStore {
  const rows = async (text: string, values: unknown[]): Promise<SnapshotRow[]> =>
    (await database.all<StoredSnapshot>(text, values)).map(toSnapshotRow);
  const ownerOnly = (owner: string): string[] => [keyParameters({ owner, id: '' })[0]];
  // No query sees an expired snapshot, so a failure here need not fail the caller.
  const sweep = (): Promise<unknown> => database.all(SWEEP, []).catch(() => {});
  return {
    async begin(key, description) {
      await database.all(BEGIN, [...keyParameters(key), description], { create: true });
      await sweep();
    },
    append: async (key, chunk) =>
      (await database.all(APPEND, [...keyParameters(key), Buffer.from(chunk), checksumOf(chunk)])).length > 0,
    finish: async (key) => (await rows(FINISH, keyParameters(key)))[0],
    get: async (key) => (await rows(GET, keyParameters(key)))[0],
    async read(key, seq) {
      const [chunk] = await database.all<StoredChunk>(READ, [...keyParameters(key), seq]);
      return chunk && snapshotChunk(key, chunk);
    },
    async list(owner) {
      await sweep();
      return rows(LIST, ownerOnly(owner));
    },
    delete: async (key) => (await database.all(DELETE, keyParameters(key))).length > 0,
    async usage(owner) {
      const [row] = await database.all<{ count: unknown; bytes: unknown }>(USAGE, ownerOnly(owner));
      return { count: Number(row?.count ?? 0), bytes: Number(row?.bytes ?? 0) };
    },
  };
}
