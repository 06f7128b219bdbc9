import { MIB, sandboxClosed, type Capacity, type ContainerBackend } from '@hardwall/protocol';
import type { SandboxOptions } from '../options/types.js';
import { packageRoot } from './package-root.js';
import { missingModule, requireFiles, requireNode } from './preflight.js';

/** The memory that the default pool size allows for each container: a command's default, plus its runner's. */
const PLANNED_CONTAINER_BYTES = 640 * MIB;

/** Chooses a sandbox's container backend, and loads it on first use. */
export class Containers {
  /** Known once the backend has been prepared. */
  capacity: Capacity | undefined;
  readonly #docker: SandboxOptions['docker'];
  #backend: Promise<ContainerBackend> | undefined;
  #closed = false;

  constructor({ docker }: SandboxOptions) {
    this.#docker = docker;
  }

  get defaultPoolSize(): number {
    const { memoryBytes, cpus } = this.capacity ?? { memoryBytes: 0, cpus: 0 };
    return Math.max(1, Math.min(Math.floor(memoryBytes / 2 / PLANNED_CONTAINER_BYTES), cpus * 2, 16));
  }

  /** Gives the backend, connected and ready to start a runner. */
  async backend(): Promise<ContainerBackend> {
    requireNode();
    if (this.#closed) throw sandboxClosed();
    requireFiles('container');
    // The import is dynamic, so that a caller who never needs a container never loads the Docker client.
    this.#backend ??= import('@hardwall/docker').then(
      ({ dockerBackend }) => dockerBackend({ packageRoot, ...this.#docker }),
      (error: Error) => Promise.reject(missingModule(error.message) ?? error),
    );
    const backend = await this.#backend;
    this.capacity = await backend.prepare();
    return backend;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#backend?.catch(() => undefined))?.close();
  }
}
