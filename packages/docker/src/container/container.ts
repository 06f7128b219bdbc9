import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { RunnerEnd, RunnerProcess } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { reasonOf, request, statusOf } from '../connect/request.js';
import { describeExit, readExit } from './exit.js';
import type { Stdio } from './stdio.js';

/** How long a killed container's last output may take to arrive. */
const DRAIN_MS = 2000;

/** A started container. Its attached stream is all that is open while it runs: no wait request, no timer. */
export class Container implements RunnerProcess {
  readonly input: Writable;
  readonly output: Readable;
  readonly ended: Promise<RunnerEnd>;
  /** Like `ended`, but does not wait for anyone to read `output`. */
  readonly removed: Promise<RunnerEnd>;
  readonly #handle: Docker.Container;
  readonly #stdio: Stdio;
  readonly #givenUp: AbortSignal;
  #killed = false;

  constructor(handle: Docker.Container, stdio: Stdio, remove: () => Promise<void>, givenUp: AbortSignal) {
    this.#givenUp = givenUp;
    this.#handle = handle;
    this.#stdio = stdio;
    this.input = stdio.input;
    this.output = stdio.output;
    this.removed = stdio.closed.then(() => this.#explain()).finally(remove);
    // As for a child process, output that nobody is reading is let go.
    this.ended = this.removed.finally(() => finished(this.output.resume()).catch(() => {}));
  }

  kill(): void {
    const stdio = this.#stdio;
    if (this.#killed || stdio.link.destroyed) return;
    this.#killed = true;
    stdio.link.ref();
    stdio.drain();
    // Whether or not this works, the stream is closed soon after, and a forced removal follows that.
    void request((abortSignal) => this.#handle.kill({ abortSignal }), { signal: this.#givenUp })
      .catch(() => {})
      .then(async () => {
        const timer = setTimeout(() => stdio.link.destroy(), DRAIN_MS);
        await stdio.closed;
        clearTimeout(timer);
      });
  }

  /** Fails if the container already holds more memory than this. */
  async resize({ memoryBytes, pids }: { memoryBytes: number; pids: number }): Promise<void> {
    const limits = { Memory: memoryBytes, MemorySwap: memoryBytes, PidsLimit: pids };
    await request((abortSignal) => this.#handle.update({ ...limits, abortSignal }));
  }

  keepAlive(held: boolean): void {
    if (held) this.#stdio.link.ref();
    else if (!this.#killed) this.#stdio.link.unref();
  }

  async #explain(): Promise<RunnerEnd> {
    const killed = this.#killed;
    try {
      return describeExit(await readExit(this.#handle, killed, this.#givenUp), this.#stdio, killed);
    } catch (error) {
      const detail =
        statusOf(error) === 404
          ? 'something else removed the container'
          : `the Docker engine went away (${reasonOf(error)})`;
      return { cause: killed ? 'killed' : 'crashed', detail };
    }
  }
}
