/** Names a run. In a daemon `owner` is an identity, and elsewhere it is empty. Owners never see each other's runs. */
export interface RunKey {
  owner: string;
  id: string;
}

/** The right to write to a run, which one process has at a time. */
export interface Hold {
  /** A random token that names the process and its attempt. */
  holder: string;
  /** How long from now, by the store's clock, until another may take the run over. Zero gives it up. */
  holdMs: number;
}

/** What a holder writes in one commit. */
export interface RunUpdate extends Hold {
  /** The next part of the journal. The store does not look inside it, and keeps none that is empty. */
  chunk?: Uint8Array | undefined;
  /** `running`, `paused`, or the status with which the run ended. */
  status?: string | undefined;
  /** How long from now until the run expires, after which it is as if it had been deleted. */
  expiryMs?: number | undefined;
}

/** What a store knows of a run without reading its journal. */
export interface RunRow {
  id: string;
  status: string;
  /** Whether a process holds it now. */
  held: boolean;
  createdAt: Date;
  updatedAt: Date;
  expiresAt: Date;
  /** The size of its journal. */
  bytes: number;
}

/**
 * Where durable runs are kept. Each method is atomic between processes, and resolves only once its change would survive
 * a crash. Use a folder or `postgresStore`: later releases may add methods.
 */
export interface Store {
  /** Adds a run, which the caller then holds. Gives false if there is one with that key. */
  createRun(key: RunKey, first: Required<RunUpdate>): Promise<boolean>;
  /** Takes a run that nobody holds, or whose hold has lapsed. */
  holdRun(key: RunKey, hold: Hold): Promise<'held' | 'busy' | 'missing'>;
  /** Gives false, and writes nothing, if the run is gone, was given up, or was taken by another holder. */
  updateRun(key: RunKey, update: RunUpdate): Promise<boolean>;
  /** Gives the row and all its chunks, in order, as they were at one moment. */
  readRun(key: RunKey): Promise<(RunRow & { chunks: Uint8Array[] }) | undefined>;
  /** Gives an owner's runs, newest first. */
  listRuns(owner: string): Promise<RunRow[]>;
  /** Gives false if there was no such run. A held run is deleted too, and its holder's next update fails. */
  deleteRun(key: RunKey): Promise<boolean>;
}
