-- A PostgreSQL store in format 1. Later releases must open it, so it is never changed.

CREATE TABLE hardwall_format (version integer PRIMARY KEY);
INSERT INTO hardwall_format VALUES (1);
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
);

INSERT INTO hardwall_runs VALUES (
  DEFAULT, '', 'paused-é', 'paused', NULL, '2026-12-26 12:55:52.531624+00', '2026-12-26 12:55:52.522325+00', '2026-12-26 12:55:52.531624+00', '3026-04-28 12:55:52.522325+00', 10, 2);
INSERT INTO hardwall_runs VALUES (
  DEFAULT, 'alice', 'finished', 'ok', NULL, '2026-12-26 12:55:52.535554+00', '2026-12-26 12:55:52.535554+00', '2026-12-26 12:55:52.535554+00', '3026-04-28 12:55:52.535554+00', 4, 1);
INSERT INTO hardwall_chunks VALUES (1, 1, 2053932785, '\x6f6e65');
INSERT INTO hardwall_chunks VALUES (1, 2, 917002939, '\x74776f20e29c93');
INSERT INTO hardwall_chunks VALUES (2, 1, -522636464, '\x6f6e6c79');
INSERT INTO hardwall_snapshots VALUES (
  DEFAULT, 'alice', 'whole', '{"format":1,"image":"python:3.13-slim","limits":{"diskMb":40}}', '2026-12-26 12:55:52.535554+00', NULL, 6, 2);
INSERT INTO hardwall_snapshots VALUES (
  DEFAULT, 'alice', 'abandoned', '{"format":1,"image":"python:3.13-slim","limits":{}}', '2020-01-01 00:00:00+00', '2020-01-01 00:10:00+00', 3, 1);
INSERT INTO hardwall_snapshot_chunks VALUES (1, 1, 2053932785, '\x6f6e65');
INSERT INTO hardwall_snapshot_chunks VALUES (1, 2, 298486374, '\x74776f');
INSERT INTO hardwall_snapshot_chunks VALUES (2, 1, 2053932785, '\x6f6e65');
