import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Check, Checked } from './schema-thread.js';

const MAX_THREADS = 4;
/** The validator stops a slow pattern itself after a second. This ends whatever else is slow, with its thread. */
const TIMEOUT_MS = 5000;
const HEAP_MB = 512;

const refused = (why: string): Checked => ({
  ok: false,
  reason: `the value could not be checked against its JSON Schema: ${why}`,
});

/**
 * Runs clients' schemas off the event loop. Checks start in the order that they came, and an identity brings one at a
 * time. So identities take turns, and one with a slow schema holds one thread.
 */
export class SchemaThreads {
  readonly #all = new Set<Worker>();
  readonly #idle: Worker[] = [];
  readonly #waiting: (() => void)[] = [];
  #busy = 0;
  #closed = false;

  async check(job: Check): Promise<Checked> {
    if (this.#busy < MAX_THREADS) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return this.#closed ? refused('the daemon is shutting down') : await this.#checkOnThread(job);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all].map((thread) => thread.terminate()));
  }

  async #checkOnThread(job: Check): Promise<Checked> {
    const thread = this.#idle.pop() ?? this.#start();
    try {
      thread.postMessage(job);
      const [checked] = await once(thread, 'message', { signal: AbortSignal.timeout(TIMEOUT_MS) });
      this.#idle.push(thread);
      return checked;
    } catch (error) {
      await thread.terminate();
      this.#all.delete(thread);
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ABORT_ERR') return refused(`it took over ${TIMEOUT_MS} ms; send less`);
      return refused(code === 'ERR_WORKER_OUT_OF_MEMORY' ? `it took over ${HEAP_MB} MiB; send less` : `${code}`);
    }
  }

  /** The bundle that holds this file is beside the thread's, in dist/. */
  #start(): Worker {
    const options = { execArgv: [], env: {}, resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } };
    const thread = new Worker(new URL('./schema-thread.js', import.meta.url), options).on('error', () => {});
    this.#all.add(thread);
    return thread;
  }
}
