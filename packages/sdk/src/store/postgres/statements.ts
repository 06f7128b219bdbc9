// Each method is one statement, so it is atomic, takes one round trip and leaves no state on its connection.

import { SWEEP_BATCH } from '../sweep.js';

export const VERSION = 1;

/** PostgreSQL runs statements that are sent together in one transaction, so there are all the tables or none. */
export const SCHEMA = `
  CREATE TABLE hardwall_format (version integer PRIMARY KEY);
  INSERT INTO hardwall_format VALUES (${VERSION});
  CREATE TABLE hardwall_runs (
    run bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    status text NOT NULL,
    holder text,
    held_until timestamptz NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    bytes bigint NOT NULL,
    chunks integer NOT NULL,
    UNIQUE (owner, id)
  );
  CREATE INDEX hardwall_runs_by_expiry ON hardwall_runs (expires_at);
  CREATE TABLE hardwall_chunks (
    run bigint NOT NULL REFERENCES hardwall_runs ON DELETE CASCADE,
    seq integer NOT NULL,
    checksum integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (run, seq)
  );
  CREATE TABLE hardwall_snapshots (
    snapshot bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    description text NOT NULL,
    created_at timestamptz NOT NULL,
    expires_at timestamptz,
    bytes bigint NOT NULL,
    chunks integer NOT NULL,
    UNIQUE (owner, id)
  );
  CREATE TABLE hardwall_snapshot_chunks (
    snapshot bigint NOT NULL REFERENCES hardwall_snapshots ON DELETE CASCADE,
    seq integer NOT NULL,
    checksum integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (snapshot, seq)
  );`;

export const COUNT_TABLES = `SELECT num_nonnulls(
  to_regclass('hardwall_format'), to_regclass('hardwall_runs'), to_regclass('hardwall_chunks'),
  to_regclass('hardwall_snapshots'), to_regclass('hardwall_snapshot_chunks')) AS tables`;
export const READ_VERSION = 'SELECT max(version) AS version FROM hardwall_format';

/**
 * Completes a statement whose last part is named `result`. It gives at least one row, with the format's version, which
 * a newer release may raise at any time. It also makes the commit wait for the disk, where the server would not.
 */
export const statement = (parts: string, order = ''): string => `
  WITH format AS (
    SELECT max(version) AS version, CASE current_setting('synchronous_commit')
      WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END AS flushed
    FROM hardwall_format
  ), ${parts}
  SELECT format.version, result.* FROM format LEFT JOIN (SELECT 1 AS found, * FROM result) AS result ON true ${order}`;

export const KNOWN_FORMAT = `(SELECT version FROM format) = ${VERSION}`;
const THE_RUN = `owner = $1 AND id = $2 AND expires_at > now() AND ${KNOWN_FORMAT}`;
const HELD = '(holder IS NOT NULL AND held_until > now())';
export const after = (ms: string): string => `now() + ${ms}::float8 * interval '1 millisecond'`;
/** Times are read as numbers, because the app may have changed how its pool parses dates. */
const ROW = `run, id, status, ${HELD}::integer AS held, bytes, chunks, ${['created_at', 'updated_at', 'expires_at']
  .map((name) => `floor(extract(epoch FROM ${name}) * 1000) AS ${name}`)
  .join(', ')}`;

// These three take the owner, id, holder and holdMs. The first two then take status, expiryMs, chunk and checksum.
const NEXT_HOLDER = 'CASE WHEN $4::float8 > 0 THEN $3::text END';
const CHUNK_BYTES = 'coalesce(length($7::bytea), 0)';
const APPEND = `appended AS (
  INSERT INTO hardwall_chunks SELECT run, chunks, $8::integer, $7::bytea FROM result WHERE $7::bytea IS NOT NULL)`;

/** Counting `expired` makes it run first, which frees the key of an expired run. */
export const CREATE = statement(`
  expired AS (
    DELETE FROM hardwall_runs WHERE owner = $1 AND id = $2 AND expires_at <= now() AND ${KNOWN_FORMAT} RETURNING run
  ), result AS (
    INSERT INTO hardwall_runs (owner, id, holder, held_until, status, created_at, updated_at, expires_at, bytes, chunks)
    SELECT $1, $2, ${NEXT_HOLDER}, ${after('$4')}, $5, now(), now(), ${after('$6')}, ${CHUNK_BYTES}, num_nonnulls($7::bytea)
    FROM (SELECT count(*) FROM expired) AS freed WHERE ${KNOWN_FORMAT}
    ON CONFLICT (owner, id) DO NOTHING RETURNING run, chunks
  ), ${APPEND}`);

export const UPDATE = statement(`
  result AS (
    UPDATE hardwall_runs SET holder = ${NEXT_HOLDER}, held_until = ${after('$4')}, status = coalesce($5, status),
      updated_at = now(), expires_at = coalesce(${after('$6')}, expires_at),
      bytes = bytes + ${CHUNK_BYTES}, chunks = chunks + num_nonnulls($7::bytea)
    WHERE ${THE_RUN} AND holder = $3 RETURNING run, chunks
  ), ${APPEND}`);

export const HOLD = statement(`
  taken AS (
    UPDATE hardwall_runs SET holder = ${NEXT_HOLDER}, held_until = ${after('$4')}
    WHERE ${THE_RUN} AND NOT ${HELD} RETURNING run
  ), result AS (SELECT run, (SELECT count(*) FROM taken) AS taken FROM hardwall_runs WHERE ${THE_RUN})`);

export const READ = statement(
  `result AS (SELECT ${ROW}, seq, checksum, data FROM hardwall_runs LEFT JOIN hardwall_chunks USING (run) WHERE ${THE_RUN})`,
  'ORDER BY seq',
);

export const LIST = statement(
  `result AS (SELECT ${ROW} FROM hardwall_runs WHERE owner = $1 AND expires_at > now())`,
  'ORDER BY run DESC',
);

export const DELETE = statement(`result AS (DELETE FROM hardwall_runs WHERE ${THE_RUN} RETURNING run)`);

export const SWEEP = statement(`
  result AS (
    DELETE FROM hardwall_runs WHERE ${KNOWN_FORMAT} AND run = ANY (ARRAY(
      SELECT run FROM hardwall_runs WHERE expires_at <= now() LIMIT ${SWEEP_BATCH} FOR UPDATE SKIP LOCKED
    )) RETURNING run)`);
