import { randomUUID } from 'node:crypto';
import { HardwallError, MIB } from '@hardwall/protocol';
import { ARCHIVE_FORMAT } from '@hardwall/protocol/archive';
import { z } from 'zod';
import { quoted } from '../exec/paths.js';
import { workspaceOptions } from '../exec/schemas.js';
import { defined, pick } from '../options/parse.js';
import { requireVersion } from '../store/records.js';
import type { SnapshotRow, SnapshotStore } from '../store/types.js';
import type { Archive } from './archives.js';
import type { Snapshot, Snapshots, WorkspaceOptions } from './types.js';

/** Each chunk is one commit. */
const STORED_CHUNK_BYTES = 4 * MIB;
const ID = /^[\w-]{1,64}$/;
/** The limits on tool calls are left out, since they belong with the tools. */
const KEPT_LIMITS = 'cpus memoryMb pids diskMb timeoutMs cpuMs outputBytes transferBytes idleMs'.split(' ');

const { image, limits } = workspaceOptions.shape;
const description = z.object({ image: image.unwrap(), limits: limits.unwrap() });

type Settings = Pick<Snapshot, 'image' | 'limits'>;

export interface SnapshotSource extends Snapshots {
  /** Throws if there is no such snapshot. */
  get(id: string): Promise<Snapshot>;
}

const notFound = (id: string): HardwallError =>
  new HardwallError('SNAPSHOT_NOT_FOUND', `no snapshot has the id ${quoted(id)}. Check the id and the \`store\`.`);

function toSnapshot({ id, bytes, createdAt, description: text }: SnapshotRow): Snapshot {
  try {
    const parsed = JSON.parse(text) as { format: number };
    requireVersion(`snapshot ${quoted(id)}`, parsed.format, ARCHIVE_FORMAT);
    return { id, bytes, createdAt, ...(description.parse(parsed) as Settings) };
  } catch (cause) {
    if (cause instanceof HardwallError) throw cause;
    throw new HardwallError('STORE_DAMAGED', `snapshot ${quoted(id)} cannot be read. Delete it.`, { cause });
  }
}

/** One that cannot be read is still listed, so that it hides no other and can be deleted. */
function toListed(row: SnapshotRow): Snapshot {
  try {
    return toSnapshot(row);
  } catch {
    return { id: row.id, bytes: row.bytes, createdAt: row.createdAt, image: '', limits: {} };
  }
}

/** Puts a snapshot's image and limits beneath the options that were given with `from`. */
export async function withSnapshot<T extends Pick<WorkspaceOptions, 'from' | 'image' | 'limits'>>(
  snapshots: SnapshotSource,
  given: T,
  limitNames = KEPT_LIMITS,
): Promise<T> {
  if (given.from === undefined) return given;
  const saved = await snapshots.get(given.from);
  return { image: saved.image, ...given, limits: { ...pick(saved.limits, limitNames), ...defined(given.limits) } };
}

/** One owner's snapshots. */
export class StoredSnapshots implements SnapshotSource {
  readonly #store: SnapshotStore;
  readonly #owner: string;

  constructor(store: SnapshotStore, owner: string) {
    this.#store = store;
    this.#owner = owner;
  }

  async save(settings: Settings, archive: Archive): Promise<Snapshot> {
    const store = this.#store;
    const key = { owner: this.#owner, id: randomUUID() };
    const lost = (): never => {
      throw new HardwallError('STORE_UNAVAILABLE', 'the store dropped the snapshot before it was whole. Try again.');
    };
    const kept = { format: ARCHIVE_FORMAT, image: settings.image, limits: pick(settings.limits, KEPT_LIMITS) };
    await store.begin(key, JSON.stringify(kept));
    try {
      for await (const chunk of inChunks(archive)) if (!(await store.append(key, chunk))) lost();
      return toSnapshot((await store.finish(key)) ?? lost());
    } catch (error) {
      // If this fails too, the store removes it later.
      await store.delete(key).catch(() => {});
      throw error;
    }
  }

  async get(id: string): Promise<Snapshot> {
    return toSnapshot(await this.#row(id));
  }

  async *read(id: string): AsyncGenerator<Uint8Array> {
    const row = await this.#row(id);
    // This refuses a newer format.
    toSnapshot(row);
    for (let seq = 1; seq <= row.chunks; seq++) {
      const chunk = await this.#store.read({ owner: this.#owner, id }, seq);
      if (!chunk) throw notFound(id);
      yield chunk;
    }
  }

  async list(): Promise<Snapshot[]> {
    return (await this.#store.list(this.#owner)).map(toListed);
  }

  async delete(id: string): Promise<boolean> {
    return ID.test(id) && this.#store.delete({ owner: this.#owner, id });
  }

  async #row(id: string): Promise<SnapshotRow> {
    const row = ID.test(id) && (await this.#store.get({ owner: this.#owner, id }));
    if (!row) throw notFound(id);
    return row;
  }
}

/** Each chunk is valid until the next is asked for. */
async function* inChunks(archive: Archive): AsyncGenerator<Uint8Array> {
  const chunk = Buffer.allocUnsafe(STORED_CHUNK_BYTES);
  let length = 0;
  for await (const piece of archive) {
    for (let at = 0; at < piece.length;) {
      const part = piece.subarray(at, at + chunk.length - length);
      chunk.set(part, length);
      at += part.length;
      length = (length + part.length) % chunk.length;
      if (length === 0) yield chunk;
    }
  }
  if (length > 0) yield chunk.subarray(0, length);
}
