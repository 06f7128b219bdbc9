import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { HardwallError } from '@hardwall/protocol';
import { createFile, Database } from './database.js';
import type { Layout } from './layouts.js';

const LOCK_WAIT_MS = 10_000;
const LONGEST_PAUSE_MS = 20;
/** SQLITE_BUSY, SQLITE_LOCKED and SQLITE_PROTOCOL. */
const LOCKED = new Set([5, 6, 15]);
/** SQLITE_ERROR, which our fixed statements get only from a changed table, CORRUPT, CONSTRAINT and NOTADB. */
const DAMAGED = new Set([1, 11, 19, 26]);

const sqliteCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

function explain(error: unknown, place: string): HardwallError {
  if (error instanceof HardwallError) return error;
  const why = (error as Error).message;
  if (DAMAGED.has(sqliteCode(error))) {
    const message = `the store ${place} is damaged (${why}). Restore it from a backup, or move it away to start afresh.`;
    return new HardwallError('STORE_DAMAGED', message, { cause: error });
  }
  const mend = LOCKED.has(sqliteCode(error))
    ? `Another process has kept it locked for ${LOCK_WAIT_MS / 1000} seconds. Try again, or end that process.`
    : 'Set `store` or HARDWALL_STORE to a folder that this user can write to, on a disk with room.';
  const message = `the store ${place} cannot be used (${why}). ${mend}`;
  return new HardwallError('STORE_UNAVAILABLE', message, { retryable: true, cause: error });
}

/** A file of the embedded store: it is opened when it is needed, and used by one piece of work at a time, in order. */
export class StoreFile {
  readonly #path: string | Error;
  readonly #layout: Layout;
  #open: { database: Database; inode: bigint } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** Takes the folder, or the reason why there is none. */
  constructor(folder: string | Error, layout: Layout) {
    this.#layout = layout;
    this.#path = typeof folder === 'string' ? join(folder, layout.fileName) : folder;
  }

  /** Gives undefined if there is no file. `work` is repeated while another process has the lock. */
  use<T>(work: (database: Database) => T, { create = false } = {}): Promise<T | undefined> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    const result = this.#queue.then(async () => {
      for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
        try {
          const database = this.#connect(create);
          return database && work(database);
        } catch (error) {
          if (!LOCKED.has(sqliteCode(error)) || performance.now() > deadline) {
            throw explain(error, typeof this.#path === 'string' ? this.#path : 'in the default folder');
          }
        } finally {
          if (this.#closed) this.#disconnect();
        }
        await delay(pauseMs * Math.random());
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** The clock is read once the lock is held. */
  transaction<T>(
    mode: 'DEFERRED' | 'IMMEDIATE',
    work: (database: Database, now: number) => T,
    how?: { create: boolean },
  ): Promise<T | undefined> {
    return this.use((database) => database.transaction(mode, () => work(database, Date.now())), how);
  }

  /** Later work still succeeds, so that a run which is ending can give up its hold, but it leaves nothing open. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#queue;
    this.#disconnect();
  }

  #connect(create: boolean): Database | undefined {
    const path = this.#path;
    if (typeof path !== 'string') throw path;
    let inode = statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
    // SQLite would go on committing to a file that has been deleted or replaced, where nobody could read it.
    if (inode !== this.#open?.inode) this.#disconnect();
    if (inode === undefined) {
      if (!create) return undefined;
      createFile(path);
      inode = statSync(path, { bigint: true }).ino;
    }
    return (this.#open ??= { database: new Database(path, this.#layout), inode }).database;
  }

  #disconnect(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }
}
