import { HardwallError } from '@hardwall/protocol';
import type { RunStore } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { page, unpackRuns, type Runs, type StoreCall } from '../wire/store.js';
import type { Channel } from './channel.js';

const holdOutcome = z.enum(['held', 'busy', 'missing']);
const done = z.boolean();

function explain(error: unknown): never {
  if (!(error instanceof HardwallError)) {
    throw new HardwallError('DAEMON_UNAVAILABLE', "the daemon's answer could not be read.", { cause: error });
  }
  // This is how a daemon refuses an operation that it does not know.
  if (!error.message.startsWith('INVALID_OPTIONS: op:')) throw error;
  const message = 'this daemon is from a release that has no durable runs. Ask its operator to upgrade it.';
  throw new HardwallError('STORE_UNAVAILABLE', message, { cause: error });
}

/** The daemon's store, as this client's identity sees it. The owner in a key is ignored. */
export function remoteStore(channel: Channel): RunStore {
  const ask = <T>(answer: z.ZodType<T>, call: StoreCall, chunk?: Uint8Array): Promise<T> =>
    channel
      .ask({ op: 'store', call }, { data: chunk ? [chunk] : [] })
      .then((value) => answer.parse(value))
      .catch(explain);

  async function readPages(call: StoreCall): Promise<Runs> {
    let { bytes, cursor } = await ask(page, call);
    const parts = [bytes];
    while (cursor !== undefined) {
      ({ bytes, cursor } = await ask(page, { method: 'more', cursor }));
      parts.push(bytes);
    }
    return unpackRuns(Buffer.concat(parts));
  }

  return {
    createRun: ({ id }, { holder, holdMs, status, expiryMs, chunk }) =>
      ask(done, { method: 'create', id, holder, holdMs, status, expiryMs }, chunk),
    holdRun: ({ id }, { holder, holdMs }) => ask(holdOutcome, { method: 'hold', id, holder, holdMs }),
    updateRun: ({ id }, { holder, holdMs, status, expiryMs, chunk }) =>
      ask(done, { method: 'update', id, holder, holdMs, status, expiryMs }, chunk),
    async readRun({ id }) {
      const { rows, chunks } = await readPages({ method: 'read', id }).catch(explain);
      return rows[0] && { ...rows[0], chunks };
    },
    listRuns: async () => (await readPages({ method: 'list' }).catch(explain)).rows,
    deleteRun: ({ id }) => ask(done, { method: 'delete', id }),
  };
}
