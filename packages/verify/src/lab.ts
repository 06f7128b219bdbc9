import { createSandbox, HardwallError, type Sandbox, type Workspace } from '@hardwall/sdk';
import { Bait } from './bait.js';
import { Breach, KnownRisk, Untried, type Place } from './check.js';
import { ProbeEngine, type EngineFacts } from './probe/engine.js';

export const GVISOR = /runsc|gvisor/;

export interface LabOptions {
  runtime?: string | undefined;
}

/** What the checks share. Each part starts on first use. */
export class Lab {
  readonly engine: ProbeEngine;
  readonly bait: Bait;
  readonly #options: LabOptions;
  readonly #kept = new Map<string, Promise<unknown>>();
  #sandbox: Sandbox | undefined;

  private constructor(options: LabOptions, bait: Bait) {
    this.#options = options;
    this.bait = bait;
    this.engine = new ProbeEngine(options.runtime);
  }

  static async open(options: LabOptions): Promise<Lab> {
    return new Lab(options, await Bait.lay());
  }

  /** One worker of each kind, so that a check knows which one to watch. */
  get sandbox(): Sandbox {
    const docker = { runtime: this.#options.runtime };
    return (this.#sandbox ??= createSandbox({ pool: { isolates: 1, containers: 1 }, docker }));
  }

  /** Does the work once for each place. */
  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (!this.#kept.has(key)) this.#kept.set(key, work());
    return this.#kept.get(key) as Promise<T>;
  }

  facts(): Promise<EngineFacts> {
    return this.once('facts', () =>
      this.engine.facts().catch((error: unknown) => {
        const absent = error instanceof HardwallError && /^(DOCKER_UNAVAILABLE|LIMIT_UNENFORCEABLE)$/.test(error.code);
        throw absent ? new Untried(error.message) : error;
      }),
    );
  }

  async underGvisor(): Promise<boolean> {
    const { info } = await this.facts();
    return GVISOR.test(this.#options.runtime ?? info.DefaultRuntime);
  }

  /** For a check that gVisor is known to fail. It is still tried there, and may pass. */
  async excusingGvisor(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      throw error instanceof Breach && (await this.underGvisor()) ? new KnownRisk(error.message) : error;
    }
  }

  /** Runs in the runner's own image, so that no registry or compiler is needed. */
  async openWorkspace(seccomp?: string): Promise<Workspace> {
    return this.sandbox.workspace({ image: (await this.facts()).runnerImage, limits: COMMAND_LIMITS, seccomp });
  }

  workspace(): Promise<Workspace> {
    return this.once('workspace', () => this.openWorkspace());
  }

  /** Ends what the last place started, so that only this one's runners are to be seen. */
  async moveTo(place: Place | undefined): Promise<void> {
    await this.#sandbox?.close();
    this.#sandbox = undefined;
    this.#kept.clear();
    // A failure is for each check to report.
    if (place && place !== 'isolate') await this.facts().catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([this.moveTo(undefined), this.engine.close(), this.bait.remove()]);
  }
}

export const COMMAND_LIMITS = { memoryMb: 96, pids: 32, cpus: 1, timeoutMs: 60_000 };
