import { setTimeout as delay } from 'node:timers/promises';
import { HardwallError } from '@hardwall/protocol';
import { requireVersion } from '../records.js';
import { COUNT_TABLES, READ_VERSION, SCHEMA, VERSION } from './statements.js';

/** What the store needs of a `Pool` from the `pg` package. */
export interface PostgresPool {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

const STORE = 'the PostgreSQL store';
const MAX_ATTEMPTS = 30;
/** A serialization failure and a deadlock. The statement was rolled back, so it is safe to send again. */
const CONFLICT = /^(40001|40P01)$/;
/** A missing table or column, or a column of another type. */
const OTHER_SCHEMA = /^(42P01|42703|42804|42883)$/;
/** The ways in which PostgreSQL says that another process made a table first. */
const ALREADY_MADE = /^(42P07|42710|23505)$/;
/** Corrupt data, or a broken constraint, which our statements cannot cause in a sound store. */
const DAMAGED = /^(XX00[12]|23...)$/;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);

function explain(error: unknown): HardwallError {
  if (error instanceof HardwallError) return error;
  // A refused connection to a name with several addresses has no message.
  const why = (error as Error | undefined)?.message || codeOf(error);
  if (DAMAGED.test(codeOf(error)) || OTHER_SCHEMA.test(codeOf(error))) {
    const message = `${STORE} is damaged (${why}). Restore its hardwall_ tables from a backup.`;
    return new HardwallError('STORE_DAMAGED', message, { cause: error });
  }
  const mend = "Check that the database is up, and that the pool's role may create and write the hardwall_ tables.";
  const message = `${STORE} cannot be used (${why}). ${mend}`;
  return new HardwallError('STORE_UNAVAILABLE', message, { retryable: true, cause: error });
}

/** Sends the store's statements through the user's pool. */
export class Database {
  readonly #pool: PostgresPool;

  constructor(pool: PostgresPool) {
    this.#pool = pool;
  }

  /** Gives the rows of a statement's result. Where there are no tables yet, there are no rows, unless `create` is set. */
  async all<Row>(text: string, values: unknown[], { create = false } = {}): Promise<Row[]> {
    try {
      return await this.#versioned<Row>(text, values).catch(async (error: unknown) => {
        if (!OTHER_SCHEMA.test(codeOf(error))) throw error;
        const [count] = await this.#query<{ tables: unknown }>(COUNT_TABLES);
        if (Number(count!.tables) === 0) {
          if (!create) return [];
          await this.#query(SCHEMA).catch((failure: unknown) => {
            if (!ALREADY_MADE.test(codeOf(failure))) throw failure;
          });
        }
        // A newer format may have other columns, and must be reported as newer.
        await this.#versioned(READ_VERSION);
        return this.#versioned<Row>(text, values);
      });
    } catch (error) {
      throw explain(error);
    }
  }

  async #versioned<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    const rows = await this.#query<Row & { version: unknown; found: unknown }>(text, values);
    requireVersion(STORE, Number(rows[0]!.version), VERSION);
    return rows[0]!.found === null ? [] : rows;
  }

  async #query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.#pool.query(text, values)).rows as Row[];
      } catch (error) {
        if (!CONFLICT.test(codeOf(error)) || attempt === MAX_ATTEMPTS) throw error;
        await delay(attempt * Math.random());
      }
    }
  }
}
