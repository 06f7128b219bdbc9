import { invalidOptions, MIB, sandboxClosed, type Capacity, type ContainerBackend } from '@hardwall/protocol';
import type { SandboxOptions } from '../options/types.js';
import { packageRoot } from './package-root.js';
import { missingModule, requireFiles, requireNode } from './preflight.js';

/** The memory that the default pool size allows for each container: a command's default, plus its runner's. */
const PLANNED_CONTAINER_BYTES = 640 * MIB;

/** Chooses a sandbox's container backend, and loads it on first use. */
export class Containers {
  /** Known once the backend has been prepared. */
  capacity: Capacity | undefined;
  readonly #options: Pick<SandboxOptions, 'docker' | 'kubernetes'>;
  #backend: Promise<ContainerBackend> | undefined;
  #closed = false;

  constructor({ docker, kubernetes }: SandboxOptions) {
    if (kubernetes && Object.values(docker ?? {}).some((value) => value !== undefined))
      throw invalidOptions('give `docker` or `kubernetes`, not both.');
    this.#options = { docker, kubernetes };
  }

  /** Whether a container keeps the limits that it started with. */
  get fixedSize(): boolean {
    return this.#options.kubernetes !== undefined;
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
    this.#backend ??= this.#load().catch((error: Error) => Promise.reject(missingModule(error.message) ?? error));
    const backend = await this.#backend;
    this.capacity = await backend.prepare();
    return backend;
  }

  /** The imports are dynamic, so that a caller loads only the client that it needs, and only when it needs it. */
  async #load(): Promise<ContainerBackend> {
    const { docker, kubernetes } = this.#options;
    if (kubernetes) return (await import('@hardwall/kubernetes')).kubernetesBackend(kubernetes);
    return (await import('@hardwall/docker')).dockerBackend({ packageRoot, ...docker });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#backend?.catch(() => undefined))?.close();
  }
}
