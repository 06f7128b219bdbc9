import { invalidOptions } from '@hardwall/protocol';
import { checksumOf, keyParameters, toRunRow, wholeMs, wholeRun } from '../records.js';
import type { StoredChunk, StoredRow } from '../records.js';
import { sweeper } from '../sweep.js';
import type { Hold, RunKey, RunUpdate, Store } from '../types.js';
import { Database, type PostgresPool } from './database.js';
import { postgresSnapshots } from './snapshots.js';
import { CREATE, DELETE, HOLD, LIST, READ, SWEEP, UPDATE } from './statements.js';

export type { PostgresPool };

const holdValues = (key: RunKey, { holder, holdMs }: Hold): unknown[] => [
  ...keyParameters(key),
  holder,
  wholeMs(holdMs),
];

function updateValues(key: RunKey, update: RunUpdate): unknown[] {
  const { status = null, expiryMs, chunk } = update;
  const appended = chunk?.length ? [Buffer.from(chunk), checksumOf(chunk)] : [null, null];
  return [...holdValues(key, update), status, expiryMs === undefined ? null : wholeMs(expiryMs), ...appended];
}

/**
 * A store of durable runs and snapshots that several machines can share. It makes its tables at the first write, and
 * never ends the pool.
 */
export function postgresStore(pool: PostgresPool): Store {
  if (typeof pool?.query !== 'function') {
    throw invalidOptions("postgresStore() takes a pool from the 'pg' package: new pg.Pool({ connectionString }).");
  }
  const database = new Database(pool);
  const sweep = sweeper(async () => (await database.all(SWEEP, [])).length);
  return {
    snapshots: postgresSnapshots(database),
    async createRun(key, first) {
      const created = await database.all(CREATE, updateValues(key, first), { create: true });
      await sweep();
      return created.length > 0;
    },
    async holdRun(key, hold) {
      const [row] = await database.all<{ taken: unknown }>(HOLD, holdValues(key, hold));
      if (!row) return 'missing';
      return Number(row.taken) ? 'held' : 'busy';
    },
    updateRun: async (key, update) => (await database.all(UPDATE, updateValues(key, update))).length > 0,
    async readRun(key) {
      const rows = await database.all<StoredRow & StoredChunk>(READ, keyParameters(key));
      await sweep();
      const chunks = rows.filter(({ seq }) => seq !== null);
      return rows[0] && wholeRun(rows[0], chunks);
    },
    async listRuns(owner) {
      const rows = await database.all<StoredRow>(LIST, [keyParameters({ owner, id: '' })[0]]);
      await sweep();
      return rows.map(toRunRow);
    },
    deleteRun: async (key) => (await database.all(DELETE, keyParameters(key))).length > 0,
  };
}
