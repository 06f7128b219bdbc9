import { HardwallError } from '@hardwall/protocol';
import type { SnapshotStore } from '@hardwall/sdk/remote';
import type { Log } from '../daemon/log.js';
import type { ResolvedPolicy } from '../daemon/policy.js';
import { concealed } from './store.js';

/** What a snapshot costs beyond its own bytes. It bounds the number of an identity's snapshots. */
const OVERHEAD_BYTES = 1024 * 1024;

/** The daemon's snapshots as one identity may use them: within the policy, and with no word of where the store is. */
export function identitySnapshots(
  identity: string,
  store: SnapshotStore,
  { snapshotBytes }: ResolvedPolicy,
  log: Log,
): SnapshotStore {
  const guard = <T>(work: Promise<T>): Promise<T> =>
    work.catch((error: unknown) => {
      throw concealed(error, identity, log);
    });

  /** Writes take turns, so that two cannot both count on the same room. */
  let writing: Promise<unknown> = Promise.resolve();
  function withRoom<T>(needed: number, write: () => Promise<T>): Promise<T> {
    const written = writing.then(async () => {
      const { count, bytes } = await store.usage(identity);
      if (bytes + count * OVERHEAD_BYTES + needed <= snapshotBytes) return write();
      const message = `this identity may keep ${snapshotBytes} bytes of snapshots (policy.snapshotBytes), and has no room left.`;
      throw new HardwallError('RATE_LIMITED', `${message} Delete some, or ask the daemon's operator for more.`);
    });
    writing = written.catch(() => {});
    return guard(written);
  }

  return {
    begin: (key, description) => withRoom(OVERHEAD_BYTES, () => store.begin(key, description)),
    append: (key, chunk) => withRoom(chunk.length, () => store.append(key, chunk)),
    finish: (key) => guard(store.finish(key)),
    get: (key) => guard(store.get(key)),
    read: (key, seq) => guard(store.read(key, seq)),
    list: (owner) => guard(store.list(owner)),
    delete: (key) => guard(store.delete(key)),
    usage: (owner) => guard(store.usage(owner)),
  };
}
