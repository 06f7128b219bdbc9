/** Names a run or a snapshot. In a daemon `owner` is an identity, and elsewhere it is empty. Owners share nothing. */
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
 * Where durable runs and snapshots are kept. Each method is atomic between processes, and resolves only once its change
 * would survive a crash. Use a folder or `postgresStore`: later releases may add methods.
 */
export interface Store extends RunStore {
  readonly snapshots: SnapshotStore;
}

export interface SnapshotRow {
  id: string;
  /** The store does not look inside it. */
  description: string;
  createdAt: Date;
  bytes: number;
  chunks: number;
}

/** A snapshot is written and read a chunk at a time. Until it is finished, only its writer can see it. */
export interface SnapshotStore {
  begin(key: RunKey, description: string): Promise<void>;
  /** Gives false if the snapshot is gone, as it is once its writer has been silent for ten minutes. */
  append(key: RunKey, chunk: Uint8Array): Promise<boolean>;
  finish(key: RunKey): Promise<SnapshotRow | undefined>;
  get(key: RunKey): Promise<SnapshotRow | undefined>;
  /** Chunks are numbered from 1. Gives nothing if the snapshot is gone. */
  read(key: RunKey, seq: number): Promise<Uint8Array | undefined>;
  /** Gives an owner's snapshots, newest first. */
  list(owner: string): Promise<SnapshotRow[]>;
  /** Removes one, finished or not. Gives false if there was none. */
  delete(key: RunKey): Promise<boolean>;
  /** Counts an owner's snapshots, with those that are being written. */
  usage(owner: string): Promise<{ count: number; bytes: number }>;
}

export interface RunStore {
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
