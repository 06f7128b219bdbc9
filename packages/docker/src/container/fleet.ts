import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { Owner } from '../reap/owner.js';
import { Container } from './container.js';
import { createContainer } from './create.js';
import { removeContainer } from './remove.js';
import { type ContainerSpec, hardenedSettings } from './settings.js';
import { attach, type Stdio } from './stdio.js';

/** High, yet among the 65,536 ids that rootless Docker maps. */
const DEFAULT_UID_BASE = 50_000;

export interface FleetOptions {
  owner: Owner;
  runtime?: string;
  uidBase?: number;
  signal: AbortSignal;
  /** Ends the wait for kills and removals. What they did not finish is stranded. */
  givenUp: AbortSignal;
  /** Called when the engine did not answer a removal. */
  onEngineLost(): void;
}

/** One sandbox's containers, from creation until each is known to be gone. */
export class Fleet {
  readonly #options: FleetOptions;
  readonly #uids = new Set<number>();
  readonly #running = new Set<Container>();
  /** Name to uid, of those that could not be removed. Each may still be running, so its uid stays taken. */
  readonly #stranded = new Map<string, number>();
  #started = 0;

  constructor(options: FleetOptions) {
    this.#options = options;
  }

  async start(docker: Docker, spec: ContainerSpec): Promise<Container> {
    const { owner, runtime, signal } = this.#options;
    signal.throwIfAborted();
    // Named by us, so that it can be removed even when the reply to its creation is lost.
    const name = `hardwall-${owner.id}-${++this.#started}`;
    const handle = docker.getContainer(name);
    const uid = this.#takeUid();
    const remove = async (): Promise<void> => {
      if (!(await this.#remove(docker, name, uid))) this.#options.onEngineLost();
    };
    let stdio: Stdio | undefined;
    try {
      await createContainer(docker, name, hardenedSettings(spec, { uid, labels: owner.labels, runtime }));
      stdio = await attach(docker, name, signal);
      await request((abortSignal) => handle.start({ abortSignal }));
      signal.throwIfAborted();
    } catch (error) {
      stdio?.link.destroy();
      await remove();
      throw error;
    }
    const container = new Container(handle, stdio, remove, this.#options.givenUp);
    this.#running.add(container);
    void container.removed.then(() => this.#running.delete(container));
    return container;
  }

  get hasStranded(): boolean {
    return this.#stranded.size > 0;
  }

  async removeStranded(docker: Docker): Promise<void> {
    const stranded = [...this.#stranded];
    // Taken off the list first, so that two calls at once cannot each free a uid.
    this.#stranded.clear();
    await Promise.all(stranded.map(([name, uid]) => this.#remove(docker, name, uid)));
  }

  async killAll(): Promise<void> {
    for (const container of this.#running) container.kill();
    await Promise.all([...this.#running].map((container) => container.removed));
  }

  #takeUid(): number {
    let uid = this.#options.uidBase ?? DEFAULT_UID_BASE;
    while (this.#uids.has(uid)) uid++;
    this.#uids.add(uid);
    return uid;
  }

  async #remove(docker: Docker, name: string, uid: number): Promise<boolean> {
    const gone = await removeContainer(docker, name, this.#options.givenUp);
    if (gone) this.#uids.delete(uid);
    else this.#stranded.set(name, uid);
    return gone;
  }
}
