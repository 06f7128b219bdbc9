import { checksumOf, keyParameters, toRunRow, wholeMs, wholeRun } from '../records.js';
import type { StoredChunk, StoredRow } from '../records.js';
import { SWEEP_BATCH, sweeper } from '../sweep.js';
import type { Hold, RunKey, RunRow, RunUpdate, Store } from '../types.js';
import type { Database } from './database.js';
import { StoreFile } from './file.js';
import { RUNS } from './layouts.js';
import { SqliteSnapshots } from './snapshots.js';

/** A run's number in the file, and its row. */
type Found = StoredRow & { run: number; holder: string | null };

const SELECT = 'SELECT *, holder IS NOT NULL AND held_until > ? AS held FROM runs WHERE expires_at > ? AND owner = ?';

const find = (database: Database, key: RunKey, now: number): Found | undefined =>
  database.all<Found>(`${SELECT} AND id = ?`, now, now, ...keyParameters(key))[0];

const holdParameters = ({ holder, holdMs }: Hold, now: number): [string | null, number] => [
  holdMs > 0 ? holder : null,
  now + wholeMs(holdMs),
];

function applyUpdate(database: Database, row: Found, update: RunUpdate, now: number): true {
  const { chunk, status = row.status, expiryMs } = update;
  const chunks = row.chunks + (chunk?.length ? 1 : 0);
  database.all(
    'UPDATE runs SET holder = ?, held_until = ?, status = ?, updated_at = ?, bytes = ?, chunks = ? WHERE run = ?',
    ...holdParameters(update, now),
    status,
    now,
    row.bytes + (chunk?.length ?? 0),
    chunks,
    row.run,
  );
  // This is a statement of its own so that other updates do not write the index of expiry times.
  if (expiryMs !== undefined) {
    database.all('UPDATE runs SET expires_at = ? WHERE run = ?', now + wholeMs(expiryMs), row.run);
  }
  if (chunk?.length) database.all('INSERT INTO chunks VALUES (?, ?, ?, ?)', row.run, chunks, checksumOf(chunk), chunk);
  return true;
}

/** The embedded store: SQLite files in a folder, which any number of processes on one machine may share. */
export class SqliteStore implements Store {
  readonly snapshots: SqliteSnapshots;
  readonly #file: StoreFile;
  readonly #sweep = sweeper(async () => {
    const expired = `SELECT run FROM runs WHERE expires_at <= ? LIMIT ${SWEEP_BATCH}`;
    // Looking first takes no lock, so that a reader does not wait for a writer.
    if (!(await this.#file.use((database) => database.all(expired, Date.now()).length))) return 0;
    return this.#remove((database, now) =>
      database.all(`DELETE FROM runs WHERE run IN (${expired}) RETURNING run`, now),
    );
  });

  constructor(folder: string | Error) {
    this.#file = new StoreFile(folder, RUNS);
    this.snapshots = new SqliteSnapshots(folder);
  }

  async createRun(key: RunKey, first: Required<RunUpdate>): Promise<boolean> {
    const names = keyParameters(key);
    const insert = (database: Database, now: number): boolean => {
      if (find(database, key, now)) return false;
      // An expired run may still have the key.
      database.all('DELETE FROM runs WHERE owner = ? AND id = ?', ...names);
      const [row] = database.all<Found>(
        `INSERT INTO runs (owner, id, status, held_until, created_at, updated_at, expires_at)
         VALUES (?, ?, '', 0, ?, 0, 0) RETURNING *`,
        ...names,
        now,
      );
      return applyUpdate(database, row!, first, now);
    };
    const created = await this.#file.transaction('IMMEDIATE', insert, { create: true });
    await this.#sweep();
    return created!;
  }

  async holdRun(key: RunKey, hold: Hold): Promise<'held' | 'busy' | 'missing'> {
    const outcome = await this.#file.transaction('IMMEDIATE', (database, now) => {
      const row = find(database, key, now);
      if (!row) return 'missing';
      if (row.held) return 'busy';
      database.all('UPDATE runs SET holder = ?, held_until = ? WHERE run = ?', ...holdParameters(hold, now), row.run);
      return 'held';
    });
    return outcome ?? 'missing';
  }

  async updateRun(key: RunKey, update: RunUpdate): Promise<boolean> {
    const updated = await this.#file.transaction('IMMEDIATE', (database, now) => {
      const row = find(database, key, now);
      return row?.holder === update.holder && applyUpdate(database, row, update, now);
    });
    return updated ?? false;
  }

  async readRun(key: RunKey): Promise<(RunRow & { chunks: Uint8Array[] }) | undefined> {
    const run = await this.#file.transaction('DEFERRED', (database, now) => {
      const row = find(database, key, now);
      return (
        row && wholeRun(row, database.all<StoredChunk>('SELECT * FROM chunks WHERE run = ? ORDER BY seq', row.run))
      );
    });
    await this.#sweep();
    return run;
  }

  async listRuns(owner: string): Promise<RunRow[]> {
    const rows = await this.#file.transaction('DEFERRED', (database, now) =>
      database.all<Found>(`${SELECT} ORDER BY run DESC`, now, now, keyParameters({ owner, id: '' })[0]),
    );
    await this.#sweep();
    return rows?.map(toRunRow) ?? [];
  }

  async deleteRun(key: RunKey): Promise<boolean> {
    const sql = 'DELETE FROM runs WHERE expires_at > ? AND owner = ? AND id = ? RETURNING run';
    return Boolean(await this.#remove((database, now) => database.all(sql, now, ...keyParameters(key))));
  }

  async close(): Promise<void> {
    await Promise.all([this.#file.close(), this.snapshots.close()]);
  }

  /** Gives the number of runs that were removed. */
  async #remove(remove: (database: Database, now: number) => unknown[]): Promise<number | undefined> {
    const removed = (await this.#file.transaction('IMMEDIATE', remove))?.length;
    if (removed) await this.#file.use((database) => database.checkpoint());
    return removed;
  }
}
