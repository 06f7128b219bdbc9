import type { Context, ContextOptions, Handles, RunOptions, RunResult } from '@hardwall/sdk';
import { invalidOptions, makeJob, mergeOptions, packOption, parseOptions, schemas } from '@hardwall/sdk/remote';
import type { Authority, Job } from '@hardwall/sdk/remote';
import { RUN_KEYS, type Op } from '../wire/operations.js';
import type { Channel } from './channel.js';
import { pick, runProgram, toolNames, type Program } from './program.js';

function authorityOf({ table, limits, options }: Job): Authority {
  return { table, limits, approve: options.approve, fetch: options.fetch };
}

function describe({ options, table }: Job): Omit<Op<'context'>, 'op'> {
  return { options: pick(options, RUN_KEYS), tools: toolNames(table.manifest), fetch: Boolean(options.fetch) };
}

function programOf(job: Job, context?: string): Program {
  const { input, globals, check, signal, onLog } = job.options;
  const operation = { op: 'run', context, code: job.code, ...describe(job) } as const;
  return { operation, data: [input, globals], authority: authorityOf(job), check, signal, onLog };
}

/** A client's runs, contexts and handles. */
export class Runs {
  readonly #channel: Channel;
  readonly #defaults: RunOptions;
  /** Whose tools a call by `invoke` has. */
  readonly #executions = new Map<string, Job>();

  constructor(channel: Channel, defaults: RunOptions) {
    // Now, so that a bad name is reported where it was written.
    makeJob('', { tools: defaults.tools });
    this.#channel = channel;
    this.#defaults = defaults;
    channel.onGone = (id) => (id === undefined ? this.#executions.clear() : this.#executions.delete(id));
  }

  async run(code: string, given?: RunOptions): Promise<RunResult> {
    this.#channel.requireOpen();
    const job = makeJob(code, mergeOptions(this.#defaults, parseOptions(schemas.runOptions, given)));
    if (!job.options.retainHandles) return runProgram(this.#channel, programOf(job));

    let functions = 0;
    const revive: Program['revive'] = ({ executionId }, handle) => (
      functions++,
      this.#handle(job, executionId!, handle)
    );
    const result = await runProgram<RunResult & Handles>(this.#channel, { ...programOf(job), revive });
    const release = (): Promise<void> => this.#channel.end(result.executionId);
    if (result.status !== 'ok') await release();
    else if (functions > 0) this.#executions.set(result.executionId, job);
    return Object.assign(result, { release });
  }

  async invoke(id: string, path: string | readonly (string | number)[], args: unknown[] = []): Promise<RunResult> {
    if (typeof path !== 'string' && !Array.isArray(path)) {
      throw invalidOptions("path must be a string such as 'counter.add', or an array of keys.");
    }
    // An execution of another connection has this client's default tools.
    return this.#call(this.#executions.get(id) ?? makeJob('', this.#defaults), id, path as string, args);
  }

  async context(given?: ContextOptions): Promise<Context> {
    const channel = this.#channel;
    channel.requireOpen();
    const merged: RunOptions = mergeOptions(this.#defaults, parseOptions(schemas.contextOptions, given));
    const { retainHandles: _, ...options } = merged;
    const { input, globals, signal, tenant: __, freezeIntrinsics: ___, ...lasting } = options;
    const operation = { op: 'context', ...describe(makeJob('', options)) } as const;
    const id = await channel.ask<string>(operation, { data: [input, globals], signal }).catch((error: unknown) => {
      throw signal?.aborted ? signal.reason : error;
    });

    async function run(code: string, runOptions?: RunOptions): Promise<RunResult> {
      const own = parseOptions(schemas.contextRunOptions, runOptions);
      return runProgram(channel, programOf(makeJob(code, mergeOptions({ ...lasting, signal }, own)), id));
    }
    const close = (): Promise<void> => channel.end(id);
    return { run: run as Context['run'], close, [Symbol.asyncDispose]: close };
  }

  #handle(job: Job, execution: string, handle: number): (...args: unknown[]) => Promise<RunResult> {
    return (...args) => this.#call(job, execution, handle, args);
  }

  async #call(job: Job, execution: string, target: Op<'invoke'>['target'], args: unknown[]): Promise<RunResult> {
    packOption(args, 'The argument list', job.limits);
    return runProgram(this.#channel, {
      operation: { op: 'invoke', execution, target },
      data: [args],
      authority: authorityOf(job),
      onLog: job.options.onLog,
      revive: (_, handle) => this.#handle(job, execution, handle),
    });
  }
}
