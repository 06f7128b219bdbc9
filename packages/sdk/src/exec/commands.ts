import { type CommandSpec, HardwallError } from '@hardwall/protocol';
import { presetFor } from '@hardwall/protocol/command-presets';
import type { Networked } from '../network/gateway.js';
import type { WorkerRequest } from '../pool/types.js';
import type { SandboxState } from '../state.js';
import { commandKind } from '../tiers/kinds.js';
import { Command } from './command.js';
import { CommandContainer } from './container.js';
import { makeCommandJob, resolveCommandLimits } from './job.js';
import type { ExecLimits, ExecRequest, WarmTarget } from './types.js';

/** Chooses the image for each of a sandbox's commands, and gets containers for them from the pool. */
export class Commands {
  readonly #state: SandboxState;
  readonly #images: Map<string, string>;

  constructor(state: SandboxState) {
    const images = Object.entries(state.options.images ?? {});
    this.#state = state;
    this.#images = new Map(images.map(([language, image]) => [presetFor(language).name, image]));
  }

  /** A command that will run in a container of its own, or in one that only its tenant has used. */
  create(request: Networked<ExecRequest>): Command {
    const job = makeCommandJob(this.#sized(request), false);
    const spec = this.spec(request, job.limits[job.plan.compile ? 'compile' : 'run'], job.limits.run);
    const { tenant } = request;
    const acquire = (signal: AbortSignal): Promise<CommandContainer> =>
      this.acquire(spec, { tenant, bytes: job.bytes, signal });
    // What a networked command fetched has passed through the runner's memory, which a wipe does not clear.
    const release = (container: CommandContainer): void =>
      tenant === undefined || request.gateway ? container.end('the command has ended') : container.recycle(spec);
    return new Command(this.#state.scope, job, { shared: false, acquire, release });
  }

  warm(target: WarmTarget): Promise<void> {
    const { pools } = this.#state.workers;
    const phase = presetFor(target.language ?? 'shell').compile ? 'compile' : 'run';
    const limits = resolveCommandLimits(this.#sized(target));
    return pools.container.warm(commandKind(pools.containers, this.spec(target, limits[phase], limits.run)));
  }

  /** The container starts at the `first` limits, which are the compiler's if there is one. */
  spec({ image, language = 'shell', seccomp }: WarmTarget, first: ExecLimits, run = first): CommandSpec {
    const { cpus, memoryMb, pids, diskMb } = first;
    if (this.#state.workers.pools.containers.fixedSize && (memoryMb !== run.memoryMb || pids !== run.pids)) {
      const advice = 'Give `compileLimits` the same memoryMb and pids as `limits`.';
      throw new HardwallError(
        'LIMIT_UNENFORCEABLE',
        `a Pod's limits cannot change after the compiler has run. ${advice}`,
      );
    }
    const preset = presetFor(language);
    image ??= this.#images.get(preset.name) ?? this.#state.options.exec?.image ?? preset.image;
    const profile = seccomp && JSON.stringify(typeof seccomp === 'string' ? JSON.parse(seccomp.trim()) : seccomp);
    return { image, seccomp: profile, cpus, memoryMb, pids, diskMb, runMemoryMb: run.memoryMb };
  }

  async acquire(spec: CommandSpec, request: WorkerRequest): Promise<CommandContainer> {
    const { workers } = this.#state;
    return new CommandContainer(
      await workers.acquire('container', commandKind(workers.pools.containers, spec), request),
    );
  }

  /** In a container that cannot shrink, a compiler has the program's memory and processes. */
  #sized<T extends WarmTarget>(request: T): T {
    if (!this.#state.workers.pools.containers.fixedSize) return request;
    const { memoryMb, pids } = resolveCommandLimits(request).run;
    return { ...request, compileLimits: { memoryMb, pids, ...request.compileLimits } };
  }
}
