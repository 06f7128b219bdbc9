import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Capacity, RunnerSpec } from '@hardwall/protocol/backend';
import { RUNNER_COMMAND } from '@hardwall/protocol/container';
import { HardwallError, sandboxClosed } from '@hardwall/protocol/errors';
import { homeFolder } from '@hardwall/protocol/home';
import type { RunnerProcess } from '@hardwall/protocol/process';
import { checkCapabilities, type EngineInfo } from './connect/capabilities.js';
import { workerNode } from '@hardwall/protocol/worker-node';
import { connect, type Connection } from './connect/connect.js';
import { placesToTry } from './connect/places.js';
import { isGone, reasonOf, request, statusOf, wasDropped } from './connect/request.js';
import type { Container } from './container/container.js';
import { createContainer } from './container/create.js';
import { type ContainerHost, ContainerTracker } from './container/tracker.js';
import { runnerLimits } from './container/runner-limits.js';
import type { ContainerSpec } from './container/settings.js';
import { ensureRunnerImage } from './image/runner-image.js';
import { createOnPodman } from './podman/create.js';
import { proveLimits } from './podman/proof.js';
import type { ReadyEngine } from './ready.js';
import { newOwner, type Owner } from './reap/owner.js';
import { Reaper } from './reap/reaper.js';
import { sweep } from './reap/sweep.js';

const CLOSE_MS = 30_000;
/** A prune removes containers, volumes and images in turn, so one prune can spoil several attempts at a job. */
const MAX_ATTEMPTS = { pruned: 6, unanswered: 2 };

export interface EngineOptions {
  /** Holds dist/, images/ and seccomp/. */
  packageRoot: string;
  host?: string;
  runtime?: string;
  pull?: boolean;
  uidBase?: number;
  /** How long `close()` waits for removals, before it leaves them to the reaper. */
  closeMs?: number;
}

export function explain(error: unknown): HardwallError {
  if (error instanceof HardwallError) return error;
  if (isGone(error)) {
    const message = `something keeps removing Hardwall's images or volumes (${reasonOf(error)}). Stop whatever is pruning the engine.`;
    return new HardwallError('RUNNER_UNAVAILABLE', message, { retryable: true, cause: error });
  }
  const [code, message] = statusOf(error)
    ? ([
        'RUNNER_UNAVAILABLE',
        `the Docker engine refused: ${reasonOf(error)}\nCheck the limits and the \`docker\` options.`,
      ] as const)
    : (['DOCKER_UNAVAILABLE', `the Docker engine stopped answering (${reasonOf(error)}). Restart it.`] as const);
  return new HardwallError(code, message, { retryable: true, cause: error });
}

const hostOf = (engine: ReadyEngine): ContainerHost => ({
  docker: engine.docker,
  create: (name, settings) =>
    engine.podman ? createOnPodman(engine, name, settings) : createContainer(engine.docker, name, settings),
  // systemd removes a cgroup as soon as it is empty, at times before the engine has read its count of OOM kills.
  losesOomKills: engine.info.CgroupDriver === 'systemd',
});

/** One sandbox's use of a Docker engine. */
export class Engine {
  readonly #options: EngineOptions;
  readonly #closing = new AbortController();
  readonly #stopWaiting = new AbortController();
  readonly #jobs = new Set<Promise<unknown>>();
  #parts: { owner: Owner; tracker: ContainerTracker; reaper: Reaper } | undefined;
  #ready: Promise<ReadyEngine> | undefined;
  #connection: Connection | undefined;
  #profile: string | undefined;
  #closed: Promise<void> | undefined;

