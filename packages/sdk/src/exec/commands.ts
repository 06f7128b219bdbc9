import type { CommandSpec, StartedCommandRunner } from '@hardwall/docker';
import type { RunnerProcess } from '@hardwall/protocol';
import { presetFor } from '@hardwall/protocol/command-presets';
import type { Core } from '../core.js';
import { defined, parseOptions } from '../options/parse.js';
import type { WorkerKind } from '../pool/kind.js';
import type { Request } from '../pool/pool.js';
import type { SpawnedCommand } from '../workspace/types.js';
import { type Attachment, Command, type StartedCommand } from './command.js';
import { CommandContainer } from './container.js';
import { type Job, makeJob, resolveLimits, toolTable, withDefaults } from './job.js';
import { commandOptions, execRequest, warmTarget } from './schemas.js';
import { spawnCommand } from './spawn.js';
import type { ExecDefaults, ExecLimits, ExecRequest, ExecResult, WarmTarget } from './types.js';

/** A sandbox's commands: their defaults, their images, and their kinds of container in the shared pool. */
export class Commands {
  /** Without `image`, which gives way to a language's entry in `images`. */
  readonly defaults: ExecDefaults;
  readonly #core: Core;
  readonly #image: string | undefined;
  readonly #images: Map<string, string>;
  readonly #runners = new WeakMap<RunnerProcess, StartedCommandRunner>();

  constructor(core: Core) {
    const { exec, images } = parseOptions(commandOptions, { exec: core.options.exec, images: core.options.images });
    const { image, ...defaults } = defined(exec);
    // Now, so that a bad name is reported where it was written.
    toolTable(defaults);
    this.defaults = defaults;
    this.#core = core;
    this.#image = image;
    this.#images = new Map(Object.entries(images ?? {}).map(([language, name]) => [presetFor(language).name, name]));
  }

  async exec(given: ExecRequest): Promise<ExecResult> {
    return this.#start(this.#job(given)).result;
  }

  spawn(given: Omit<ExecRequest, 'stdin'>): SpawnedCommand {
    const job = this.#job(given);
    return spawnCommand(job, (attachment) => this.#start(job, attachment));
  }

  async warm(given: WarmTarget): Promise<void> {
    const target = withDefaults(this.defaults, parseOptions(warmTarget, given));
    const phase = presetFor(target.language ?? 'shell').compile ? 'compile' : 'run';
    await this.#core.tiers.pools.container.warm(this.#kind(this.spec(target, resolveLimits(target)[phase])));
  }

  spec({ image, language = 'shell', seccomp }: WarmTarget, { cpus, memoryMb, pids, diskMb }: ExecLimits): CommandSpec {
    const preset = presetFor(language);
    return {
      image: image ?? this.#images.get(preset.name) ?? this.#image ?? preset.image,
      seccomp: seccomp && JSON.stringify(typeof seccomp === 'string' ? JSON.parse(seccomp.trim()) : seccomp),
      cpus,
      memoryMb,
      pids,
      diskMb,
    };
  }

  async acquire(spec: CommandSpec, request: Request): Promise<CommandContainer> {
    const lease = await this.#core.acquire('container', this.#kind(spec), request);
    return new CommandContainer(lease, this.#runners.get(lease.worker.process)!);
  }

  #job(given: ExecRequest): Job {
    this.#core.requireOpen();
    return makeJob(withDefaults(this.defaults, parseOptions(execRequest, given)), false);
  }

  #start(job: Job, attachment?: Attachment): StartedCommand {
    const spec = this.spec(job.request, job.limits[job.program.compile ? 'compile' : 'run']);
    const enter = (signal: AbortSignal): Promise<CommandContainer> => this.acquire(spec, { bytes: job.bytes, signal });
    const command = new Command(this.#core, job, { shared: false, enter }, attachment);
    return { command, result: command.result() };
  }

  #kind(spec: CommandSpec): WorkerKind {
    const { tiers, options } = this.#core;
    return {
      key: `command:${JSON.stringify(spec)}`,
      prepare: async () => {
        const engine = await tiers.engine();
        await (await import('@hardwall/docker')).prepareCommands(engine, spec.image, options.docker?.pull);
      },
      start: async () => {
        const runner = await (await import('@hardwall/docker')).startCommandRunner(await tiers.engine(), spec);
        this.#runners.set(runner.process, runner);
        return runner.process;
      },
    };
  }
}
