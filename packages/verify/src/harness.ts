import {
  type Context,
  createSandbox,
  HardwallError,
  type Sandbox,
  type SandboxOptions,
  type Workspace,
} from '@hardwall/sdk';
import { Canary } from './canary.js';
import { assertEqual, PromiseViolation, KnownRisk, CheckUntried } from './assertions.js';
import { architectureOf, type Cluster } from './cluster.js';
import type { Place } from './places.js';
import { ProbeEngine, type EngineFacts } from './probe/engine.js';

export const GVISOR = /runsc|gvisor/;

export interface HarnessOptions {
  runtime?: string | undefined;
  kubernetes?: Cluster | undefined;
}

/** What the checks know of any backend. */
export type Facts = Pick<EngineFacts, 'architecture' | 'runnerImage' | 'sandboxedRuntime'>;

export const backendOptions = ({ runtime, kubernetes }: HarnessOptions): SandboxOptions =>
  kubernetes ? { kubernetes } : { docker: { runtime } };

/** The resources that the checks share: a sandbox, a Docker engine and the canary. The first two start on first use. */
export class Harness {
  readonly engine: ProbeEngine;
  readonly canary: Canary;
  readonly options: HarnessOptions;
  readonly #cache = new Map<string, Promise<unknown>>();
  #sandbox: Sandbox | undefined;

  private constructor(options: HarnessOptions, canary: Canary) {
    this.options = options;
    this.canary = canary;
    this.engine = new ProbeEngine(options.runtime);
  }

  static async open(options: HarnessOptions): Promise<Harness> {
    return new Harness(options, await Canary.create());
  }

  /** The sandbox has a single worker of each kind, so that a check knows which process to watch. */
  get sandbox(): Sandbox {
    return (this.#sandbox ??= createSandbox({ pool: { isolates: 1, containers: 1 }, ...backendOptions(this.options) }));
  }

  /** Runs `work` once and caches its result under `key`, until the checks move on to another place. */
  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (!this.#cache.has(key)) this.#cache.set(key, work());
    return this.#cache.get(key) as Promise<T>;
  }

  /** Describes the engine. If no suitable engine is available, the check that asked is reported as untried. */
  facts(): Promise<Facts> {
    const { kubernetes } = this.options;
    if (kubernetes) {
      const { runnerImage, runtimeClass } = kubernetes;
      return this.once('facts', async () => ({
        architecture: await architectureOf(this.sandbox, kubernetes),
        runnerImage,
        sandboxedRuntime: runtimeClass !== undefined,
      }));
    }
    return this.once('facts', () =>
      this.engine.facts().catch((error: unknown) => {
        const absent = error instanceof HardwallError && /^(DOCKER_UNAVAILABLE|LIMIT_UNENFORCEABLE)$/.test(error.code);
        throw absent ? new CheckUntried(error.message) : error;
      }),
    );
  }

  async underGvisor(): Promise<boolean> {
    const { kubernetes } = this.options;
    if (kubernetes) return GVISOR.test(kubernetes.runtimeClass ?? '');
    await this.facts();
    const { info } = await this.engine.facts();
    return GVISOR.test(this.options.runtime ?? info.DefaultRuntime);
  }

  /**
   * Runs a check that gVisor is known to fail. Under gVisor a failure is reported as a known risk, and a pass as a
   * pass.
   */
  async allowGvisorFailure(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      throw error instanceof PromiseViolation && (await this.underGvisor()) ? new KnownRisk(error.message) : error;
    }
  }

  /** Opens a workspace in the runner's own image, so that no registry or compiler is needed. */
  async openWorkspace(seccomp?: string): Promise<Workspace> {
    return this.sandbox.workspace({ image: (await this.facts()).runnerImage, limits: COMMAND_LIMITS, seccomp });
  }

  /** Opens a context that has run `code`, so that its runner can be inspected. */
  async openContext(place: Place, code: string): Promise<Context> {
    const trust = place === 'isolate' ? 'semi-trusted' : 'untrusted';
    const context = await this.sandbox.context({ trust, limits: { timeoutMs: COMMAND_LIMITS.timeoutMs } });
    assertEqual("the status of a context's first run", (await context.run(code)).status, 'ok');
    return context;
  }

  workspace(): Promise<Workspace> {
    return this.once('workspace', () => this.openWorkspace());
  }

  /** Closes whatever the checks of the previous place started, so that only the new place's runners are running. */
  async switchPlace(place: Place | undefined): Promise<void> {
    await this.#sandbox?.close();
    this.#sandbox = undefined;
    this.#cache.clear();
    // Connect in advance. A failure is ignored here, because each check reports it.
    if (place && place !== 'isolate') await this.facts().catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([this.switchPlace(undefined), this.engine.close(), this.canary.remove()]);
  }
}

/** No probe is meant to reach the time limit, so it allows for a very slow engine. */
export const COMMAND_LIMITS = { memoryMb: 96, pids: 32, cpus: 1, timeoutMs: 600_000 };
