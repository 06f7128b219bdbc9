import { chmodSync, closeSync, fsyncSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { HardwallError } from '@hardwall/protocol';
import { requireVersion } from '../records.js';
import type { Layout } from './layouts.js';

const VERSION = 1;
/** On macOS only `fullfsync` reaches the disk. Waiting for a lock would block the event loop, so the store retries. */
const SETTINGS = `
  PRAGMA busy_timeout = 0;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;
  PRAGMA trusted_schema = OFF;`;

/** Some releases of Node warn that SQLite is experimental as they load it, which the user can do nothing about. */
function loadSqlite(): typeof import('node:sqlite') {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    const sqlite = process.getBuiltinModule?.('node:sqlite');
    if (sqlite) return sqlite;
  } finally {
    process.emitWarning = emitWarning;
  }
  const message = `the embedded store needs node:sqlite, which Node ${process.version} lacks or has turned off.`;
  throw new HardwallError('STORE_UNAVAILABLE', `${message} Use Node 24, or a PostgreSQL store.`);
}

/** Makes an empty file that only this user can read. SQLite gives its other files the same mode. */
export function createFile(file: string): void {
  const firstMade = mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Closing a descriptor drops all of a process's locks on its file, so one that exists must not be opened.
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  if (firstMade === undefined || process.platform === 'win32') return;
  // A new folder survives a power cut only once its parent has been flushed.
  for (let made = dirname(file); made.length >= firstMade.length; made = dirname(made)) {
    const parent = openSync(dirname(made), 'r');
    try {
      fsyncSync(parent);
    } finally {
      closeSync(parent);
    }
  }
}

/** A copy from a backup may have come back readable by others. */
function makePrivate(file: string): void {
  if (process.platform === 'win32') return;
  for (const path of [file, `${file}-wal`, `${file}-shm`]) {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
    if (mode & 0o077) chmodSync(path, mode & 0o700);
  }
}

/** One connection to a file of the embedded store. */
export class Database {
  readonly #file: string;
  readonly #applicationId: number;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(file: string, { applicationId, pageBytes, schema }: Layout) {
    const { DatabaseSync } = loadSqlite();
    makePrivate(file);
    const tables = `${schema} PRAGMA application_id = ${applicationId}; PRAGMA user_version = ${VERSION};`;
    this.#file = file;
    this.#applicationId = applicationId;
    this.#connection = new DatabaseSync(file);
    try {
      this.#connection.exec(SETTINGS);
      if (this.#isEmpty()) this.#connection.exec(`PRAGMA page_size = ${pageBytes}; PRAGMA auto_vacuum = FULL`);
      this.#connection.exec('PRAGMA journal_mode = WAL');
      if (this.#isEmpty()) this.#inTransaction('IMMEDIATE', () => this.#isEmpty() && this.#connection.exec(tables));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...parameters: SQLInputValue[]): Row[] {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#connection.prepare(sql));
    return this.#statements.get(sql)!.all(...parameters) as Row[];
  }

  /** The version is checked each time, because a newer release may upgrade the file while this one has it open. */
  transaction<T>(mode: 'DEFERRED' | 'IMMEDIATE', work: () => T): T {
    return this.#inTransaction(mode, () => {
      this.#requireVersion(this.all<{ user_version: number }>('PRAGMA user_version')[0]!.user_version);
      return work();
    });
  }

  /** Empties the write-ahead log, which still has the bytes of deleted runs. It does nothing while that is in use. */
  checkpoint(): void {
    this.all('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#connection.close();
  }

  #inTransaction<T>(mode: string, work: () => T): T {
    this.all(`BEGIN ${mode}`);
    try {
      const result = work();
      this.all('COMMIT');
      return result;
    } catch (error) {
      try {
        this.all('ROLLBACK');
      } catch {
        // After some errors, such as a full disk, SQLite has rolled back already.
      }
      throw error;
    }
  }

  /** Throws if the file holds anything but a store that this release can read. */
  #isEmpty(): boolean {
    const { id, version, tables } = this.all<Record<'id' | 'version' | 'tables', number>>(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id(), pragma_user_version()`,
    )[0]!;
    if (id === 0 && tables === 0) return true;
    if (id !== this.#applicationId) {
      throw new HardwallError('STORE_DAMAGED', `${this.#file} is another program's database. Choose another folder.`);
    }
    this.#requireVersion(version);
    return false;
  }

  #requireVersion(found: number): void {
    requireVersion(`the store ${this.#file}`, found, VERSION);
  }
}
