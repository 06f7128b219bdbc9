import { setImmediate as nextTurn } from 'node:timers/promises';
import { checksumOf, keyParameters, snapshotChunk, toSnapshotRow, UNFINISHED_MS } from '../records.js';
import type { StoredChunk, StoredSnapshot } from '../records.js';
import type { RunKey, SnapshotRow, SnapshotStore } from '../types.js';
import type { Database } from './database.js';
import { StoreFile } from './file.js';
import { SNAPSHOTS } from './layouts.js';

type Found = StoredSnapshot & { snapshot: number };

const FINISHED = 'expires_at IS NULL';
const KEY = 'owner = ? AND id = ?';
const EXPIRED = 'SELECT snapshot FROM snapshots WHERE expires_at <= ? ORDER BY snapshot DESC LIMIT 1';

/** Removes the last chunk of an expired snapshot, or its row if it has none. Gives false if there was nothing to do. */
function removeSome(database: Database, now: number): boolean {
  const [row] = database.all<Found>(EXPIRED, now);
  if (!row) return false;
  const last = 'SELECT rowid FROM chunks WHERE snapshot = ? ORDER BY seq DESC LIMIT 1';
  const removed = database.all(`DELETE FROM chunks WHERE rowid = (${last}) RETURNING seq`, row.snapshot);
  if (removed.length === 0) database.all('DELETE FROM snapshots WHERE snapshot = ?', row.snapshot);
  return true;
}

export class SqliteSnapshots implements SnapshotStore {
  readonly #file: StoreFile;

  constructor(folder: string | Error) {
    this.#file = new StoreFile(folder, SNAPSHOTS);
  }

  async begin(key: RunKey, description: string): Promise<void> {
    await this.#sweep();
    const sql = 'INSERT INTO snapshots (owner, id, description, created_at, expires_at) VALUES (?, ?, ?, ?, ?)';
    const insert = (database: Database, now: number): unknown =>
      database.all(sql, ...keyParameters(key), description, now, now + UNFINISHED_MS);
    await this.#file.transaction('IMMEDIATE', insert, { create: true });
  }

  async append(key: RunKey, chunk: Uint8Array): Promise<boolean> {
    const appended = await this.#file.transaction('IMMEDIATE', (database, now) => {
      const [row] = database.all<Found>(
        `UPDATE snapshots SET expires_at = ?, bytes = bytes + ?, chunks = chunks + 1
         WHERE ${KEY} AND expires_at > ? RETURNING *`,
        now + UNFINISHED_MS,
        chunk.length,
        ...keyParameters(key),
        now,
      );
      if (row)
        database.all('INSERT INTO chunks VALUES (?, ?, ?, ?)', row.snapshot, row.chunks, checksumOf(chunk), chunk);
      return row;
    });
    return appended !== undefined;
  }

  async finish(key: RunKey): Promise<SnapshotRow | undefined> {
    const sql = `UPDATE snapshots SET expires_at = NULL WHERE ${KEY} AND expires_at > ? RETURNING *`;
    const rows = await this.#file.transaction('IMMEDIATE', (database, now) =>
      database.all<Found>(sql, ...keyParameters(key), now),
    );
    return rows?.map(toSnapshotRow)[0];
  }

  async get(key: RunKey): Promise<SnapshotRow | undefined> {
    const rows = await this.#select<Found>(`SELECT * FROM snapshots WHERE ${KEY} AND ${FINISHED}`, keyParameters(key));
    return rows.map(toSnapshotRow)[0];
  }

  async read(key: RunKey, seq: number): Promise<Uint8Array | undefined> {
    const [chunk] = await this.#select<StoredChunk>(
      `SELECT checksum, data FROM snapshots LEFT JOIN chunks ON chunks.snapshot = snapshots.snapshot AND seq = ?
       WHERE ${KEY} AND ${FINISHED}`,
      [seq, ...keyParameters(key)],
    );
    return chunk && snapshotChunk(key, chunk);
  }

  async list(owner: string): Promise<SnapshotRow[]> {
    await this.#sweep();
    const sql = `SELECT * FROM snapshots WHERE owner = ? AND ${FINISHED} ORDER BY snapshot DESC`;
    return (await this.#select<Found>(sql, [keyParameters({ owner, id: '' })[0]])).map(toSnapshotRow);
  }

  /** One small commit makes it absent, and its bytes go afterwards. */
  async delete(key: RunKey): Promise<boolean> {
    const sql = `UPDATE snapshots SET expires_at = 0 WHERE ${KEY} AND (${FINISHED} OR expires_at > ?) RETURNING id`;
    const rows = await this.#file.transaction('IMMEDIATE', (database, now) =>
      database.all(sql, ...keyParameters(key), now),
    );
    await this.#sweep();
    return Boolean(rows?.length);
  }

  async usage(owner: string): Promise<{ count: number; bytes: number }> {
    const [{ count, bytes } = { count: 0, bytes: 0 }] = await this.#select<{ count: number; bytes: number }>(
      `SELECT count(*) AS count, total(bytes) AS bytes FROM snapshots WHERE owner = ? AND (${FINISHED} OR expires_at > ?)`,
      [keyParameters({ owner, id: '' })[0], Date.now()],
    );
    return { count, bytes };
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  async #select<Row>(sql: string, parameters: (string | number)[]): Promise<Row[]> {
    return (await this.#file.transaction('DEFERRED', (database) => database.all<Row>(sql, ...parameters))) ?? [];
  }

  /** It takes a commit for each chunk, so that neither the lock nor the event loop is held for long. */
  async #sweep(): Promise<void> {
    if ((await this.#select(EXPIRED, [Date.now()])).length === 0) return;
    while (await this.#file.transaction('IMMEDIATE', removeSome)) await nextTurn();
    await this.#file.use((database) => database.checkpoint());
  }
}