  constructor(options: EngineOptions) {
    this.#options = options;
    setMaxListeners(0, this.#closing.signal, this.#stopWaiting.signal);
  }

  /** Connects, checks that limits can be enforced, removes the containers of dead processes, and builds the runner image. */
  async prepare(): Promise<Capacity> {
    const { info } = await this.use(async (engine) => engine);
    return { memoryBytes: info.MemTotal, cpus: info.NCPU };
  }

  startRunner({ memoryBytes, args = [] }: RunnerSpec): Promise<RunnerProcess> {
    return this.start(async ({ runnerImage, sandboxedRuntime, info }) => {
      return {
        image: runnerImage,
        command: [...RUNNER_COMMAND, ...args],
        seccomp: (this.#profile ??= await this.readProfile('isolate-v1')),
        limits: { memoryBytes, ...runnerLimits(info.NCPU, sandboxedRuntime) },
      };
    });
  }

  /** Creates, attaches and starts one hardened container of any kind. A half-finished start leaves nothing. */
  start(describe: (engine: ReadyEngine) => Promise<ContainerSpec>): Promise<Container> {
    return this.use((engine) => this.#start(engine, describe));
  }

  /**
   * Runs a job against the prepared engine; `close()` waits for it. If what we knew proves stale (the engine has
   * restarted, or an image was pruned), the engine is prepared afresh and the job runs again.
   */
  use<T>(job: (engine: ReadyEngine) => Promise<T>): Promise<T> {
    const attempt = async (count: number): Promise<T> => {
      this.#closing.signal.throwIfAborted();
      const ready = (this.#ready ??= this.#prepare());
      try {
        return await job(await ready);
      } catch (error) {
        this.#closing.signal.throwIfAborted();
        const stale = !(error instanceof HardwallError) && (!statusOf(error) || isGone(error));
        if (!stale) throw explain(error);
        if (this.#ready === ready) this.#ready = undefined;
        if (count < MAX_ATTEMPTS[statusOf(error) ? 'pruned' : 'unanswered']) return attempt(count + 1);
        throw explain(error);
      }
    };
    const result = attempt(1).finally(() => this.#jobs.delete(result));
    this.#jobs.add(result);
    return result;
  }

  /** One of the shipped seccomp profiles, as JSON text. */
  async readProfile(name: string): Promise<string> {
    const file = join(this.#options.packageRoot, 'seccomp', `${name}.json`);
    try {
      return JSON.stringify(JSON.parse(await readFile(file, 'utf8')));
    } catch (cause) {
      throw new HardwallError('RUNNER_UNAVAILABLE', `${file} is missing or damaged. Reinstall hardwall.`, { cause });
    }
  }

  /** Aborts any build or start in flight; resolves when all its containers are gone and the reaper has ended. */
  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #start(engine: ReadyEngine, describe: (engine: ReadyEngine) => Promise<ContainerSpec>): Promise<Container> {
    const { execPath } = await workerNode();
    const { tracker, reaper } = this.#own();
    const [spec] = await Promise.all([describe(engine), reaper.watch(engine, execPath)]);
    return tracker.start(hostOf(engine), spec);
  }

  async #close(): Promise<void> {
    this.#closing.abort(sandboxClosed());
    if (!this.#parts) return;
    const { tracker, reaper } = this.#parts;
    const timer = setTimeout(() => this.#stopWaiting.abort(), this.#options.closeMs ?? CLOSE_MS);
    await Promise.all([tracker.killAll(), Promise.allSettled(this.#jobs)]);
    if (this.#connection) await tracker.retryFailedRemovals(this.#connection.docker);
    clearTimeout(timer);
    if (tracker.hasFailedRemovals) reaper.handOver();
    else await reaper.stop();
  }

  #own(): { owner: Owner; tracker: ContainerTracker; reaper: Reaper } {
    if (this.#parts) return this.#parts;
    const { packageRoot, runtime, uidBase } = this.#options;
    const owner = newOwner();
    const onEngineLost = (): void => (this.#ready = undefined);
    const signals = { signal: this.#closing.signal, stopWaiting: this.#stopWaiting.signal };
    const tracker = new ContainerTracker({ owner, runtime, uidBase, ...signals, onEngineLost });
    return (this.#parts = { owner, tracker, reaper: new Reaper(packageRoot, owner) });
  }

  async #prepare(): Promise<ReadyEngine> {
    const { host, runtime, packageRoot, pull } = this.#options;
    const { signal } = this.#closing;
    const { owner, tracker } = this.#own();
    try {
      // Yield first, so that this attempt has been stored in `#ready` by the time that a failure clears it.
      await Promise.resolve();
      const places = placesToTry(host, { env: process.env, home: homeFolder(), platform: process.platform });
      const connection = (this.#connection = await connect(places, signal));
      const docker = connection.docker;
      const info = await request(
        (abortSignal) => (docker as { info(options: object): Promise<EngineInfo> }).info({ abortSignal }),
        { signal },
      );
      checkCapabilities(info, runtime, connection.podman);
      await Promise.all([sweep(docker, Date.parse(info.SystemTime), signal), tracker.retryFailedRemovals(docker)]);
      const runnerImage = await ensureRunnerImage(connection, { packageRoot, pull, signal });
      const sandboxedRuntime = !/runc$|runc\.v\d$|crun$/.test(runtime ?? info.DefaultRuntime);
      const ready = { ...connection, info, runnerImage, sandboxedRuntime, owner, signal };
      if (ready.podman) {
        await proveLimits(ready, await this.readProfile('program-v1'), (spec) => this.#start(ready, async () => spec));
      }
      return ready;
    } catch (error) {
      this.#ready = undefined;
      // `use` tries again after an error that has not been explained.
      throw wasDropped(error) || isGone(error) ? error : explain(error);
    }
  }
}
