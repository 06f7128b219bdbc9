// Starts a replica. It is a script and not `hardwall serve`, because a PostgreSQL store takes a pool of your own.

import { readFileSync } from 'node:fs';
import { postgresStore } from 'hardwall/postgres';
import { serve } from 'hardwall/server';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, connectionTimeoutMillis: 30_000 });
pool.on('error', (error) => console.error(`An idle connection to PostgreSQL was lost: ${error.message}`));

const config = JSON.parse(readFileSync(new URL('config.json', import.meta.url), 'utf8'));
const daemon = await serve({
  ...config,
  store: postgresStore(pool),
  host: '0.0.0.0',
  adminHost: '0.0.0.0',
  adminPort: 7421,
});
process.once('SIGTERM', () => daemon.close().finally(() => process.exit()));
