import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, type TestContext } from 'vitest';
import { findPostgres, startPostgres } from '../../scripts/postgres.mjs';
import { checkout } from './processes.js';
import { scratchFolder } from './scratch.js';

export const STORE_KINDS = ['embedded', 'postgres'] as const;

const importOf = (file: string) => `(await import(${JSON.stringify(pathToFileURL(file))}))`;

/**
 * Call this once in a test file. It gives `newStore(kind, context)`, which makes an empty store for the current test:
 *
 *   option   the `store` option for this process
 *   source   an expression that gives the same option in another process's ES module
 *   pool     for PostgreSQL, a pool on the store's own schema, and `settings` with which to make another
 *
 * The file's first PostgreSQL store starts a server. If none is installed, the test is skipped, which fails CI.
 */
export function useStores() {
  let starting: ReturnType<typeof startPostgres> | undefined;
  afterAll(async () => (await starting)?.stop());

  return async function newStore(kind: (typeof STORE_KINDS)[number], { skip, task, onTestFinished }: TestContext) {
    if (kind === 'embedded') {
      const folder = join(scratchFolder(), 'store');
      return { option: folder, source: JSON.stringify(folder) };
    }
    Object.assign(task.meta, { needsPostgres: true });
    skip(!findPostgres(), 'PostgreSQL is not installed');
    const [server, { Pool }, { postgresStore }] = await Promise.all([
      (starting ??= startPostgres()),
      import('pg'),
      import('hardwall/postgres'),
    ]);
    const schema = `test_${randomBytes(8).toString('hex')}`;
    const settings = { ...server.settings, options: `-c search_path=${schema}`, allowExitOnIdle: true };
    const pool = new Pool(settings);
    onTestFinished(() => pool.end());
    await pool.query(`CREATE SCHEMA ${schema}`);
    const ownPool = `new ${importOf(createRequire(import.meta.url).resolve('pg'))}.default.Pool(${JSON.stringify(settings)})`;
    const source = `${importOf(join(checkout, 'dist/postgres.js'))}.postgresStore(${ownPool})`;
    return { option: postgresStore(pool), source, pool, settings };
  };
}
