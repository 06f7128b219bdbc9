import { HardwallError } from '@hardwall/protocol/errors';
import type Docker from 'dockerode';
import { requestWork } from '../connect/request.js';
import type { Owner } from '../reap/owner.js';
import { Container } from './container.js';
import { removeContainer, wasRemoved } from './remove.js';
import { type ContainerSettings, type ContainerSpec, hardenedSettings } from './settings.js';
import { attach, type Stdio } from './stdio.js';

/** The first uid given to containers. It is high, but within the 65,536 ids that rootless Docker maps. */
const DEFAULT_UID_BASE = 50_000;
const MAX_STARTS = 20;

/** What the tracker needs of the engine on which it starts a container. */
export interface ContainerHost {
  docker: Docker;
  create(name: string, settings: ContainerSettings): Promise<void>;
  /** Whether the engine may fail to notice that the kernel killed a container for lack of memory. */
  losesOomKills: boolean;
}

export interface TrackerOptions {
  owner: Owner;
  runtime?: string;
  uidBase?: number;
  signal: AbortSignal;
  /** Aborts the wait for kills and removals. A container whose removal did not finish then counts as a failed removal. */
  stopWaiting: AbortSignal;
  /** Called when the engine did not answer a request to remove a container. */
  onEngineLost(): void;
}

/**
 * Tracks the containers of one sandbox, from their creation until each is known to be removed. Each container runs
 * under a uid of its own. A removal that fails is retried later.
 */
export class ContainerTracker {
  readonly #options: TrackerOptions;
  readonly #uids = new Set<number>();
  readonly #running = new Set<Container>();
  /**
   * Maps the name of each container that could not be removed to its uid. It may still be running, so the uid stays
   * reserved.
   */
  readonly #failedRemovals = new Map<string, number>();
  #started = 0;

  constructor(options: TrackerOptions) {
    this.#options = options;
  }

  /** `docker system prune` removes a container that has been created and not yet started, so we then make another. */
  async start(host: ContainerHost, spec: ContainerSpec): Promise<Container> {
    for (let attempt = 0; attempt < MAX_STARTS; attempt++) {
      const container = await this.#tryToStart(host, spec);
      if (container) return container;
    }
    const message = `something removed ${MAX_STARTS} containers in a row before they could start. Stop whatever is pruning the engine.`;
    throw new HardwallError('RUNNER_UNAVAILABLE', message, { retryable: true });
  }

  async #tryToStart(
    { docker, create, losesOomKills }: ContainerHost,
    spec: ContainerSpec,
  ): Promise<Container | undefined> {
    const { owner, runtime, signal, stopWaiting } = this.#options;
    signal.throwIfAborted();
    // We choose the name, so that we can remove the container even if the reply to the create request is lost.
    const name = `hardwall-${owner.id}-${++this.#started}`;
    const handle = docker.getContainer(name);
    const uid = this.#takeUid();
    const remove = async (): Promise<void> => {
      if (!(await this.#remove(docker, name, uid))) this.#options.onEngineLost();
    };
    let stdio: Stdio | undefined;
    let created = false;
    try {
      await create(name, hardenedSettings(spec, { uid, labels: owner.labels, runtime }));
      created = true;
      stdio = await attach(docker, name, signal);
      await requestWork(docker, (abortSignal) => handle.start({ abortSignal }));
      signal.throwIfAborted();
    } catch (error) {
      stdio?.link.destroy();
      const removed = created && (await wasRemoved(handle, error));
      await remove();
      if (removed) return undefined;
      throw error;
    }
    const container = new Container(handle, stdio, remove, { docker, stopWaiting, losesOomKills });
    this.#running.add(container);
    void container.removed.then(() => this.#running.delete(container));
    return container;
  }

  get hasFailedRemovals(): boolean {
    return this.#failedRemovals.size > 0;
  }

  async retryFailedRemovals(docker: Docker): Promise<void> {
    const failed = [...this.#failedRemovals];
    // The list is cleared first, so that two concurrent calls cannot both release the same uid.
    this.#failedRemovals.clear();
    await Promise.all(failed.map(([name, uid]) => this.#remove(docker, name, uid)));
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
    const gone = await removeContainer(docker, name, this.#options.stopWaiting);
    if (gone) this.#uids.delete(uid);
    else this.#failedRemovals.set(name, uid);
    return gone;
  }
}
