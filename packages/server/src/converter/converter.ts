import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { HardwallError, MIB, sandboxClosed } from '@hardwall/protocol';
import { CodecError } from '@hardwall/protocol/codec/format';
import { packageRoot } from '@hardwall/sdk/remote';
import { inOneStep, Serial } from '../daemon/serial.js';
import { tasks, type Done, type Tasks } from './tasks.js';

/** A value of this size takes the event loop a few milliseconds at worst, so it does not need the thread. */
export const SMALL_VALUE_BYTES = 64 * 1024;
/** After a value of this size the thread is ended, which frees its memory at once. */
const LARGE_VALUE_BYTES = 4 * MIB;

/**
 * Converts large values in a thread, one at a time, so that they cost no event-loop time and bounded memory. An
 * identity brings one value at a time, so identities take turns.
 */
export class Converter {
  readonly #serial = new Serial();
  readonly #closing = new AbortController();
  #thread: Worker | undefined;

  /** `bytes` is the size of the value, which decides where it is converted. */
  convert<Name extends keyof Tasks>(
    name: Name,
    bytes: number,
    ...args: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    if (bytes <= SMALL_VALUE_BYTES) return inOneStep(() => Reflect.apply(tasks[name], undefined, args));
    return this.#serial.run(async () => {
      const { signal } = this.#closing;
      signal.throwIfAborted();
      const thread = (this.#thread ??= new Worker(join(packageRoot, 'dist/converter.js'), { execArgv: [] }));
      let keep = false;
      try {
        thread.postMessage({ name, args });
        const [done] = (await once(thread, 'message', { signal }).catch((error: unknown) => {
          throw signal.reason ?? error;
        })) as [Done];
        keep = bytes < LARGE_VALUE_BYTES;
        if ('value' in done) return done.value as ReturnType<Tasks[Name]>;
        throw 'kind' in done ? new CodecError(done.kind, done.message) : new HardwallError(done.code, done.message);
      } finally {
        if (!keep) await this.#stopThread();
      }
    });
  }

  close(): Promise<void> {
    this.#closing.abort(sandboxClosed());
    return this.#stopThread();
  }

  async #stopThread(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.terminate();
  }
}
