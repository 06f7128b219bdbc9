import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { RunnerEnd, RunnerProcess } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { reasonOf, request, statusOf } from '../connect/request.js';
import { describeExit, type ExitOptions, readExit } from './exit.js';
import type { Stdio } from './stdio.js';

/** How long to wait for the remaining output of a container after killing it. */
const DRAIN_MS = 2000;

/**
 * A started container. While it runs, the attached stream is the only thing held open: there is no timer and no pending
 * `wait` request.
 */
export class Container implements RunnerProcess {
  readonly input: Writable;
  readonly output: Readable;
  readonly ended: Promise<RunnerEnd>;
  /** Resolves when the container has been removed. Unlike `ended`, it does not wait until `output` has been read. */
  readonly removed: Promise<RunnerEnd>;
  readonly #handle: Docker.Container;
  readonly #stdio: Stdio;
  readonly #options: ExitOptions;
  #killed = false;

  constructor(handle: Docker.Container, stdio: Stdio, remove: () => Promise<void>, options: ExitOptions) {
    this.#options = options;
    this.#handle = handle;
    this.#stdio = stdio;
    this.input = stdio.input;
    this.output = stdio.output;
    this.removed = stdio.closed.then(() => this.#describeEnd()).finally(remove);
    // Output that nobody reads is discarded, as Node does for a child process.
    this.ended = this.removed.finally(() => finished(this.output.resume()).catch(() => {}));
  }

  kill(): void {
    const stdio = this.#stdio;
    if (this.#killed || stdio.link.destroyed) return;
    this.#killed = true;
    stdio.link.ref();
    stdio.drain();
    // A failed kill can be ignored. The stream is closed shortly afterwards in any case, and that triggers a forced
    // removal.
    void request((abortSignal) => this.#handle.kill({ abortSignal }), { signal: this.#options.stopWaiting })
      .catch(() => {})
      .then(async () => {
        const timer = setTimeout(() => stdio.link.destroy(), DRAIN_MS);
        await stdio.closed;
        clearTimeout(timer);
      });
  }

  /** Changes the container's limits. It fails if the container already uses more memory than the new limit. */
  async resize({ memoryBytes, pids }: { memoryBytes: number; pids: number }): Promise<void> {
    const limits = { Memory: memoryBytes, MemorySwap: memoryBytes, PidsLimit: pids };
    await request((abortSignal) => this.#handle.update({ ...limits, abortSignal }));
  }

  keepAlive(held: boolean): void {
    if (held) this.#stdio.link.ref();
    else if (!this.#killed) this.#stdio.link.unref();
  }

  async #describeEnd(): Promise<RunnerEnd> {
    const killed = this.#killed;
    try {
      return describeExit(await readExit(this.#handle, killed, this.#options), this.#stdio, killed);
    } catch (error) {
      const detail =
        statusOf(error) === 404
          ? 'something else removed the container'
          : `the Docker engine went away (${reasonOf(error)})`;
      return { cause: killed ? 'killed' : 'crashed', detail };
    }
  }
}
