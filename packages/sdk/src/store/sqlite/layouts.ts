// The embedded store's two files. Snapshots have their own, so that writing one never keeps a run waiting for the lock.

export interface Layout {
  fileName: string;
  /** It tells this file from any other SQLite database. */
  applicationId: number;
  pageBytes: number;
  schema: string;
}

export const RUNS: Layout = {
  fileName: 'runs.sqlite',
  // "Hwal"
  applicationId: 0x4877616c,
  pageBytes: 4096,
  schema: `
  CREATE TABLE runs (
    run INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    holder TEXT,
    held_until INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    bytes INTEGER NOT NULL DEFAULT 0,
    chunks INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, id)
  ) STRICT;
  CREATE INDEX runs_by_expiry ON runs (expires_at);
  CREATE TABLE chunks (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (run, seq)
  ) STRICT;`,
};

/** `expires_at` is null once a snapshot is finished. */
export const SNAPSHOTS: Layout = {
  fileName: 'snapshots.sqlite',
  // "Hwsn"
  applicationId: 0x4877736e,
  pageBytes: 65_536,
  schema: `
  CREATE TABLE snapshots (
    snapshot INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    description TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER,
    bytes INTEGER NOT NULL DEFAULT 0,
    chunks INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, id)
  ) STRICT;
  CREATE TABLE chunks (
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    seq INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (snapshot, seq)
  ) STRICT;`,
};
